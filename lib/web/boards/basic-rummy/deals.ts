import type { Game, GameEvent, View } from 'parlour/client';
import type { Story } from '../board.ts';
import { advanceLayout, handChange, totalsOf, type Known } from '../cards/layout.ts';

type Event = GameEvent<'basic-rummy'>;
export type DealEnded = NonNullable<Extract<Event, { type: 'discardCard' }>['dealEnded']>;

const MAX_TURNOVERS = 2;

export function dealEndOf(event: Event | undefined): DealEnded | undefined {
  return event && 'dealEnded' in event ? event.dealEnded : undefined;
}

export function dealsIn(events: readonly Event[]): DealEnded[] {
  return events.flatMap((event) => dealEndOf(event) ?? []);
}

/** From the events that have been shown, so that in a replay the seats and the score sheet move together. */
export function scoresOf({ game, events }: Story<'basic-rummy'>): number[] {
  return totalsOf(game, dealsIn(events));
}

/** Whether a draw from the empty deck would find a card. */
export function canTurnPile({ game, events }: Story<'basic-rummy'>): boolean {
  const deal = events.slice(events.findLastIndex((event) => dealEndOf(event)) + 1);
  return game.view.discard_count > 1 && deal.filter((event) => 'turnedOver' in event).length < MAX_TURNOVERS;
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
