import { expect, test } from '@jest/globals';
import { member, stage } from './members.ts';

test('a table takes the stake, and pays out what a player leaves with', async () => {
  const [ada, bo] = [await member('Ada'), await member('Bo')];
  for (const each of [ada, bo]) await each.app('POST /bonus');
  const { id } = await ada.startGame({ rules: 'holdem', seatOptions: { chips: 100 } });
  await bo.joinGame(id, { seatOptions: { chips: 200 } });
  expect([await ada.coins(), await bo.coins()]).toEqual([400, 300]);

  stage.wait(4000);
  const { turn } = await ada.getGame(id);
  const [folder, other] = turn === 0 ? [ada, bo] : [bo, ada];
  await folder.move(await folder.getGame(id), { move: 'fold' });
  await stage.server.endGame(id);
  await stage.deliver();

  expect([await folder.coins(), await other.coins()]).toEqual([499, 501]);
});

test('a seat takes coins that the player has, and one that the rules refuse gives them back', async () => {
  const [ada, bo] = [await member(), await member()];
  await ada.app('POST /bonus');
  const { id } = await ada.startGame({ rules: 'holdem' });
  await expect(bo.joinGame(id)).rejects.toThrow('You have 0 coins, and this seat takes 200.');

  await bo.app('POST /bonus');
  await expect(bo.joinGame(id, { seatOptions: { chips: 300 } })).rejects.toThrow('at most 200 chips');
  await stage.deliver();

  expect(await bo.app('GET /wallet')).toMatchObject({ coins: 500 });
});

test('the bonus is paid once a day, however many ask at once', async () => {
  const ada = await member();
  await Promise.all([1, 2, 3].map(() => ada.app('POST /bonus')));
  expect(await ada.coins()).toBe(500);

  stage.wait(24 * 60 * 60_000);

  expect(await ada.app('POST /bonus')).toMatchObject({ coins: 1000 });
});
