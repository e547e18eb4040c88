// Cards are ids here. Ids rise by one within a rank and by four within a suit, so a sorted meld is in playing order.
import { rankOf } from '../cards.ts';

/** A set or a run, sorted. */
export type Meld = readonly number[];

const NEXT_IN_SUIT = 4;

export function sorted(cards: readonly number[]): number[] {
  return cards.toSorted((a, b) => a - b);
}

/** Three or four of a rank, or three or more in sequence in one suit with the ace low. The order does not matter. */
export function isMeld(cards: readonly number[]): boolean {
  const [lowest, ...rest] = sorted(cards);
  if (lowest === undefined || cards.length < 3 || new Set(cards).size < cards.length) return false;
  const isSet = rest.every((card) => rankOf(card) === rankOf(lowest));
  return isSet || rest.every((card, place) => card === lowest + (place + 1) * NEXT_IN_SUIT);
}

/** Whether a card from elsewhere makes the meld one longer. */
export function extendsMeld(meld: Meld, card: number): boolean {
  const lowest = meld[0] ?? 0;
  const highest = meld[meld.length - 1] ?? 0;
  if (rankOf(lowest) === rankOf(highest)) return rankOf(card) === rankOf(lowest);
  return card === lowest - NEXT_IN_SUIT || card === highest + NEXT_IN_SUIT;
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

/** What cards left in a hand are worth to the player who went out: ace 1, faces 10, the rest their rank. */
export function pointsOf(cards: readonly number[]): number {
  return cards.reduce((sum, card) => sum + Math.min(rankOf(card), 10), 0);
}
