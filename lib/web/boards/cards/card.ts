export type Card = [rank: number, suit: number, id: number];

const RANKS = 'ace two three four five six seven eight nine ten jack queen king'.split(' ');
const SUITS = ['diamonds', 'clubs', 'hearts', 'spades'];

export const idOf = (card: Card): number => card[2];

export function cardOf(id: number): Card {
  return [Math.ceil(id / 4), (id - 1) % 4, id];
}

/** A card by its id, or as `[rank, suit, id]`. */
export type CardLike = number | Readonly<Card>;

export function asCard(card: CardLike): Card {
  return typeof card === 'number' ? cardOf(card) : [...card];
}

/** Such as "seven of clubs". */
export function cardName([rank, suit]: Card): string {
  return `${RANKS[rank - 1]} of ${SUITS[suit]}`;
}

export function rankPlural(rank: number): string {
  return rank === 6 ? 'sixes' : `${RANKS[rank - 1]}s`;
}

/** Such as "three sevens" or "four to six of clubs". */
export function meldName(cards: readonly Card[]): string {
  const [first, ...rest] = [...cards].sort(byRank);
  const last = rest.at(-1);
  if (!first || !last) return '';
  if (first[0] === last[0]) return `${RANKS[cards.length - 1]} ${rankPlural(first[0])}`;
  return `${RANKS[first[0] - 1]} to ${cardName(last)}`;
}

export function byRank(a: Card, b: Card): number {
  return idOf(a) - idOf(b);
}

/** A copy of a hand, in the order in which a player would hold it: by suit unless told, and from low to high. */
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
