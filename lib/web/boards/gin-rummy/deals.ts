import type { Game, GameEvent, View } from 'parlour/client';
import { cardOf, idsOf, without } from '../../../rules/deck.ts';
import { arrange } from '../../../rules/gin-rummy/melds.ts';
import { asDealt } from '../cards/deals.ts';
import { advanceLayout, type Known } from '../cards/layout.ts';

type Event = GameEvent<'gin-rummy'>;
type Knock = Extract<Event, { type: 'knock' }>;
export type DealEnded = Knock['dealEnded'];

/** Null if the hand was void. */
export function knockerOf({ winner, kind }: DealEnded): number | null {
  return winner !== null && kind === 'undercut' ? 1 - winner : winner;
}

export function deadwoodWithout({ hand }: View<'gin-rummy'>, card: number): number {
  return arrange(without(idsOf(hand), [card])).deadwood;
}

export function advance(view: View<'gin-rummy'>, event: Event, known: Known): View<'gin-rummy'> {
  if (event.type === 'pass') return { ...view, phase: known.past.at(-1)?.type === 'pass' ? 'draw' : 'offer' };
  // On the table, a knock is a discard.
  const move = event.type === 'knock' ? { ...event, type: 'discardCard' } : event;
  const next = advanceLayout({ ...view, phase: 'draw' }, move, known);
  const { melds, deadwood } = arrange(idsOf(next.hand));
  return { ...next, deadwood, melds: melds.map((meld) => meld.map(cardOf)) };
}

export function freshDeal(latest: Game<'gin-rummy'>, ahead: readonly Event[]): View<'gin-rummy'> | null {
  const view = asDealt(latest, ahead);
  return view && { ...view, phase: 'offer' };
}
