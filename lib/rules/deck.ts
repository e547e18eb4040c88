// The part of `parlour/cards` that needs no schema, so that a page which draws cards does not load valibot.

/** A card spelled out. Ranks run from 1 (ace) to 13 (king). Suits 0 to 3 are diamonds, clubs, hearts and spades. */
export type Card = [rank: number, suit: number, id: number];

const RANKS = 'ace two three four five six seven eight nine ten jack queen king'.split(' ');
const SUITS = ['diamonds', 'clubs', 'hearts', 'spades'];

/** The whole deck in order, 1 to 52: the four aces first, and the four kings last. */
export const CARD_IDS: readonly number[] = Array.from({ length: 52 }, (_, index) => index + 1);

/** Whether a number is the id of a card. */
export function isCardId(id: number): boolean {
  return Number.isInteger(id) && id >= 1 && id <= CARD_IDS.length;
}

/** From 1 (ace) to 13 (king). Where aces are high, compare `(rankOf(id) + 11) % 13`. */
export function rankOf(id: number): number {
  return (id + 3) >> 2;
}

/** 0 for diamonds, 1 for clubs, 2 for hearts and 3 for spades. */
export function suitOf(id: number): number {
  return (id - 1) % 4;
}

/** The id of a card: `idOf(12, 3)` is the queen of spades, 48. */
export function idOf(rank: number, suit: number): number {
  return (rank - 1) * 4 + suit + 1;
}

/** Spells a card out: `cardOf(48)` is `[12, 3, 48]`. */
export function cardOf(id: number): Card {
  return [rankOf(id), suitOf(id), id];
}

/** The ids of cards that are spelled out. */
export function idsOf(cards: readonly Card[]): number[] {
  return cards.map((card) => card[2]);
}

/** A copy of `ids` that lacks those in `gone`, such as a hand after a play. */
export function without(ids: readonly number[], gone: readonly number[]): number[] {
  return ids.filter((id) => !gone.includes(id));
}

/** Such as "ace", "seven" or "queen". */
export function rankName(rank: number): string {
  return RANKS[rank - 1] ?? String(rank);
}

/** Such as "seven of clubs". */
export function cardName(id: number): string {
  return `${rankName(rankOf(id))} of ${SUITS[suitOf(id)]}`;
}
