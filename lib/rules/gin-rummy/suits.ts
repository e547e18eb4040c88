// The bots weigh thousands of hands for a move, so they hold cards as bits. A property test holds this equal to the rules.
import { idOf, rankOf, suitOf } from '../cards.ts';
import type { Pile } from './state.ts';

// Looked up once: inside Jest's sandbox each use of a global is slow.
const { clz32, min } = Math;

/** A set of cards: for each suit, a bit for each rank, with the ace lowest. */
export type Suits = readonly [number, number, number, number];

const ALL_RANKS = 0x1fff;

/** For the cards of one suit. */
const POINTS = new Uint8Array(ALL_RANKS + 1);
const SIZES = new Uint8Array(ALL_RANKS + 1);
for (let ranks = 1; ranks <= ALL_RANKS; ranks++) {
  const rank = 32 - clz32(ranks);
  const lower = ranks ^ (1 << (rank - 1));
  POINTS[ranks] = (POINTS[lower] as number) + min(rank, 10);
  SIZES[ranks] = (SIZES[lower] as number) + 1;
}

export function valueOf(card: number): number {
  return min(rankOf(card), 10);
}

export function suitsOf(cards: Pile): Suits {
  return cards.reduce(toggled, [0, 0, 0, 0]);
}

/** From the highest rank to the lowest. */
export function cardsOf(cards: Suits): number[] {
  const ids: number[] = [];
  for (let ranks = cards[0] | cards[1] | cards[2] | cards[3]; ranks !== 0;) {
    const rank = 32 - clz32(ranks);
    const bit = 1 << (rank - 1);
    for (let suit = 0; suit < 4; suit++) if ((cards[suit] as number) & bit) ids.push(idOf(rank, suit));
    ranks ^= bit;
  }
  return ids;
}

export function has(cards: Suits, card: number): boolean {
  return (((cards[suitOf(card)] as number) >> (rankOf(card) - 1)) & 1) === 1;
}

/** With the card if the set lacks it, and otherwise without. */
export function toggled(cards: Suits, card: number): Suits {
  const next: [number, number, number, number] = [cards[0], cards[1], cards[2], cards[3]];
  next[suitOf(card) as 0 | 1 | 2 | 3] ^= 1 << (rankOf(card) - 1);
  return next;
}

export function minus(cards: Suits, gone: Suits): Suits {
  return [cards[0] & ~gone[0], cards[1] & ~gone[1], cards[2] & ~gone[2], cards[3] & ~gone[3]];
}

export function sizeOf(cards: Suits): number {
  return total(SIZES, cards);
}

export function pointsIn(cards: Suits): number {
  return total(POINTS, cards);
}

/** The points that are left when the highest card has gone. */
export function pointsAfterDiscard(cards: Suits): number {
  return total(POINTS, cards) - min(32 - clz32(cards[0] | cards[1] | cards[2] | cards[3]), 10);
}

function total(table: Uint8Array, cards: Suits): number {
  return (
    (table[cards[0]] as number) +
    (table[cards[1]] as number) +
    (table[cards[2]] as number) +
    (table[cards[3]] as number)
  );
}

/** The cards from outside the hand that would be part of some meld in it. */
export function outsOf(hand: Suits): Suits {
  const [d, c, h, s] = hand;
  const paired = (d & c) | (h & s) | ((d | c) & (h | s));
  return [outsIn(d, paired), outsIn(c, paired), outsIn(h, paired), outsIn(s, paired)];
}

function outsIn(ranks: number, paired: number): number {
  const inRun = ((ranks << 1) & (ranks << 2)) | ((ranks << 1) & (ranks >> 1)) | ((ranks >> 1) & (ranks >> 2));
  return (inRun | paired) & ~ranks & ALL_RANKS;
}

/** The cards outside melds, in the arrangement for which they cost least. */
export function looseIn(hand: Suits, cost: (loose: Suits) => number = pointsIn): Suits {
  const [d, c, h, s] = hand;
  return looseAfterSets(d, c, h, s, (d & c & (h | s)) | (h & s & (d | c)), cost);
}

export function deadwoodOf(hand: Suits): number {
  return pointsIn(looseIn(hand));
}

/** Once the sets are chosen the runs follow, so only the ranks that could be `sets` need a search. */
function looseAfterSets(d: number, c: number, h: number, s: number, sets: number, cost: typeof pointsIn): Suits {
  if (sets === 0) return [outsideRuns(d), outsideRuns(c), outsideRuns(h), outsideRuns(s)];
  const rank = sets & -sets;
  const rest = sets ^ rank;
  const off = ~rank;
  const choices = [
    looseAfterSets(d & off, c & off, h & off, s & off, rest, cost),
    looseAfterSets(d, c, h, s, rest, cost),
  ];
  if (d & c & h & s & rank) {
    choices.push(
      looseAfterSets(d, c & off, h & off, s & off, rest, cost),
      looseAfterSets(d & off, c, h & off, s & off, rest, cost),
      looseAfterSets(d & off, c & off, h, s & off, rest, cost),
      looseAfterSets(d & off, c & off, h & off, s, rest, cost),
    );
  }
  return choices.reduce((best, each) => (cost(each) < cost(best) ? each : best));
}

function outsideRuns(ranks: number): number {
  const starts = ranks & (ranks >> 1) & (ranks >> 2);
  return ranks & ~(starts | (starts << 1) | (starts << 2));
}
