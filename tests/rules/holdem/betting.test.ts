import { readStream } from '../../../lib/engine/index.ts';
import { streamOf } from '../../../lib/engine/setup.ts';
import { shuffledDeck } from '../../../lib/rules/cards.ts';
import { holdem } from '../../../lib/rules/holdem/index.ts';
import { cashGame } from './tables.ts';

const DEEP = [1000, 1000, 1000];

describe('the deal', () => {
  test('goes round twice from the seat after the button, and the next five are the board', () => {
    const game = cashGame([0, 500, 0, 500, 500]);
    const deck = shuffledDeck(readStream(streamOf(game.match.setup)));
    expect([3, 4, 1].map((seat) => game.event('deal', seat).hand)).toEqual(
      [0, 1, 2].map((at) => [deck[at], deck[at + 3]]),
    );
    expect(game.event('deal')).not.toHaveProperty('hand');
    expect(game.view()).toMatchObject({ button: 1, bets: [0, 0, 0, 10, 20], hand: [deck[2], deck[5]], board: [] });
    game.play('call, call, check');
    expect([game.turn, game.view().board]).toEqual([3, deck.slice(6, 9)]);
    game.play('check, check, check, check, check, check');
    expect(game.view()).toMatchObject({ street: 'river', board: deck.slice(6, 11) });
  });

  test('between two, the button posts the small blind, and acts first before the flop and last after it', () => {
    const game = cashGame([500, 500]);
    expect([game.turn, game.view().button, game.view().bets]).toEqual([0, 0, [10, 20]]);
    expect(game.play('call, check').turn).toBe(1);
  });

  test('waits for the pause, and moves the button to the next seat that plays', () => {
    const game = cashGame([500, 0, 500, 500], { pauseSeconds: 7 }).play('fold, fold');
    expect(game.timers).toEqual({ deal: 7 });
    expect(game.fire('deal').view()).toMatchObject({ handNumber: 2, button: 2, smallBlindSeat: 3, bigBlindSeat: 0 });
  });

  test('takes the antes before the blinds, and they go straight into the pot', () => {
    const game = cashGame([500, 500, 12], { ante: 5 });
    expect(game.event('deal')).toMatchObject({ antes: [5, 5, 5], bets: [0, 10, 7], stacks: [495, 485, 0] });
    expect(game.view()).toMatchObject({ pots: [{ chips: 15, seats: [0, 1, 2] }], allIn: [false, false, true] });
  });
});

// Seat 0 has the button, and the blinds are 10 and 20.
test.each([
  ['the first raise', DEEP, '', 0, 'fold, call, raise 40, raise 70, raise 1000'],
  ['the big blind may raise if nobody has', DEEP, 'call, call', 2, 'check, raise 40, raise 80, raise 1000'],
  ['a raise adds at least the last', DEEP, 'raise 70', 1, 'fold, call, raise 120, raise 230, raise 1000'],
  ['a new street starts at the big blind', DEEP, 'raise 70, call, call', 1, 'check, raise 20, raise 210, raise 930'],
  ['a short stack may raise by less', [30, 1000, 1000], '', 0, 'fold, call, raise 30'],
  ['a stack that only covers the call', [1000, 100, 1000], 'raise 100', 1, 'fold, call'],
  [
    'a short all-in leaves the least raise as it was',
    [30, 1000, 1000],
    'raise 30',
    1,
    'fold, call, raise 50, raise 110, raise 1000',
  ],
  ['a short all-in does not reopen for the raiser', [1000, 179, 1000], 'raise 100, raise 179, call', 0, 'fold, call'],
  [
    'a full all-in does',
    [1000, 180, 1000],
    'raise 100, raise 180, call',
    0,
    'fold, call, raise 260, raise 720, raise 1000',
  ],
  [
    'so does a full raise after a short one',
    [1000, 150, 1000],
    'raise 100, raise 150, raise 230',
    0,
    'fold, call, raise 310, raise 840, raise 1000',
  ],
  [
    'two short all-ins that add up reopen',
    [140, 180, 1000, 1000, 1000],
    'raise 100, call, raise 140, raise 180, call',
    3,
    'fold, call, raise 260, raise 960, raise 1000',
  ],
  [
    'but not for one who called between them',
    [1000, 180, 1000, 1000, 140],
    'raise 100, raise 140, call, raise 180, call, call',
    0,
    'fold, call',
  ],
  [
    'an all-in under the least bet does not reopen for one who checked',
    [1000, 1000, 35],
    'call, call, check, check, raise 15, call',
    1,
    'fold, call',
  ],
  [
    'but one who has not acted may raise it',
    [1000, 1000, 35],
    'call, call, check, check, raise 15',
    0,
    'fold, call, raise 35, raise 105, raise 980',
  ],
  ['nobody raises those who are all in', [100, 1000, 1000], 'raise 100, fold', 2, 'fold, call'],
  ['a short big blind counts in full', [1000, 1000, 5], '', 0, 'fold, call, raise 40, raise 55, raise 1000'],
  ['a seat that has matched an all-in does not act', [1000, 1000, 5], 'fold', null, ''],
  ['nor does the big blind when the callers are all in', [20, 1000, 1000], 'call, fold', null, ''],
])('%s', (_, stacks, moves, turn, choices) => {
  const game = cashGame(stacks).play(moves);
  expect([game.turn, game.choices]).toEqual([turn, choices]);
});

test('a short big blind is matched and no more, once everyone else has gone', () => {
  const game = cashGame([1000, 1000, 15]);
  expect(game.view()).toMatchObject({ toCall: 20, minRaise: 40, potRaise: 65, maxRaise: 1000 });
  expect(game.play('fold').view()).toMatchObject({ toCall: 5, minRaise: null, potRaise: null, maxRaise: null });
});

test('the board comes at once, or half a pause apart when nobody can bet', () => {
  expect(cashGame([100, 500]).play('call, check').view().street).toBe('flop');
  const game = cashGame([100, 500], { pauseSeconds: 5 }).play('raise 100, call');
  for (const cards of [0, 3, 4]) {
    expect([game.timers, game.view().board.length, game.view().shown]).toEqual([{ board: 2.5 }, cards, [null, null]]);
    game.fire('board');
  }
  expect(game.steps.map(({ entry }) => entry.name)).toContain('settle');
});

test('events and memory say what each bet cost', () => {
  const game = cashGame([1000, 90, 1000]).play('raise 60, call, fold, raise 30');
  expect(game.event('call')).toMatchObject({ seat: 1, chips: 50, allIn: false });
  expect(game.event('raise')).toMatchObject({ seat: 1, to: 30, chips: 30, allIn: true, firstBet: true });
  expect(game.view()).toMatchObject({ lastAction: [null, 'bet', 'fold'], paid: [60, 90, 20], bets: [0, 30, 0] });
  expect(holdem.memory(game.match.position.state, 0).actions.slice(2)).toEqual([
    { seat: 0, street: 'preflop', deed: 'raise', chips: 60, toCall: 20, pot: 30 },
    { seat: 1, street: 'preflop', deed: 'call', chips: 50, toCall: 50, pot: 90 },
    { seat: 2, street: 'preflop', deed: 'fold', chips: 0, toCall: 40, pot: 140 },
    { seat: 1, street: 'flop', deed: 'bet', chips: 30, toCall: 0, pot: 140 },
  ]);
});

test('a war of least raises stops adding to the stored state', () => {
  const game = cashGame([10_000, 10_000]);
  for (let to = 40; to < 4000; to += 20) game.play(`raise ${to}`);
  expect(holdem.memory(game.match.position.state, 0).actions).toHaveLength(100);
});

test.each([
  [DEEP, '', 'check', 'You cannot check, since it costs 20 to call.'],
  [DEEP, 'call, call', 'fold', 'You face no bet, so you can check for free.'],
  [DEEP, 'call, call', 'call', 'You face no bet, so you can check for free.'],
  [DEEP, '', 'raise 40.5', 'You can only raise to a whole number of chips.'],
  [DEEP, 'raise 70', 'raise 119', 'The least you can raise to is 120.'],
  [DEEP, '', 'raise -40', 'The least you can raise to is 40.'],
  [DEEP, 'call, call, check', 'raise 19', 'The least you can bet is 20.'],
  [DEEP, 'call', 'raise 1001', 'The most you can raise to is 1000, which puts you all in.'],
  [DEEP, '', 'raise 1e300', 'The most you can raise to is 1000, which puts you all in.'],
  [[15, 1000, 1000], '', 'raise 15', 'You have too few chips to raise. Call to go all in, or fold.'],
  [[100, 1000], 'raise 100', 'raise 200', 'Everyone else is all in, so you can only call or fold.'],
  [
    [1000, 150, 1000],
    'raise 100, raise 150, call',
    'raise 400',
    'Nobody has made a full raise since you acted, so you can only call or fold.',
  ],
])('with %j, after "%s", %s is refused', (stacks, moves, move, reason) => {
  expect(cashGame(stacks).play(moves).refusal(move)).toBe(reason);
});
