import type { Sight } from '../../engine/bots.ts';
import { CARD_IDS, idsOf } from '../cards.ts';
import type { GinRummyContract } from './contract.ts';
import type { Memory, Pile } from './state.ts';
import { has, minus, suitsOf, toggled, type Suits } from './suits.ts';
import type { GinRummyMove } from './turn.ts';

export type GinRummySight = Sight<GinRummyContract, Memory>;

/** What a seat knows for certain of where the cards are. */
export interface Knowledge {
  readonly hand: Suits;
  /** The cards that the opponent took from the pile and still holds. */
  readonly taken: Suits;
  /** The rest of the opponent's hand, and the deck. */
  readonly unseen: Suits;
  /** The cards that the opponent discarded, or could have taken and did not. */
  readonly declined: Suits;
  /** The opponent's discards, oldest first. */
  readonly thrown: Pile;
}

/** The top discard, if it may be taken. */
export function cardOnOffer({ view, legalMoves }: GinRummySight): number | undefined {
  return legalMoves.some(({ move }) => move === 'drawCardFromDiscard') ? view.discard[2] : undefined;
}

/** The move that leaves the top discard where it is. */
export function declineMove({ view }: GinRummySight): GinRummyMove {
  return { move: view.phase === 'offer' ? 'pass' : 'drawCard' };
}

const DECK = suitsOf(CARD_IDS);

export function knowledgeOf({ seat, view, memory }: GinRummySight): Knowledge {
  const { turns, discards, passes, starter } = memory;
  const hand = suitsOf(idsOf(view.hand));
  const thrown: number[] = [];
  const declined = new Set<number>();
  let taken = suitsOf([]);

  // The upcard stays at the bottom of the pile unless it is the first card to be drawn.
  const upcard = passes === 2 ? discards[0] : ((turns[0] ?? memory.drawn)?.card ?? discards[0]);
  if (upcard !== undefined && passes > (starter === seat ? 1 : 0)) declined.add(upcard);

  for (const [index, { seat: mover, card, discarded }] of turns.entries()) {
    if (mover === seat) continue;
    const offered = turns[index - 1]?.discarded;
    if (card === null && offered !== undefined) declined.add(offered);
    if (card !== null && !has(taken, card)) taken = toggled(taken, card);
    if (has(taken, discarded)) taken = toggled(taken, discarded);
    declined.add(discarded);
    thrown.push(discarded);
  }
  const unseen = [hand, taken, suitsOf(discards)].reduce(minus, DECK);
  return { hand, taken, unseen, declined: suitsOf([...declined]), thrown };
}
