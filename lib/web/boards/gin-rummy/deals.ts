import type { Game, GameEvent, View } from 'parlour/client';
import { cardOf, idsOf } from '../../../rules/cards.ts';
import { arrange } from '../../../rules/gin-rummy/melds.ts';
import { advanceLayout, handChange, type Known } from '../cards/layout.ts';

type Event = GameEvent<'gin-rummy'>;
type Knock = Extract<Event, { type: 'knock' }>;
export type DealEnded = Knock['dealEnded'];

export function dealEndOf(event: Event | undefined): DealEnded | undefined {
  return event && 'dealEnded' in event ? event.dealEnded : undefined;
}

export function dealsIn(events: readonly Event[]): DealEnded[] {
  return events.flatMap((event) => dealEndOf(event) ?? []);
}

/** Null if the hand was void. */
export function knockerOf({ winner, kind }: DealEnded): number | null {
  return winner !== null && kind === 'undercut' ? 1 - winner : winner;
}

export function advance(view: View<'gin-rummy'>, event: Event, known: Known): View<'gin-rummy'> {
  if (event.type === 'pass') return { ...view, phase: known.past.at(-1)?.type === 'pass' ? 'draw' : 'offer' };
  // On the table, a knock is a discard.
  const move = event.type === 'knock' ? { ...event, type: 'discardCard' } : event;
  const next = advanceLayout({ ...view, phase: 'draw' }, move, known);
  const { melds, deadwood } = arrange(idsOf(next.hand));
  return { ...next, deadwood, melds: melds.map((meld) => meld.map(cardOf)) };
}

/** No event shows a new deal, so it is worked out backwards from the moves that the opponent has made in it since. */
export function freshDeal({ view, you }: Game<'gin-rummy'>, ahead: readonly Event[]): View<'gin-rummy'> | null {
  if (!view || ahead.some((event) => event.seat === you || dealEndOf(event))) return null;
  const first = ahead.find(({ type }) => type !== 'pass');
  const gainOf = (seat: number): number =>
    ahead.reduce((sum, event) => sum + (event.seat === seat ? handChange(event) : 0), 0);
  return {
    ...view,
    phase: 'offer',
    hand_counts: view.hand_counts.map((count, seat) => count - gainOf(seat)),
    deck: view.deck + ahead.filter(({ type }) => type === 'drawCard').length,
    discard: !first ? view.discard : first.type === 'drawCardFromDiscard' ? first.card : [],
    discard_count: 1,
  };
}
