import type { Game, GameEvent, View } from 'parlour/client';
import { counted } from '../../ui/words.ts';
import type { Who } from '../board.ts';
import { handChange } from '../cards/layout.ts';

type Event = GameEvent<'basic-rummy'>;
export type DealEnded = NonNullable<Extract<Event, { type: 'discardCard' }>['dealEnded']>;

export function dealEndOf(event: Event | undefined): DealEnded | undefined {
  return event && 'dealEnded' in event ? event.dealEnded : undefined;
}

export function describeDealEnd({ winner, points, hands }: DealEnded, who: Who): string {
  if (winner === null) return 'The deal ran out with no score.';
  const faceValue = hands.flat().reduce((sum, [rank]) => sum + Math.min(rank, 10), 0);
  const how = points > faceValue ? 'went out in one turn and scored double:' : 'went out and scored';
  return `${who(winner)} ${how} ${counted(points, 'point')}.`;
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
