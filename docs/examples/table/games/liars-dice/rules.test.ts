import { expect, test } from '@jest/globals';
import { seededRandom, unwrap } from 'parlour/engine';
import { conformance } from 'parlour/testing';
import { liarsDiceBots } from './bots.ts';
import { liarsDice, roll } from './rules.ts';

const checks = conformance(liarsDice, {
  bots: liarsDiceBots,
  settings: [{ players: 2 }, { players: 6, options: { dice: 2 } }],
  games: 2,
  samples: 20,
  // Dice leave the game, so the pieces are the seats: each either has dice or has been knocked out.
  pieces: ({ cups, eliminated }) => [...cups.flatMap((cup, seat) => (cup.length > 0 ? seat : [])), ...eliminated],
  disguise: (state, viewer, random) => ({
    ...state,
    cups: state.cups.map((cup, seat) => (seat === viewer ? cup : roll(cup.length, random))),
  }),
  // A call lifts the cups on purpose.
  reveals: ['cups', 'found', 'loser'],
});

test.each(checks)('$name', ({ run }) => run());

test.each([
  ['the caller, if the bid is met exactly', 2, { turn: 0, eliminated: [2] }],
  ['the bidder, if it is one short', 3, { turn: 0, eliminated: [] }],
])('a call costs a die to %s', (_, count, expected) => {
  const state = { cups: [[1, 4], [4], [6]], bid: { seat: 0, count, face: 4 }, turn: 1, eliminated: [] };

  const called = unwrap(liarsDice.play(state, { move: 'call' }, seededRandom('dice'), 2));

  expect(called.facts).toEqual({ cups: state.cups, found: 2, loser: count === 2 ? 2 : 0 });
  expect(called.state).toMatchObject({ ...expected, bid: null });
});
