import { expect, test } from '@jest/globals';
import { fireTimer, playMove, settle, sitDown, standUp, startMatch, unwrap } from 'parlour/engine';
import { conformance } from 'parlour/testing';
import { guts } from './rules.ts';

test.each(conformance(guts, { games: 3, reveals: ['shown'] }))('$name', ({ run }) => run());

test('a player who gets up in a round pays for it before leaving', () => {
  let match = startMatch(guts, { seed: '5eed'.repeat(16) });
  match = unwrap(sitDown(match, 0)).match;
  match = unwrap(sitDown(match, 3, { seatOptions: { coins: 15 } })).match;
  match = unwrap(fireTimer(match, 'deal')).match;
  match = unwrap(standUp(match, 3)).match;
  match = unwrap(playMove(match, { move: 'call' })).match;

  expect(settle(match).steps.at(-1)).toMatchObject({ entry: { type: 'leave', seat: 3 }, facts: { score: 14 } });
});
