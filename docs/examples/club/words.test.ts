import { expect, test } from '@jest/globals';
import { member } from './members.ts';

test('a rude name is refused, and rude chat is starred', async () => {
  await expect(member('Sh1t')).rejects.toThrow('Please choose another name.');

  const ada = await member('Ada');
  const { id } = await ada.startGame({ rules: 'gin-rummy' });

  expect(await ada.sendChat(id, 'What a shit hand')).toMatchObject({ message: { text: 'What a **** hand' } });
});
