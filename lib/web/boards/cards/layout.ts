// What the games of draw, meld and discard have in common, so that they share one table.
import type { GameEvent } from 'parlour/client';
import { cardOf, idsOf, type Card } from '../../../rules/deck.ts';
import { byRank } from './card.ts';

/** The cards as one viewer sees them. */
export interface Layout {
  phase: 'draw' | 'play';
  hand: Card[];
  hand_counts: number[];
  deck: number;
  /** Also empty for a moment of a replay in which the top card is not known. */
  discard: Card | [];
  discard_count: number;
  melds: Card[][];
}

export type CardEvent = Pick<GameEvent, 'version' | 'seat'> & {
  type: string;
  card?: Card;
  cards?: Card[];
  meld?: number;
  turnedOver?: true;
};

export interface Known {
  you: number | null;
  past: readonly CardEvent[];
}

/** The cards that an event shows. */
export function cardsIn({ card, cards }: CardEvent): Card[] {
  return cards ?? (card ? [card] : []);
}

export function isDraw({ type }: CardEvent): boolean {
  return type.startsWith('draw');
}

/** By how many cards the mover's hand grows. */
export function handChange(event: CardEvent): number {
  return isDraw(event) ? (event.cards?.length ?? 1) : -cardsIn(event).length;
}

/** The card that was dealt to the pile is in no event, so a replay may uncover it without knowing it. */
export function knowsTopDiscard({ discard, discard_count }: Pick<Layout, 'discard' | 'discard_count'>): boolean {
  return discard.length > 0 || discard_count === 0;
}

export function advanceLayout<L extends Layout>(layout: L, event: CardEvent, { you, past }: Known): L {
  const moved = cardsIn(event);
  const kept = layout.hand.filter((card) => !idsOf(moved).includes(card[2]));
  return {
    ...layout,
    ...afterOnTable(layout, event, past),
    phase: isDraw(event) || event.type.startsWith('layDown') ? 'play' : 'draw',
    hand: event.seat !== you ? layout.hand : [...kept, ...(isDraw(event) ? moved : [])],
    hand_counts: layout.hand_counts.map((count, seat) => count + (seat === event.seat ? handChange(event) : 0)),
  };
}

interface CardMove {
  move: string;
  card?: number | null;
  cards?: readonly number[];
  meld?: number;
}

/** Makes a board's `predict` from its `advance`, which it gives the event that the move is sure to cause. */
export function predicting<View extends Pick<Layout, 'discard' | 'discard_count'>, Event>(
  advance: (view: View, event: Event, known: Known) => View,
): (game: { view: View; you: number | null }, move: CardMove, past: readonly CardEvent[]) => View | undefined {
  return ({ view, you }, { move: type, card, cards, meld }, past) => {
    if (type === 'drawCard') return undefined;
    const takesPile = type === 'drawAllCardsFromDiscard';
    const event = {
      type,
      seat: you,
      meld,
      card: type === 'drawCardFromDiscard' ? view.discard : card ? cardOf(card) : undefined,
      cards: takesPile ? discardsIn(past) : cards?.map(cardOf).sort(byRank),
    };
    if (takesPile && event.cards?.length !== view.discard_count) return undefined;
    const next = advance(view, event as Event, { you, past });
    return knowsTopDiscard(next) ? next : undefined;
  };
}

function afterOnTable(layout: Layout, event: CardEvent, past: readonly CardEvent[]): Partial<Layout> {
  const { deck, discard_count: pile, melds } = layout;
  const moved = cardsIn(event);
  switch (event.type) {
    case 'drawCard':
      return event.turnedOver ? { deck: pile - 2, discard_count: 1 } : { deck: Math.max(0, deck - 1) };
    case 'drawCardFromDiscard':
      return { discard: (pile > 1 && discardsIn([...past, event]).at(-1)) || [], discard_count: pile - 1 };
    case 'drawAllCardsFromDiscard':
      return { discard: [], discard_count: 0 };
    case 'discardCard':
      return { discard: event.card, discard_count: pile + 1 };
    case 'layDownSet':
      return { melds: [...melds, moved] };
    case 'layDownCard': {
      const place = event.meld ?? melds.findIndex(([first]) => first?.[0] === event.card?.[0]);
      const extend = (meld: Card[]): Card[] => [...meld, ...moved].sort(byRank);
      return { melds: melds.map((meld, index) => (index === place ? extend(meld) : meld)) };
    }
    default:
      return {};
  }
}

/** A view shows only the top discard. The events tell what lies under it, all but a card that was dealt there. */
function discardsIn(events: readonly CardEvent[]): Card[] {
  let pile: Card[] = [];
  for (const event of events) {
    if ('dealEnded' in event || event.type === 'drawAllCardsFromDiscard') pile = [];
    else if (event.turnedOver) pile = pile.slice(-1);
    else if (event.type === 'drawCardFromDiscard') pile.pop();
    else if (event.type === 'discardCard') pile.push(...cardsIn(event));
  }
  return pile;
}
