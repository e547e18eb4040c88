// How cards are named and ordered on the page.
import { cardName, cardOf, rankName, type Card } from '../../../rules/deck.ts';

/** A card by its id, or as `[rank, suit, id]`. */
export type CardLike = number | Readonly<Card>;

/** What a card has in its corner, from the ace up. */
export const INDICES = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');

export function asCard(card: CardLike): Card {
  return typeof card === 'number' ? cardOf(card) : [...card];
}

export function rankPlural(rank: number): string {
  return rank === 6 ? 'sixes' : `${rankName(rank)}s`;
}

/** Such as "three sevens" or "four to six of clubs". */
export function meldName(cards: readonly Card[]): string {
  const [first, ...rest] = [...cards].sort(byRank);
  const last = rest.at(-1);
  if (!first || !last) return '';
  if (first[0] === last[0]) return `${rankName(cards.length)} ${rankPlural(first[0])}`;
  return `${rankName(first[0])} to ${cardName(last[2])}`;
}

export function byRank(a: Card, b: Card): number {
  return a[2] - b[2];
}

/** A hand in order, by `suit` unless `by` is `rank`. */
export function sorted<C extends CardLike>(
  cards: readonly C[],
  { by = 'suit', acesHigh = false }: { by?: 'suit' | 'rank'; acesHigh?: boolean } = {},
): C[] {
  const placeOf = (card: C): number => {
    const [rank, suit] = asCard(card);
    const height = acesHigh && rank === 1 ? 14 : rank;
    return by === 'suit' ? suit * 15 + height : height * 4 + suit;
  };
  return cards.toSorted((a, b) => placeOf(a) - placeOf(b));
}
