// A Game says only that a seat is out. How it went is in the events.
import { createContext } from 'preact';
import type { AnyGame } from '../boards/board.ts';

export type Departure = 'left' | 'leaving' | 'stand-in' | 'knocked-out';

interface SeatEvent {
  readonly type: string;
  readonly seat: number | null;
  readonly seats?: readonly number[];
}

/** One for each seat of the game on the screen, so that a board's `Seat` needs only the game. */
export const Departures = createContext<readonly (Departure | undefined)[]>([]);

/** The seats that an event puts out. */
export function leaversIn({ type, seat, seats }: SeatEvent): readonly number[] {
  return seat !== null && (type === 'resign' || type === 'timeout') ? (seats ?? [seat]) : [];
}

export function departuresOf(
  { seats, status, openTable }: AnyGame,
  events: readonly SeatEvent[],
  hasStandIns: boolean,
): (Departure | undefined)[] {
  const leavers = events.flatMap(leaversIn);
  return seats.map((holder, seat) => {
    if (!holder?.out) return undefined;
    if (openTable) return 'leaving';
    if (!leavers.includes(seat)) return 'knocked-out';
    return hasStandIns && status === 'active' ? 'stand-in' : 'left';
  });
}
