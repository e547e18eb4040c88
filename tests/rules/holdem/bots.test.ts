import { botRandomOf, chooseMove, sightOf } from '../../../lib/engine/bots.ts';
import { fireTimer, playMove, settle, sitDown, startMatch, viewOf } from '../../../lib/engine/match.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import { pick, seededRandom } from '../../../lib/engine/random.ts';
import { LEVELS } from '../../../lib/engine/setup.ts';
import { holdem, holdemBots, holdemTournament, tournamentBots } from '../../../lib/rules/holdem/index.ts';
import { seedOf } from '../../bench/arena/bout.ts';

function tableWith(stacks, options = {}, deal = 0) {
  const limits = { minChips: 1, maxChips: 1e9 };
  let match = startMatch(holdem, {
    seed: seedOf('bots', deal),
    players: stacks.length,
    options: { ...limits, ...options },
  });
  for (const [seat, chips] of stacks.entries()) match = unwrap(sitDown(match, seat, { seatOptions: { chips } })).match;
  return settle(match).match;
}

/** Plays on with a level drawn for each move, and gives the names of the moves. An illegal one throws. */
function playUntil(isDone, match, bots, random) {
  const played = [];
  while (!isDone(match)) {
    const { turn } = match.position;
    const move =
      turn === null ? null : chooseMove(bots, pick(LEVELS, random), sightOf(match), botRandomOf(match, turn));
    if (move) played.push(move.move);
    match = settle(unwrap(move ? playMove(match, move) : fireTimer(match)).match).match;
  }
  return played;
}

const BETTING = new Set(['fold', 'check', 'call', 'raise']);

test('bots bet legally with any stack, and never sit out', () => {
  const random = seededRandom('stacks');
  const played = Array.from({ length: 60 }, (_, deal) => {
    const stacks = Array.from({ length: 2 + (deal % 8) }, () => pick([1, 2, 3, 5, 7, 11, 30, 200, 1e9], random));
    const table = tableWith(stacks, { smallBlind: 2, bigBlind: 5, ante: deal % 3 }, deal);
    return playUntil((match) => viewOf(match, null).street === null, table, holdemBots, random);
  });
  expect(new Set(played.flat())).toEqual(BETTING);
});

test('bots play a tournament to its end, as the blinds outgrow the stacks', () => {
  const match = startMatch(holdemTournament, { seed: seedOf('bots', 0), players: 9, options: { handsPerLevel: 1 } });
  const isOver = ({ position }) => position.result !== null;
  expect(new Set(playUntil(isOver, settle(match).match, tournamentBots, seededRandom('levels')))).toEqual(BETTING);
});
