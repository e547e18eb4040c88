// Cards are ids here. Ids rise by one within a rank and by four within a suit, so a sorted meld is in playing order.
import { idOf, isCardId, rankOf } from '../deck.ts';

/** A set or a run, sorted. */
export type Meld = readonly number[];

const SUITS = [0, 1, 2, 3];
const NEXT_IN_SUIT = SUITS.length;

export function sorted(cards: readonly number[]): number[] {
  return cards.toSorted((a, b) => a - b);
}

/** Whether these card ids, in any order, make a set or a run. */
export function isMeld(cards: readonly number[]): boolean {
  const [lowest, ...rest] = sorted(cards);
  if (lowest === undefined || cards.length < 3 || new Set(cards).size < cards.length) return false;
  if (!isCardId(lowest) || !rest.every(isCardId)) return false;
  const oneRank = rest.every((card) => rankOf(card) === rankOf(lowest));
  return oneRank || rest.every((card, place) => card === lowest + (place + 1) * NEXT_IN_SUIT);
}

export function isSet(meld: Meld): boolean {
  return rankOf(meld[0] ?? 0) === rankOf(meld[1] ?? 0);
}

/** Whether a card from elsewhere makes the meld one longer. */
export function extendsMeld(meld: Meld, card: number): boolean {
  const lowest = meld[0] ?? 0;
  if (isSet(meld)) return rankOf(card) === rankOf(lowest);
  return card === lowest - NEXT_IN_SUIT || card === lowest + meld.length * NEXT_IN_SUIT;
}

/** The indexes of the melds that the card extends. */
export function placesFor(melds: readonly Meld[], card: number): number[] {
  return melds.flatMap((meld, index) => (extendsMeld(meld, card) ? [index] : []));
}

/** Every meld that can be made from these cards, the parts of longer ones included. */
export function meldsIn(hand: readonly number[]): number[][] {
  const cards = sorted(hand);
  const held = new Set(cards);
  const melds: number[][] = [];
  // Each meld is found once, from its lowest card.
  for (const [place, lowest] of cards.entries()) {
    const alike = cards.slice(place + 1, place + 4).filter((card) => rankOf(card) === rankOf(lowest));
    if (alike.length >= 2) melds.push([lowest, ...alike]);
    if (alike.length === 3) melds.push(...alike.map((_, spare) => [lowest, ...alike.toSpliced(spare, 1)]));

    const run = [lowest];
    for (let next = lowest + NEXT_IN_SUIT; held.has(next); next += NEXT_IN_SUIT) {
      run.push(next);
      if (run.length >= 3) melds.push([...run]);
    }
  }
  return melds;
}

/** The cards that would make a meld with two of these. */
export function cardsCompleting(cards: readonly number[]): Set<number> {
  return new Set(cards.flatMap((low) => cards.flatMap((high) => (low < high ? thirdCards(low, high) : []))));
}

function thirdCards(low: number, high: number): number[] {
  if (rankOf(low) === rankOf(high)) {
    return SUITS.map((suit) => idOf(rankOf(low), suit)).filter((card) => card !== low && card !== high);
  }
  if (high - low === 2 * NEXT_IN_SUIT) return [low + NEXT_IN_SUIT];
  if (high - low !== NEXT_IN_SUIT) return [];
  return [low - NEXT_IN_SUIT, high + NEXT_IN_SUIT].filter(isCardId);
}

/** What cards left in a hand are worth to the player who went out: ace 1, faces 10, the rest their rank. */
export function pointsOf(cards: readonly number[]): number {
  return cards.reduce((sum, card) => sum + Math.min(rankOf(card), 10), 0);
}
