// What the cards mean in Hearts.
import { idOf, rankOf, suitOf } from 'parlour/cards';
import type { Seat } from 'parlour/engine';

const CLUBS = 1;
const HEARTS = 2;
const SPADES = 3;
const QUEEN_OF_SPADES = idOf(12, SPADES);

export const ALL_POINTS = 26;
export const TWO_OF_CLUBS = idOf(2, CLUBS);

export interface Play {
  seat: Seat;
  card: number;
}

export function isHeart(card: number): boolean {
  return suitOf(card) === HEARTS;
}

export function pointsOf(card: number): number {
  if (card === QUEEN_OF_SPADES) return 13;
  return isHeart(card) ? 1 : 0;
}

/** By suit, and from low to high within it. */
export function sorted(cards: readonly number[]): number[] {
  return cards.toSorted((a, b) => suitOf(a) - suitOf(b) || heightOf(a) - heightOf(b));
}

/** The cards on the table, out of all that the deal has seen. */
export function trickOf(played: Play[]): Play[] {
  return played.slice(played.length - (played.length % 4));
}

/** Whoever played the highest card of the suit that was led. */
export function takerOf(trick: Play[]): Seat {
  const beats = (card: number, best: number) => suitOf(card) === suitOf(best) && heightOf(card) > heightOf(best);
  return trick.reduce((best, play) => (beats(play.card, best.card) ? play : best)).seat;
}

/** The points that each seat has taken, once that trick has gone to its taker. */
export function withTrick(taken: number[], trick: Play[]): number[] {
  const taker = takerOf(trick);
  return taken.with(
    taker,
    trick.reduce((sum, { card }) => sum + pointsOf(card), taken[taker]),
  );
}

/** Aces are high. */
function heightOf(card: number): number {
  return (rankOf(card) + 11) % 13;
}
