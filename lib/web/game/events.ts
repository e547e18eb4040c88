// Beside life events and players' moves, a game's events may be timers, moves that the clock made, and undos.
import { LIFE_EVENTS } from '../../engine/position.ts';
import type { AnyGame } from '../boards/board.ts';
import { rulesEntry } from '../project.ts';

interface Event {
  readonly type: string;
  readonly seat: number | null;
}

/** Rules in which nothing can be taken back may have a move of that name. */
export function isUndo({ type, seat }: Event, { rules }: AnyGame): boolean {
  return type === 'undo' && seat !== null && !rulesEntry(rules)?.moves.undo;
}

/** Rules with no default move may show a fact of that name. */
export function isByClock(event: Event, { rules }: AnyGame): boolean {
  return 'timedOut' in event && !!rulesEntry(rules)?.hasDefaultMove;
}

/** Whether it is a move that the seat's own player chose. */
export function isMoveBy(seat: number | null, event: Event, game: AnyGame): boolean {
  const isLifeEvent = LIFE_EVENTS.some((name) => name === event.type);
  return seat !== null && event.seat === seat && !isLifeEvent && !isUndo(event, game) && !isByClock(event, game);
}

/** Whether the viewer was there at that event, since it is their own move or their coming to an open table. */
export function showsPresence(event: Event, game: AnyGame): boolean {
  return isMoveBy(game.you, event, game) || (game.openTable && event.type === 'join' && event.seat === game.you);
}

/** The people who are in the game, and have made no move in it. */
export function neverMoved(game: AnyGame, events: readonly Event[]): number[] {
  const { seats } = game;
  const isPerson = (seat: number): boolean => !seats[seat]?.bot && !seats[seat]?.out;
  return [...seats.keys()].filter((seat) => isPerson(seat) && !events.some((event) => isMoveBy(seat, event, game)));
}

/** Leaves out each undo, and the move that it took back. Boards get these, so what they add up from events stays true. */
export function standingEvents<E extends Event>(events: readonly E[], game: AnyGame): E[] {
  const standing: E[] = [];
  for (const event of events) {
    if (isUndo(event, game)) standing.pop();
    else standing.push(event);
  }
  return standing;
}

/** How often the viewer's clock has run out since their last move, or since they sat down. Moves that it made at one time are one miss. */
export function missesOf(game: AnyGame, events: readonly (Event & { at: string })[]): number {
  const since = events.slice(events.findLastIndex((event) => showsPresence(event, game)) + 1);
  return new Set(since.filter((event) => event.seat === game.you && isByClock(event, game)).map(({ at }) => at)).size;
}
