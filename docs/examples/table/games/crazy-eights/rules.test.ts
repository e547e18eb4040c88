import { describe, expect, test } from '@jest/globals';
import { idOf } from 'parlour/cards';
import { seededRandom, shuffle, unwrap, type MoveOf } from 'parlour/engine';
import { conformance } from 'parlour/testing';
import { crazyEightsBots } from './bots.ts';
import type { contract } from './contract.ts';
import { crazyEights, type State } from './rules.ts';

const checks = conformance(crazyEights, {
  bots: crazyEightsBots,
  games: 3,
  samples: 20,
  pieces: ({ hands, stock, pile }) => [...hands.flat(), ...stock, ...pile],
  disguise(state, viewer, random) {
    const hidden = shuffle([...state.hands.filter((_, seat) => seat !== viewer).flat(), ...state.stock], random);
    const hands = state.hands.map((hand, seat) => (seat === viewer ? hand : hidden.splice(0, hand.length)));
    return { ...state, hands, stock: hidden };
  },
  // A player sees the cards that they draw.
  reveals: ['drawn'],
});

test.each(checks)('$name', ({ run }) => run());

const random = seededRandom('eights');

/** Reads cards such as "2C QS". */
const cardsIn = (text: string) =>
  text.split(' ').map(([rank, suit]) => idOf('A23456789TJQK'.indexOf(rank) + 1, 'DCHS'.indexOf(suit)));

/** Seat 0 is to play on the five of hearts. */
function table(hand: string, stock = 'TD JD QD KD', pile = '5H'): State {
  const hands = [hand, '2C 3C 4C', '2S 3S 4S'].map(cardsIn);
  const dealt = crazyEights.start(3, { catchSeconds: 3 }, random);
  return { ...dealt, hands, stock: cardsIn(stock), pile: cardsIn(pile), suit: 'hearts' };
}

const after = (state: State, seat: number, move: MoveOf<typeof contract>) =>
  unwrap(crazyEights.play(state, move, random, seat)).state;
const playing = (card: string) => ({ move: 'play' as const, card: cardsIn(card)[0] });
const movesOf = (state: State) => [0, 1, 2].map((seat) => crazyEights.legalMoves(state, seat).map(({ move }) => move));

test('a card must match the suit or the rank, or be an eight', () => {
  const cards = crazyEights.legalMoves(table('9H 5S 8C 9S'), 0).flatMap((move) => ('card' in move ? move.card : []));
  expect([...new Set(cards)]).toEqual(cardsIn('9H 5S 8C'));
});

test('the suit that an eight names is followed, and not its own', () => {
  const named = after(table('8C 9S 9D'), 0, { ...playing('8C'), suit: 'spades' });
  expect(movesOf(named)[1]).toEqual(['draw']);
  expect(movesOf(after(named, 1, { move: 'draw' }))[2]).toEqual(['play', 'play', 'play', 'draw']);
});

describe('a last card', () => {
  const uncalled = after(table('9H 9S'), 0, playing('9H'));

  test('that was called opens no window', () => {
    const called = after(table('9H 9S'), 0, { move: 'call' });
    expect(after(called, 0, playing('9H'))).toMatchObject({ exposed: null, turn: 1, called: false });
  });

  test('that was not called stops all play but a call or a catch', () => {
    expect(movesOf(uncalled)).toEqual([['call'], ['catch'], ['catch']]);
  });

  test('costs two cards if it is caught', () => {
    const caught = after(uncalled, 2, { move: 'catch' });
    expect(caught).toMatchObject({ exposed: null, turn: 1 });
    expect(caught.hands[0]).toEqual(cardsIn('9S TD JD'));
  });

  test.each([
    ['its holder', 0, { exposed: null, turn: 1 }],
    ['the next player', 1, { exposed: 0, turn: 2 }],
  ])('when %s leaves', (_, seat, expected) => {
    const left = crazyEights.remove?.(uncalled, seat, random, 'resigned') as State;
    expect(left).toMatchObject(expected);
    expect(left.stock).toEqual(expect.arrayContaining(uncalled.hands[seat]));
    expect(crazyEights.result(left)).toBeNull();
  });
});

describe('the last card of the stock', () => {
  test('is followed by the pile, all but its top', () => {
    const next = after(table('9S', 'KD', '5H 6H 7H'), 0, { move: 'draw' });
    expect([next.hands[0], next.stock.toSorted(), next.pile]).toEqual(['9S KD', '6H 7H', '5H'].map(cardsIn));
  });

  test('ends the game if there is no pile to shuffle', () => {
    const next = after(table('9S 9D 9C', 'KD'), 0, { move: 'draw' });
    expect(crazyEights.result(next)).toEqual({ winners: [1, 2], ranks: [3, 1, 1] });
  });
});
