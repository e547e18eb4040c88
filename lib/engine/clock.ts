import { gameStatus, withEvent, type Game } from './game.ts';

export const DAY_MS = 86_400_000;
export const WAIT_MS = 7 * DAY_MS;
const IDLE_MS = 30 * DAY_MS;

export function deadlineOf({ position, settings }: Game): number | null {
  if (position.turn === null || settings.turnSeconds === null) return null;
  return position.turnSince + settings.turnSeconds * 1000;
}

/** When time alone next changes a game: it is abandoned, a turn runs out or, once it is finished, it expires. */
export function dueAt(game: Game, retentionMs: number): number {
  switch (gameStatus(game)) {
    case 'waiting':
      return game.waitUntil;
    case 'active':
      return deadlineOf(game) ?? game.position.at + IDLE_MS;
    case 'finished':
      return game.position.at + retentionMs;
  }
}

export function hasExpired(game: Game, retentionMs: number, now: number): boolean {
  return gameStatus(game) === 'finished' && now >= dueAt(game, retentionMs);
}

/** The same game if nothing is due. The next player's time runs from `now`, so at most one turn runs out. */
export function runClock(game: Game, now: number): Game {
  if (now < dueAt(game, Infinity)) return game;
  if (deadlineOf(game) === null) return withEvent(game, 'abandon', null, now);
  return withEvent(game, 'timeout', game.position.turn, now);
}
