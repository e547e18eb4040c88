import { chooseMove } from '../../../lib/engine/bots.ts';
import { LEVELS } from '../../../lib/engine/setup.ts';
import { basicRummyBots } from '../../../lib/rules/basic-rummy/bots.ts';
import { basicRummy } from '../../../lib/rules/basic-rummy/index.ts';
import { botGame, discard, DRAW, driver, ids, TAKE_TOP, winRate } from '../cardPlay.ts';
import { table } from './tables.ts';

const { played, sight } = driver(basicRummy);
const choose = (level, state) => chooseMove(basicRummyBots, level, sight(state));
const choice = (level, position) => choose(level, table(position));

describe.each(LEVELS)('%s', (level) => {
  test('takes a discard that it can lay down, and leaves one that is of no use', () => {
    expect(choice(level, { hand: '2d 3d 9c', pile: '4d', phase: 'draw' })).toEqual(TAKE_TOP);
    expect(choice(level, { hand: '2d 3d 9c', pile: 'Qh', phase: 'draw' })).toEqual(DRAW);
  });

  test.each([{ hand: '4d 5d 6d 7d 7c 7h Qc' }, { hand: '7s 6s Qc', melds: ['7d 7c 7h', '8s 9s Ts'] }])(
    'finds the one way to go out with $hand',
    (position) => {
      let turn = { state: table(position), facts: {} };
      while (turn.state.turn === 0 && !turn.facts.dealEnded) turn = played(turn.state, choose(level, turn.state));
      expect(turn.facts.dealEnded?.winner).toBe(0);
    },
  );

  test.each([2, 3, 4, 5, 6])('finishes a game against itself at a table of %i', (players) => {
    const { result } = botGame(basicRummy, basicRummyBots, Array(players).fill(level), players, { target: 30 }).at(-1);
    expect(result.reason).toBe('won');
  });
});

test('medium keeps high cards that are close to a meld', () => {
  expect(choice('medium', { hand: 'Qd Qc 2h 8c' })).toEqual(discard('8c'));
});

describe('hard', () => {
  test('gives up cards whose meld can no longer come', () => {
    expect(choice('hard', { hand: 'Qd Qc 2h 8c', pile: 'Qh Qs' })).toEqual(discard('Qd'));
  });
  test('keeps a card that an opponent is waiting for', () => {
    const position = { hand: 'Qd 2h 8c', others: ['Qh Qs 4d'], pickedUp: ids('Qh Qs') };
    expect(choice('hard', position)).toEqual(discard('8c'));
  });
  test('holds a meld back until an opponent is close to going out', () => {
    const hand = '2d 2c 2h 8c Qd';
    expect(choice('hard', { hand, others: ['As 3s 5s 7s 9s'] }).move).toBe('discardCard');
    expect(choice('hard', { hand, others: ['As 3s'] }).move).toBe('layDownSet');
  });
});

test.each([
  ['medium', 'easy'],
  ['hard', 'medium'],
])('%s beats %s', (...levels) => {
  expect(winRate(basicRummy, basicRummyBots, levels, 20, { target: 50 })).toBeGreaterThanOrEqual(0.58);
});
