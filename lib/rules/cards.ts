// `parlour/cards`: the standard deck of 52. A card is its id, a number that a state can hold and `===` can compare.
import * as v from 'valibot';
import { described, wholeNumber } from '../engine/contract.ts';
import { refuse, type Outcome } from '../engine/outcome.ts';
import { shuffle, type Random } from '../engine/random.ts';
import { CARD_IDS, cardName, type Card } from './deck.ts';

export * from './deck.ts';

/** For a contract: a rank, from 1 (ace) to 13 (king). */
export const rankSchema = described('1 (ace) to 13 (king).', wholeNumber(1, 13));
/** For a contract: a card by its id.  */
export const cardIdSchema = described('A card by its id: (rank - 1) * 4 + suit + 1.', wholeNumber(1, 52));
/** For a contract: a `Card`, which a frontend can show with no arithmetic. */
export const cardSchema: v.GenericSchema<Card> = described(
  '[rank, suit, id]. Suits 0 to 3 are diamonds, clubs, hearts and spades.',
  v.strictTuple([wholeNumber(1, 13), wholeNumber(0, 3), wholeNumber(1, 52)]),
);
/** For a contract: the top `Card` of a pile, or `[]` if there is none. */
export const topCardSchema = described('The top card, or [].', v.union([cardSchema, v.strictTuple([])]));

/** The refusal for `play` to return. Its words are the same wherever the card really is, so that asking for it reveals nothing. */
export function notInHand(id: number): Outcome<never> {
  return refuse(`The ${cardName(id)} is not in your hand.`);
}

/**
 * All 52 ids in a new list, the top of the deck first. Give it the `random` that the rules were given.
 *
 * @example
 * const deck = shuffledDeck(random);
 * const hands = Array.from({ length: players }, () => deck.splice(0, 5));
 */
export function shuffledDeck(random: Random): number[] {
  return shuffle(CARD_IDS, random);
}
