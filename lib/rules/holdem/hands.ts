// What a poker hand is worth. A set of ranks is 13 bits, the two lowest and the ace highest, so no table is needed.
import { rankOf, suitOf } from '../cards.ts';

// Looked up once: inside Jest's sandbox each use of a global is slow.
const { clz32 } = Math;

/** From the worst to the best. */
export const CATEGORIES = [
  'High card',
  'Pair',
  'Two pair',
  'Three of a kind',
  'Straight',
  'Flush',
  'Full house',
  'Four of a kind',
  'Straight flush',
] as const;
export type Category = (typeof CATEGORIES)[number];

const HIGH_CARD = 0;
const PAIR = 1;
const TWO_PAIR = 2;
const THREE_OF_A_KIND = 3;
const STRAIGHT = 4;
const FLUSH = 5;
const FULL_HOUSE = 6;
const FOUR_OF_A_KIND = 7;
const STRAIGHT_FLUSH = 8;

/** A card's rank as a bit: 1 for a two, and 4096 for an ace. */
export function rankBit(card: number): number {
  return 1 << ((rankOf(card) + 11) % 13);
}

/** The worth of the best five among up to seven card ids. The higher number wins, and equal numbers tie. */
export function handValue(cards: readonly number[]): number {
  const suits: [number, number, number, number] = [0, 0, 0, 0];
  for (const card of cards) suits[suitOf(card) as 0 | 1 | 2 | 3] |= rankBit(card);
  return valueOfSuits(suits[0], suits[1], suits[2], suits[3]);
}

/** `handValue` from the ranks held in each suit, for a loop that adds a few cards to the same ones many times. */
export function valueOfSuits(a: number, b: number, c: number, d: number): number {
  const ranks = a | b | c | d;
  // Seven cards that hold a flush have no room for a full house or for four of a kind.
  const flush = count(a) >= 5 ? a : count(b) >= 5 ? b : count(c) >= 5 ? c : count(d) >= 5 ? d : 0;
  const straight = bestStraight(flush || ranks);
  if (flush) return straight ? value(STRAIGHT_FLUSH, straight, 0) : value(FLUSH, highest(flush, 5), 0);
  if (straight) return value(STRAIGHT, straight, 0);

  const twice = (a & b) | (c & d) | ((a | b) & (c | d));
  if (!twice) return value(HIGH_CARD, highest(ranks, 5), 0);
  const four = a & b & c & d;
  if (four) return value(FOUR_OF_A_KIND, four, highest(ranks ^ four, 1));
  const three = highest((a & b & (c | d)) | (c & d & (a | b)), 1);
  if (three === twice) return value(THREE_OF_A_KIND, three, highest(ranks ^ three, 2));
  if (three) return value(FULL_HOUSE, three, highest(twice ^ three, 1));
  if (count(twice) === 1) return value(PAIR, twice, highest(ranks ^ twice, 3));
  const pairs = highest(twice, 2);
  return value(TWO_PAIR, pairs, highest(ranks ^ pairs, 1));
}

/** The name of a hand that has that value, such as "Full house". */
export function categoryOf(value: number): Category {
  return CATEGORIES[value >> 26] as Category;
}

/** The five cards that count, as a player would read them out: K-K-4-4-A, or 5-4-3-2-A. */
export function bestFive(cards: readonly number[]): number[] {
  const worth = handValue(cards);
  if (cards.length > 5) {
    const fewer = cards.map((_, index) => cards.toSpliced(index, 1));
    return bestFive(fewer.find((rest) => handValue(rest) === worth) as number[]);
  }
  const aceIsLow = worth === value(STRAIGHT, 1, 0) || worth === value(STRAIGHT_FLUSH, 1, 0);
  const height = aceIsLow ? rankOf : rankBit;
  const copies = (card: number): number => cards.filter((other) => rankOf(other) === rankOf(card)).length;
  return cards.toSorted((x, y) => copies(y) - copies(x) || height(y) - height(x));
}

function value(category: number, ranks: number, kickers: number): number {
  return (category << 26) | (ranks << 13) | kickers;
}

/** One bit for the best run of five: 1 for 5-4-3-2-A, and so on up. 0 if there is none. */
function bestStraight(ranks: number): number {
  const line = (ranks << 1) | (ranks >> 12);
  return highest(line & (line >> 1) & (line >> 2) & (line >> 3) & (line >> 4), 1);
}

/** The highest `n` of those ranks, or all if there are fewer. */
function highest(ranks: number, n: number): number {
  let rest = ranks;
  for (let taken = 0; taken < n && rest; taken++) rest ^= 1 << (31 - clz32(rest));
  return ranks ^ rest;
}

/** Adds the bits in twos, then in fours, then in eights. */
function count(ranks: number): number {
  const twos = ranks - ((ranks >> 1) & 0x5555);
  const fours = (twos & 0x3333) + ((twos >> 2) & 0x3333);
  const eights = (fours + (fours >> 4)) & 0x0f0f;
  return (eights + (eights >> 8)) & 0x1f;
}
