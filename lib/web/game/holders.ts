// At an open table a seat changes hands, so an event is about whoever held its seat then.
import type { AnyGame } from '../boards/board.ts';
import { leaversIn } from './departures.ts';
import type { Seating } from './seats.ts';

type Holder = NonNullable<AnyGame['seats'][number]>;

interface Event {
  readonly version: number;
  readonly type: string;
  readonly seat: number | null;
}

/** One who sat down before the events that the page has, and left before it opened, has no name here. */
function holderIn(event: Event): Holder {
  const { playerId, bot, name = '' } = event as Partial<Holder>;
  return { playerId, bot, name };
}

export function changesSeats({ type }: Event): boolean {
  return type === 'join' || type === 'leave';
}

/** The last event that is more than the table's opening, its closing or a change of seats. */
export function lastPlay<E extends Event>(events: readonly E[]): E | undefined {
  return events.findLast((event) => !changesSeats(event) && !['start', 'abandon'].includes(event.type));
}

/** Gives each `leave` the name of whoever left. `seats` are as they were before the first event, as far as is known. */
export function namingLeavers<E extends Event>(events: readonly E[], seats: Seating['seats'] = []): E[] {
  const held = [...seats];
  return events.map((event) => {
    if (event.type === 'join') held[event.seat as number] = holderIn(event);
    if (event.type !== 'leave') return event;
    const { playerId, bot, name } = held[event.seat as number] ?? {};
    return { playerId, bot, name, ...event };
  });
}

/**
 * The game with `seats` and `you` as they were at that event of an open table.
 *
 * @example
 * const winner = nameAt(seatedAt(game, events, event), event.seat);
 */
export function seatedAt<G extends Seating & Pick<AnyGame, 'openTable'>>(
  game: G,
  events: readonly Event[],
  { version }: Pick<Event, 'version'>,
  viewer = game.seats[game.you ?? -1]?.playerId,
): G {
  if (!game.openTable) return game;
  const seats = [...game.seats];
  for (let place = events.length, event; (event = events[--place]) && event.version >= version;) {
    if (event.type === 'leave') seats[event.seat as number] = holderIn(event);
    if (event.type === 'join' && event.version > version) seats[event.seat as number] = null;
  }
  const you = seats.findIndex((holder) => viewer && holder?.playerId === viewer);
  return { ...game, seats, you: you < 0 ? null : you };
}

export interface Leaving {
  readonly score: number | null;
  /** Undefined if the rules freed the seat unasked, or the table closed. */
  readonly why?: string;
}

/** How a person last lost their seat. Undefined if these events do not have it. */
export function lastLeaving(
  events: readonly (Event & { playerId?: unknown; score?: unknown; why?: unknown })[],
  playerId: string | undefined,
): Leaving | undefined {
  const place = events.findLastIndex((event) => event.type === 'leave' && playerId && event.playerId === playerId);
  const leave = events[place];
  if (!leave) return undefined;
  const last = events
    .slice(0, place)
    .findLast((event) => (event.type === 'join' ? [event.seat] : leaversIn(event)).includes(leave.seat as number));
  return { score: leave.score as number | null, why: last?.type === 'timeout' ? last.type : (last?.why as string) };
}
