// How good two cards are, beside all the others that a player could hold. Bots weigh thousands of hands for a decision,
// so a set of cards is two numbers, each with the ranks of two suits, and a holding is its place in `HOLDINGS`.
import { CARD_IDS, suitOf } from '../cards.ts';
import { rankBit, valueOfSuits } from './hands.ts';

const { clz32, max, min } = Math;

export interface CardSet {
  readonly low: number;
  readonly high: number;
}

export interface Holding extends CardSet {
  readonly cards: readonly [number, number];
}

const RANKS = 0x1fff;

export function setOf(cards: readonly number[]): CardSet {
  let low = 0;
  let high = 0;
  for (const card of cards) {
    const bit = rankBit(card) << (13 * (suitOf(card) & 1));
    if (suitOf(card) < 2) low |= bit;
    else high |= bit;
  }
  return { low, high };
}

export function valueOf(low: number, high: number): number {
  return valueOfSuits(low & RANKS, low >> 13, high & RANKS, high >> 13);
}

export function overlap(a: CardSet, b: CardSet): boolean {
  return ((a.low & b.low) | (a.high & b.high)) !== 0;
}

/** All 1,326 pairs of cards. */
export const HOLDINGS: readonly Holding[] = CARD_IDS.flatMap((first) =>
  CARD_IDS.slice(0, first - 1).map((second) => {
    const { low, high } = setOf([first, second]);
    return { low, high, cards: [first, second] as const };
  }),
);

/** The place of two cards in `HOLDINGS`. */
export function placeOf(hand: readonly number[]): number {
  const first = max(...hand);
  return ((first - 1) * (first - 2)) / 2 + min(...hand) - 1;
}

/** Each list has one entry for each of `HOLDINGS`. */
export interface Strengths {
  /** From 0 to 1: the share of holdings that it beats, and some more for a draw. */
  readonly strength: Float64Array;
  /** How many cards would give it a straight or a flush. */
  readonly outs: Uint8Array;
}

const PREFLOP: Strengths = { strength: sharesBeaten(HOLDINGS.map(pointsOf)), outs: new Uint8Array(HOLDINGS.length) };

export function strengthsOn(board: readonly number[]): Strengths {
  if (board.length === 0) return PREFLOP;
  const shared = setOf(board);
  const values = HOLDINGS.map((held) =>
    overlap(held, shared) ? 0 : valueOf(held.low | shared.low, held.high | shared.high),
  );
  const strength = sharesBeaten(values);
  const outs = new Uint8Array(HOLDINGS.length);
  if (board.length === 5) return { strength, outs };
  const ownOuts = outsOf(shared.low, shared.high);
  const worthOfOut = board.length === 3 ? 0.045 : 0.03;
  HOLDINGS.forEach(({ low, high }, place) => {
    const count = max(0, outsOf(low | shared.low, high | shared.high) - ownOuts);
    outs[place] = count;
    strength[place] = 1 - (1 - (strength[place] as number)) * (1 - count * worthOfOut);
  });
  return { strength, outs };
}

/** An order for starting hands. High cards count most, then a shared suit, and then the straights that both fit. */
function pointsOf({ cards: [first, second] }: Holding): number {
  const [a, b] = [33 - clz32(rankBit(first)), 33 - clz32(rankBit(second))];
  const [top, other] = [max(a, b), min(a, b)];
  if (top === other) return 58 + 4 * top;
  const suited = suitOf(first) === suitOf(second) ? 9 : 0;
  return 4 * top + 2 * other + suited + (top === 14 ? 5 : 0) + max(0, 6 - 2 * (top - other - 1));
}

/** A tie counts as half. A value of 0 is a holding that cannot be. */
function sharesBeaten(values: readonly number[]): Float64Array {
  const counts = new Map<number, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  const beaten = new Map<number, number>();
  let below = 0;
  for (const value of Int32Array.from(counts.keys()).sort()) {
    const count = counts.get(value) as number;
    beaten.set(value, below + count / 2);
    below += count;
  }
  return new Float64Array(values.map((value) => (beaten.get(value) ?? 0) / below));
}

function outsOf(low: number, high: number): number {
  const ranks = (low | (low >> 13) | high | (high >> 13)) & RANKS;
  // The ace is at both ends.
  const line = (ranks << 1) | (ranks >> 12);
  // The ranks that have the next two above them, and the next two below.
  const above = (line >> 1) & (line >> 2);
  const below = (line << 1) & (line << 2);
  const ends = (above & (above >> 2)) | (below & (below << 2));
  const inside = (above & (line >> 3) & (line << 1)) | (above & below) | (below & (line << 3) & (line >> 1));
  const gaps = (ends | inside) & ~line & 0x3fff;
  const straight = gaps === 0 ? 0 : gaps & (gaps - 1) ? 8 : 4;
  const flush = isFour(low & RANKS) || isFour(low >> 13) || isFour(high & RANKS) || isFour(high >> 13);
  return flush ? 9 + 0.75 * straight : straight;
}

function isFour(ranks: number): boolean {
  let count = 0;
  for (let rest = ranks; rest; rest &= rest - 1) count++;
  return count === 4;
}
