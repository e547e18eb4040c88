import type { Game, GameEvent, View } from 'parlour/client';
import type { Story } from '../board.ts';
import { asDealt, dealEndOf } from '../cards/deals.ts';
import { advanceLayout, type Known } from '../cards/layout.ts';

type Event = GameEvent<'basic-rummy'>;
export type DealEnded = NonNullable<Extract<Event, { type: 'discardCard' }>['dealEnded']>;

const MAX_TURNOVERS = 2;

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

export function freshDeal(latest: Game<'basic-rummy'>, ahead: readonly Event[]): View<'basic-rummy'> | null {
  const view = asDealt(latest, ahead);
  return view && { ...view, phase: 'draw', melds: [] };
}
