// What a game's seats say of the viewer and of the table.
import type { Summary } from 'parlour/client';
import type { AnyGame } from '../boards/board.ts';
import { rulesEntry } from '../project.ts';

export type Seating = Pick<Summary, 'seats' | 'you'>;

export function seatedCount({ seats }: Seating): number {
  return seats.filter((holder) => holder && !holder.reserved).length;
}

/** Such as "1 of 4 seats is taken." */
export function seatsTaken(game: Seating): string {
  const count = seatedCount(game);
  return `${count} of ${game.seats.length} seats ${count === 1 ? 'is' : 'are'} taken.`;
}

/** Whether the game is under way and the viewer is still in it. */
export function isPlaying({ status, seats, you }: Pick<Summary, 'status' | 'seats' | 'you'>): boolean {
  return status === 'active' && you !== null && !seats[you]?.out;
}

/** The turns of a seat that the viewer has left are its stand-in's. */
export function isYourTurn({ turn, you, seats }: AnyGame): boolean {
  return you !== null && turn === you && !seats[you]?.out;
}

/** Whether an open table stands still until somebody comes. A timer that only frees a seat may be running meanwhile. */
export function isShortOfPlayers(game: Summary): boolean {
  if (!game.openTable || game.status !== 'active' || game.turn !== null) return false;
  return Object.keys(game.timers).length === 0 || seatedCount(game) < (rulesEntry(game.rules)?.players.min ?? 0);
}

/** Whether a seat is being kept for the viewer, by an invitation or a rematch. */
export function isInvited({ seats, you }: Seating): boolean {
  return you !== null && !!seats[you]?.reserved;
}
