// Each person's time: the clock that runs while they are awaited, their bank, and the turns that they have missed.
import { MAX_SECONDS } from '../engine/contract.ts';
import { botPlaying, decisionOf, peopleAwaited } from '../engine/decisions.ts';
import type { Decision, Match, Step } from '../engine/position.ts';
import type { Seat } from '../engine/rules.ts';
import { hasClock, type TimeSettings } from './settings.ts';

export const DAY_MS = 86_400_000;
export const IDLE_MS = 30 * DAY_MS;

/** The part of a game that clocks need. Outages bear on it, so it is stored and does not follow from the entries. */
export interface Clocked {
  readonly match: Match;
  readonly settings: TimeSettings;
  /** When the clocks and timers started again after an outage. It adds no event. */
  readonly clockRestartedAt?: number;
  /** By seat, in milliseconds. A running clock has not been charged yet. Absent while all are full. */
  readonly banks?: readonly number[];
  /** By seat: how many turns in a row the clock has played. */
  readonly misses?: readonly number[];
  /** When a person last acted, if timers or bots have kept the game going since. */
  readonly idleSince?: number;
  /** Set while something is being done late: when it fell due. No bank pays for the time since. */
  readonly fellDueAt?: number;
}

export interface Countdown {
  readonly startedAt: number;
  readonly deadline: number;
}

/** The time that one person has for a decision. */
export interface Clock extends Countdown {
  readonly seat: Seat;
}

export function countdown({ clockRestartedAt = 0 }: Clocked, since: number, allowedMs: number): Countdown {
  const startedAt = Math.max(since, clockRestartedAt);
  return { startedAt, deadline: startedAt + allowedMs };
}

export function clockOf(game: Clocked, { seat, since }: Pick<Decision, 'seat' | 'since'>, allowedMs: number): Clock {
  return Object.assign(countdown(game, since, allowedMs), { seat });
}

/** The clocks that the players chose: one for each person who is awaited. */
export function turnClocksOf(game: Clocked): Clock[] {
  if (!hasClock(game.settings)) return [];
  const banks = banksOf(game);
  return peopleAwaited(game.match).map((each) => clockOf(game, each, turnMs(game) + (banks?.[each.seat] ?? 0)));
}

/** Null in a game that has no banks. */
export function banksOf({ match, settings: { bankSeconds }, banks }: Clocked): readonly number[] | null {
  return bankSeconds === null ? null : (banks ?? match.setup.seats.map(() => bankSeconds * 1000));
}

/** Whether a step stops or restarts the clock that ran for that seat. */
export function endsClock({ position, newTurn }: Step, seat: Seat): boolean {
  return Boolean(newTurn) || !decisionOf(position, seat) || position.out.includes(seat);
}

/** A step charges the bank of each clock that it ends, and adds the increment. An undo adds none, or it could be farmed. */
export function banksAfter(game: Clocked, step: Step): Clocked['banks'] {
  if (game.settings.bankSeconds === null) return undefined;
  const { fellDueAt = step.entry.at } = game;
  const incrementMs = step.entry.type === 'undo' ? 0 : game.settings.incrementSeconds * 1000;
  let { banks } = game;
  if (isNewHolder(step)) banks = banks?.with(step.entry.seat as Seat, game.settings.bankSeconds * 1000);
  for (const { seat, startedAt } of turnClocksOf(game).filter((clock) => endsClock(step, clock.seat))) {
    const before = banks ?? (banksOf(game) as number[]);
    const usedMs = Math.max(0, fellDueAt - startedAt - turnMs(game));
    const leftMs = Math.max(0, (before[seat] as number) - usedMs);
    banks = before.with(seat, Math.min(leftMs + incrementMs, MAX_SECONDS * 1000));
  }
  return banks;
}

/** Only timers can keep a game going with nobody there. Any other game has been idle since its last event. */
export function idleSinceAfter({ match, idleSince }: Clocked, { entry }: Step): number | undefined {
  if (!match.setup.rules.timers) return undefined;
  const isByItself = entry.type === 'timer' || (entry.type === 'move' && botPlaying(match, entry.seat));
  return isByItself ? (idleSince ?? match.position.at) : undefined;
}

/** A move of the player's own starts their count again, and a newcomer has none. */
export function missesAfter({ misses }: Clocked, step: Step): Clocked['misses'] {
  const { entry } = step;
  const startsAgain = (entry.type === 'move' && !entry.timedOut) || isNewHolder(step);
  return startsAgain && misses?.[entry.seat as Seat] ? misses.with(entry.seat as Seat, 0) : misses;
}

function isNewHolder({ entry, position }: Step): boolean {
  return entry.type === 'join' && position.holders !== undefined;
}

function turnMs({ settings }: Clocked): number {
  return (settings.turnSeconds ?? 0) * 1000;
}
