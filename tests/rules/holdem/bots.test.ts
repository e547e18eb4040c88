import { botRandomOf, chooseMove, sightOf } from '../../../lib/engine/bots.ts';
import { fireTimer, playMove, settle, sitDown, startMatch, viewOf } from '../../../lib/engine/match.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import { pick, seededRandom } from '../../../lib/engine/random.ts';
import { LEVELS } from '../../../lib/engine/setup.ts';
import { idOf } from '../../../lib/rules/cards.ts';
import { ANY_TWO, equityOf } from '../../../lib/rules/holdem/equity.ts';
import { placeOf, strengthsOn } from '../../../lib/rules/holdem/strength.ts';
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

const cardsOf = (text) =>
  text.split(' ').map(([rank, suit]) => idOf('A23456789TJQK'.indexOf(rank) + 1, 'cdhs'.indexOf(suit)));

/** What the seat on turn sees after those moves, but with these cards. */
function sightAfter(players, moves, hand, board?) {
  let match = tableWith(Array(players).fill(200));
  for (const move of moves) {
    match = settle(
      unwrap(playMove(match, typeof move === 'number' ? { move: 'raise', to: move } : { move })).match,
    ).match;
  }
  const sight = sightOf(match);
  return { ...sight, view: { ...sight.view, hand: cardsOf(hand), board: board ? cardsOf(board) : [] } };
}

/** How often a level makes that move, of 40 tries. */
function shareOf(level, name, sight) {
  const moves = Array.from({ length: 40 }, (_, seed) => holdemBots[level](sight, seededRandom(`${seed}`)));
  return moves.filter(({ move }) => move === name).length / moves.length;
}

test.each([
  ['Ac Ad', 0.852],
  ['7c 2d', 0.346],
])('%s has its known share against any two cards', (hand, share) => {
  const equity = equityOf({ hand: cardsOf(hand), board: [] }, [ANY_TWO], 10_000, seededRandom(hand));
  expect(Math.abs(equity - share)).toBeLessThan(0.015);
});

test.each([
  ['9c 8d', '7h 6s Kc', 8],
  ['9c 8d', 'Jh 7s 2c', 4],
  ['9c 8d', '7h 5s Kc', 4],
  ['9c 8d', '6h 5s Kc', 4],
  ['Ac 2d', '3h 4s 9c', 4],
  ['Ac Kd', 'Qh Js 2c', 4],
  ['Ac 8c', 'Kc 6c 2d', 9],
  ['9c 8c', '7c 6c Kd', 15],
  ['Ac 8d', 'Kh 6s 2c', 0],
])('%s on %s has %i cards that make a straight or a flush', (hand, board, outs) => {
  expect(strengthsOn(cardsOf(board)).outs[placeOf(cardsOf(hand))]).toBe(outs);
});

test.each(LEVELS)('%s calls an all-in with aces, and folds the worst hand to it', (level) => {
  expect(shareOf(level, 'call', sightAfter(2, [200], 'Ac Ad'))).toBe(1);
  expect(shareOf(level, 'fold', sightAfter(2, [200], '3c 2d'))).toBe(1);
});

test('first to act at a full table, easy calls with a middling hand that medium folds', () => {
  const sight = sightAfter(9, [], 'Qc 7d');
  expect(shareOf('easy', 'call', sight)).toBeGreaterThan(0.8);
  expect(shareOf('medium', 'fold', sight)).toBeGreaterThan(0.8);
});

test('hard raises on the button with a hand that it folds when first to act', () => {
  expect(shareOf('hard', 'fold', sightAfter(6, [], 'Kc 9d'))).toBe(1);
  expect(shareOf('hard', 'raise', sightAfter(6, ['fold', 'fold', 'fold'], 'Kc 9d'))).toBe(1);
});

test('hard gives a raise from the first seat more respect than one from the button', () => {
  const folds = Array(7).fill('fold');
  expect(shareOf('hard', 'call', sightAfter(9, [8, ...folds], 'Kc 8d'))).toBeLessThan(0.1);
  expect(shareOf('hard', 'call', sightAfter(9, [...folds.slice(1), 8, 'fold'], 'Kc 8d'))).toBeGreaterThan(0.6);
});

test('with nothing on the river, hard bluffs some of the time and medium never', () => {
  const sight = sightAfter(2, ['call', ...Array(6).fill('check')], '4c 3d', 'Kh Js 9d 7c 2h');
  expect(shareOf('hard', 'raise', sight)).toBeGreaterThan(0.1);
  expect(shareOf('hard', 'raise', sight)).toBeLessThan(0.7);
  expect(shareOf('medium', 'raise', sight)).toBe(0);
});
