import type { Card } from '../cards.ts';
import { handOf, opponentHandOf, type GameState, type UserId } from './state.ts';

/** Whether three or more of the cards have that rank. */
export function isSetValid(cards: readonly Card[], rank: number): boolean {
  return cards.filter((card) => card[0] === rank).length >= 3;
}

/** Whether the hand holds a set of any rank. */
export function check3OfAKind(hand: readonly Card[]): boolean {
  return hand.some(([rank]) => isSetValid(hand, rank));
}

/** A last card is as good as none, because it is the discard. With nothing left to draw, the smaller hand wins. */
export function checkWinnerCondition(state: GameState, user: UserId): boolean {
  const held = handOf(state, user).length;
  const nothingToDraw = state.deck.length === 0 && state.discard.length === 0;
  return held <= 1 || (nothingToDraw && held < opponentHandOf(state, user).length);
}

/** Each rank once, lowest first. */
export function ranksIn(cards: readonly Card[]): number[] {
  return [...new Set(cards.map(([rank]) => rank))].sort((a, b) => a - b);
}

/** The ranks that the hand could lay down as sets, lowest first. */
export function setRanksIn(hand: readonly Card[]): number[] {
  return ranksIn(hand).filter((rank) => isSetValid(hand, rank));
}

export function fitsDropPile({ drop_pile }: GameState, card: Card): boolean {
  return drop_pile.some(([rank]) => rank === card[0]);
}
