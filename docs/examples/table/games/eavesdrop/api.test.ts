import { expect, test } from '@jest/globals';
import { seat } from '../../seating.ts';

test('a partner who finds the word scores 1, and an eavesdropper 2', async () => {
  const { id, players } = await seat(4, { rules: 'eavesdrop' });
  const dealt = await players[0].getGame<'eavesdrop'>(id);
  const secret = dealt.view?.secret ?? '';

  const clued = await players[0].move(dealt, { move: 'clue', word: 'Žluť' });
  expect(clued).toMatchObject({ teams: [0, 1, 0, 1], awaiting: [1, 2, 3], view: { clue: 'žluť' } });
  await players[1].move(clued, { move: 'guess', word: ` ${secret.toUpperCase()} ` });
  await players[2].move(clued, { move: 'guess', word: secret });
  const guessed = await players[3].move(clued, { move: 'guess', word: 'nonsense' });

  expect(guessed).toMatchObject({ scores: [1, 2, 1, 2], awaiting: [1] });
});

test('a clue that gives the word away is refused', async () => {
  const { id, players } = await seat(4, { rules: 'eavesdrop' });
  const dealt = await players[0].getGame<'eavesdrop'>(id);

  const clue = players[0].move(dealt, { move: 'clue', word: `${dealt.view?.secret}s` });

  await expect(clue).rejects.toThrow('A clue may not contain the secret word.');
});
