import type { GameEvent, View } from 'parlour/client';
import { advanceLayout, type Known, type Layout } from '../cards/layout.ts';

export function layoutOf(view: View<'rummy'>): View<'rummy'> & Layout {
  return { ...view, melds: view.drop_pile };
}

export function advance(view: View<'rummy'>, event: GameEvent<'rummy'>, known: Known): View<'rummy'> {
  const { melds, ...rest } = advanceLayout(layoutOf(view), event, known);
  return { ...rest, drop_pile: [...melds].sort(([a], [b]) => (a?.[0] ?? 0) - (b?.[0] ?? 0)) };
}
