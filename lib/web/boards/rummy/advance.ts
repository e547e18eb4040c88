import type { GameEvent, Move, View } from 'parlour/client';
import { idsOf } from '../../../rules/deck.ts';
import type { Started } from '../board.ts';
import { advanceLayout, predicting, type CardEvent, type Known, type Layout } from '../cards/layout.ts';

export function layoutOf(view: View<'rummy'>): View<'rummy'> & Layout {
  return { ...view, melds: view.drop_pile };
}

export function advance(view: View<'rummy'>, event: GameEvent<'rummy'>, known: Known): View<'rummy'> {
  const { melds, ...rest } = advanceLayout(layoutOf(view), event, known);
  return { ...rest, drop_pile: [...melds].sort(([a], [b]) => (a?.[0] ?? 0) - (b?.[0] ?? 0)) };
}

export function predict(
  game: Started<'rummy'>,
  move: Move<'rummy'>,
  past: readonly CardEvent[],
): View<'rummy'> | undefined {
  // A set is laid down by its rank.
  const cards = move.move === 'layDownSet' ? idsOf(game.view.hand.filter(([rank]) => rank === move.rank)) : undefined;
  return predicting(advance)(game, { ...move, cards }, past);
}
