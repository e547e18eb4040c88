// The server's time, and what a game's clocks and timers come to by it.
import type { AnyGame, Game } from '../boards/board.ts';
import { isYourTurn } from './seats.ts';

// Deadlines are on the server's clock, and this device's may be wrong.
let clock = (): number => Date.now();

/** The app gives the client's reckoning, and the sandbox a time that stands still. */
export function setClock(now: () => number): void {
  clock = now;
}

export function serverTime(): number {
  return clock();
}

/** With fractions, and never below 0. */
export function secondsUntil(time: string, now = serverTime()): number {
  return Math.max(0, (Date.parse(time) - now) / 1000);
}

/** What is left to the seat on turn, whose `deadline` covers both its turn and its bank. */
export function timeLeft({ deadline, banks, turn }: AnyGame, now = serverTime()): { turn: number; bank: number } {
  const left = deadline ? secondsUntil(deadline, now) : Infinity;
  const bank = Math.min(banks?.[turn ?? -1] ?? 0, left);
  return { turn: left - bank, bank };
}

/** Until a quick match is called off for want of a first move. Infinity if that is past, or does not apply. */
export function secondsForFirstMove({ quickMatch, firstMoveBy }: AnyGame, now = serverTime()): number {
  return (quickMatch && firstMoveBy && secondsUntil(firstMoveBy, now)) || Infinity;
}

/** The running timers, the soonest first. */
export function runningTimers({ timers }: Pick<AnyGame, 'timers'>): [name: string, until: string][] {
  return (Object.entries(timers) as [string, string][]).sort(([, a], [, b]) => Date.parse(a) - Date.parse(b));
}

export const URGENT_SECONDS = 10;

/** Whether a timer was so near its end, when the server sent the game, that the page must add no wait of its own. */
export function isTimerUrgent(game: AnyGame): boolean {
  return runningTimers(game).some(([, until]) => secondsUntil(until, Date.parse(game.now)) <= URGENT_SECONDS);
}

/** The part of a player's remaining time that the end of a round may stay on the screen. */
const SHARE_FOR_SCENE = 1 / 3;

/** How long the end of a round may keep the viewer from a move. Infinity if no clock or timer limits one. */
export function msForScene(game: Game, endedAt: string, now = serverTime()): number {
  // Against a short timer the share is counted from the round's end, so a window that opens later closes it at once.
  const from = isTimerUrgent(game) ? Date.parse(endedAt) : now;
  const { turn, bank } = timeLeft(game, from);
  const clocks = isYourTurn(game) ? [turn || bank, secondsForFirstMove(game, from)] : [];
  const timers = game.legalMoves.length > 0 ? runningTimers(game).map(([, until]) => secondsUntil(until, from)) : [];
  return Math.max(0, from - now + Math.min(...clocks, ...timers) * 1000 * SHARE_FOR_SCENE);
}
