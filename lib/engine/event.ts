import type { Step } from './position.ts';
import type { Result, Seat } from './rules.ts';

export interface GameEvent {
  readonly version: number;
  readonly type: string;
  readonly at: string;
  readonly seat: Seat | null;
  readonly turn: Seat | null;
  readonly result?: Result;
  readonly [fact: string]: unknown;
}

/** A step as one seat, a spectator (null) or the Record of a finished game shows it. */
export function eventOf({ entry, position, facts, secrets }: Step, viewer: Seat | null | 'record'): GameEvent {
  const endedTheGame = entry.type !== 'rematch' && position.result;
  return {
    version: position.version,
    type: entry.type === 'move' ? entry.move.move : entry.type,
    at: new Date(entry.at).toISOString(),
    seat: entry.seat,
    turn: position.turn,
    ...facts,
    ...((viewer === 'record' || viewer === entry.seat) && secrets),
    ...(endedTheGame && { result: endedTheGame }),
  };
}
