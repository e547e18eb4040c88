import { expect, test } from '@jest/globals';
import { seat } from '../../seating.ts';

test('a call out of turn knocks out a liar, and the first one out comes last', async () => {
  const { id, players } = await seat(3, { rules: 'liars-dice', players: 3, options: { dice: 1 } });
  const [ada, bo, cy] = players;
  const dealt = await ada.getGame<'liars-dice'>(id);
  const faceNotHeld = dealt.view?.cup[0] === 6 ? 5 : 6;

  const bid = await ada.move(dealt, { move: 'bid', count: 3, face: faceNotHeld });
  expect(bid.awaiting).toEqual([1]);
  const called = await cy.move(bid, { move: 'call' });
  expect(called).toMatchObject({ scores: [0, 1, 1], seats: [{ out: true }, {}, {}] });

  const { view } = await bo.getGame<'liars-dice'>(id);
  const lie = await bo.move(called, { move: 'bid', count: 2, face: view?.cup[0] === 6 ? 5 : 6 });
  expect(await cy.move(lie, { move: 'call' })).toMatchObject({ winners: [2], ranks: [3, 2, 1] });
});

test('the round starts again when a player resigns', async () => {
  const { id, players } = await seat(3, { rules: 'liars-dice', players: 3 });
  await players[0].move(await players[0].getGame<'liars-dice'>(id), { move: 'bid', count: 12, face: 2 });

  expect(await players[1].resign(id)).toMatchObject({ awaiting: [2], view: { bid: null, diceLeft: [5, 0, 5] } });
});
