import { ids } from '../cardPlay.ts';
import { cashGame } from './tables.ts';

// On the usual board these rank in this order, and hands of the same letters tie.
const [ACES, KINGS, QUEENS, FOURS] = ['Ac Ad', 'Kc Kd', 'Qc Qd', '4c 4d'];
const [ACES_TOO, KINGS_TOO] = ['Ah As', 'Kh Ks'];
const ROYAL = 'Ts Js Qs Ks As';

// Seat 0 has the button, and the blinds are 10 and 20. A pot is its chips, its seats and its winners.
test.each([
  {
    name: 'each all-in wins only what it matched',
    stacks: [100, 300, 600, 1000],
    hands: [ACES, KINGS, QUEENS, FOURS],
    moves: 'raise 1000, call, call, call',
    pots: [
      [400, [0, 1, 2, 3], [0]],
      [600, [1, 2, 3], [1]],
      [600, [2, 3], [2]],
    ],
    uncalled: [0, 0, 0, 400],
    end: [400, 600, 600, 400],
  },
  {
    name: 'the deepest stack can take every pot',
    stacks: [100, 300, 600],
    hands: [QUEENS, KINGS, ACES],
    moves: 'raise 100, raise 300, call',
    pots: [
      [300, [0, 1, 2], [2]],
      [400, [1, 2], [2]],
    ],
    end: [0, 0, 1000],
  },
  {
    name: 'a folded hand feeds the pots and wins none',
    stacks: [50, 500, 500, 500],
    hands: [KINGS, QUEENS, FOURS, ACES],
    moves: 'raise 100, call, raise 500, call, fold',
    pots: [
      [200, [0, 1, 2], [0]],
      [950, [1, 2], [1]],
    ],
    end: [200, 950, 0, 400],
  },
  {
    name: 'a side pot that nobody contests goes to the one who is left in it',
    stacks: [50, 500, 500],
    hands: [ACES, FOURS, KINGS],
    moves: 'raise 50, raise 100, call, raise 200, fold',
    pots: [
      [150, [0, 1], [0]],
      [100, [1], [1]],
    ],
    uncalled: [0, 200, 0],
    end: [150, 500, 400],
  },
  {
    name: 'the main pot is split and the side pot is not',
    stacks: [101, 300, 300],
    hands: [ACES, KINGS, ACES_TOO],
    moves: 'raise 101, raise 300, call',
    pots: [
      [303, [0, 1, 2], [2, 0]],
      [398, [1, 2], [2]],
    ],
    end: [151, 0, 550],
  },
  {
    name: 'each pot has its own odd chip',
    stacks: [500, 500, 25, 50, 500],
    hands: [KINGS, KINGS_TOO, FOURS, '5c 5d', QUEENS],
    moves: 'raise 50, raise 101, call, call, call, check, check, check, check, check, check, check, check, check',
    pots: [
      [125, [0, 1, 2, 3, 4], [1, 0]],
      [100, [0, 1, 3, 4], [1, 0]],
      [153, [0, 1, 4], [1, 0]],
    ],
    end: [587, 589, 0, 0, 399],
  },
  {
    name: 'two odd chips go one each to the winners nearest after the button',
    stacks: [100, 100, 100, 100],
    hands: ['2c 3c', '2d 3d', '2h 3h', '4c 5c'],
    board: ROYAL,
    moves: 'raise 100, call, call, fold',
    pots: [[320, [0, 1, 3], [1, 3, 0]]],
    end: [106, 107, 80, 107],
  },
  {
    name: 'a seat that the ante puts all in plays for the antes',
    stacks: [3, 100, 100],
    ante: 5,
    hands: [ACES, KINGS, QUEENS],
    moves: 'raise 95, call',
    pots: [
      [9, [0, 1, 2], [0]],
      [194, [1, 2], [1]],
    ],
    end: [9, 194, 0],
  },
  {
    name: 'a small blind gets back what a short big blind cannot match',
    stacks: [100, 4],
    hands: [KINGS, ACES],
    moves: '',
    pots: [[8, [0, 1], [1]]],
    uncalled: [6, 0],
    end: [96, 8],
  },
])('$name', ({ stacks, ante = 0, hands, board, moves, pots, uncalled = stacks.map(() => 0), end }) => {
  const settled = cashGame(stacks, { ante }).rig(hands, board).play(moves).runOut().event('settle');
  expect(settled.pots.map(({ chips, seats, winners }) => [chips, seats, winners])).toEqual(pots);
  expect(settled).toMatchObject({ uncalled, stacks: end });
});

test('a showdown shows every hand that is still in, and the table keeps it until the next deal', () => {
  const game = cashGame([500, 500, 500]).rig([KINGS, ACES, FOURS]).play('call, fold, check');
  game.play('check, check, check, check, check, check');
  const ending = { won: [50, 0, 0], shown: [ids(KINGS), null, ids(FOURS)], board: ids('2c 7d 9h Js 3d') };
  expect(game.event('settle')).toMatchObject({ ...ending, pots: [{ category: 'Pair' }] });
  expect(game.view(1)).toMatchObject({ ...ending, hand: ids(ACES), street: null, pots: [] });
  expect(game.fire('deal').view(1)).toMatchObject({ won: [0, 0, 0], shown: [null, null, null], board: [] });
});

test('a hand that wins unopposed is not shown, and its raise is not won', () => {
  expect(cashGame([500, 500, 500]).play('raise 100, fold, fold').event('settle')).toMatchObject({
    won: [50, 0, 0],
    uncalled: [80, 0, 0],
    shown: [null, null, null],
    pots: [{ chips: 50, winners: [0], category: null }],
  });
});
