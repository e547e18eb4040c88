import type { Game, GameEvent, View } from 'parlour/client';
import { advanceLayout, handChange, type Known } from '../cards/layout.ts';

type Event = GameEvent<'basic-rummy'>;
export type DealEnded = NonNullable<Extract<Event, { type: 'discardCard' }>['dealEnded']>;

export function dealEndOf(event: Event | undefined): DealEnded | undefined {
  return event && 'dealEnded' in event ? event.dealEnded : undefined;
}

/** A draw that ends the deal finds no card. */
export function isFailedDraw(event: Event): boolean {
  return event.type === 'drawCard' && !!event.dealEnded;
}

export function advance(view: View<'basic-rummy'>, event: Event, known: Known): View<'basic-rummy'> {
  return isFailedDraw(event) ? view : advanceLayout(view, event, known);
}

/** No event shows a new deal, so it is worked out backwards from the moves that the others have made in it since. */
export function freshDeal({ view, you }: Game<'basic-rummy'>, ahead: readonly Event[]): View<'basic-rummy'> | null {
  const [first] = ahead;
  if (!view || ahead.some((event) => event.seat === you || dealEndOf(event))) return null;
  const gainOf = (seat: number): number =>
    ahead.reduce((sum, event) => sum + (event.seat === seat ? handChange(event) : 0), 0);
  return {
    ...view,
    phase: 'draw',
    hand_counts: view.hand_counts.map((count, seat) => count - gainOf(seat)),
    deck: view.deck + ahead.filter(({ type }) => type === 'drawCard').length,
    discard: first?.type === 'drawCardFromDiscard' ? first.card : [],
    discard_count: 1,
    melds: [],
  };
}
