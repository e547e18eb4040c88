// A game is a match with all that a server keeps around it. The engine is only ever given the match.
import { advance } from '../engine/advance.ts';
import { settle, type Match } from '../engine/match.ts';
import { matchAfter } from '../engine/openTable.ts';
import { unwrap } from '../engine/outcome.ts';
import { statusOf, type LifeEntry, type LifeEvent, type Position, type Status, type Step } from '../engine/position.ts';
import type { Seat } from '../engine/rules.ts';
import { banksAfter, idleSinceAfter, missesAfter, type Clocked } from './clock.ts';
import type { Job, Release } from './outbox.ts';
import type { GameRating } from './rating.ts';
import type { GameSettings } from './settings.ts';

export const VACATE_REASONS = ['left', 'declined', 'removed'] as const;

export interface Game extends Clocked {
  readonly id: string;
  readonly match: Match;
  /** The latest steps, which end at the match's position. Older ones are in the table's pages. */
  readonly history: History;
  readonly settings: GameSettings;
  readonly lobby: Lobby;
  /** Null unless the game is rated. */
  readonly rating: GameRating | null;
  readonly outbox: readonly Job[];
  /** Absent unless the project has `beforeSeat`. */
  readonly holds?: readonly Pick<Release, 'seatId' | 'playerId'>[];
  /** The `Idempotency-Key`s of its latest changes, the oldest first. */
  readonly requestKeys: readonly RequestKey[];
  /** The last version at which its bots were asked for a move out of turn. Absent if they never make one. */
  readonly botsAsked?: number;
  /** How many of its chat's messages are erased. When that rises, watchers read the chat again. */
  readonly erasedMessages?: number;
  /** It replays to another position than it was stored at, which only rules in development may do. */
  readonly isAltered?: boolean;
  /** It began in an earlier format. Only the store looks at this. */
  readonly isLegacy?: boolean;
}

export interface History {
  /** The position before the first step. */
  readonly from: Position;
  readonly steps: readonly Step[];
}

/** How the game came about, and who has come and gone before play. */
export interface Lobby {
  readonly createdAt: number;
  /** At an open table, ask `creatorOf` instead. */
  readonly creator: Seat;
  /** When it is abandoned if it still waits. */
  readonly waitUntil: number;
  /** Tells a repeat of the request that made the game from another request under the same key. */
  readonly requestHash: string | null;
  readonly rematchId: string | null;
  /** The latest last. */
  readonly vacated: readonly Vacated[];
  /** The players whom the creator has unseated. */
  readonly barred: readonly string[];
  /** Those who are not shown that rematch, because they have blocked the player who offered it. */
  readonly unoffered: readonly string[];
  /** Null unless it is a quick match. The rest are for quick matches too. */
  readonly queued: Queued | null;
  /** By seat: when a person who waits loses it. */
  readonly keptUntil: readonly number[];
  /** The tickets that have moved on from this game, and may not sit down in it. */
  readonly spentTickets: readonly number[];
  /** The seats of those who chose this game by its id, and so were not paired by the queue. */
  readonly walkIns: readonly Seat[];
}

/** Whom a quick match is for. Once it has started, only its `name` is kept. */
export interface Queued {
  /** Of its queue, unless that is the one with no name. */
  readonly name?: string;
  /** The size that was asked for, which `beforeCreate` may have changed. */
  readonly players: number;
  /** These two are those of the player who opened it: their rating in a rated queue, and when they began to wait. */
  readonly rating?: number;
  readonly since: number;
}

/** Somebody who gave up a seat before play, or lost it. Its event names only the seat. */
export interface Vacated {
  /** Absent for a bot. */
  readonly playerId?: string;
  readonly name: string;
  readonly how: (typeof VACATE_REASONS)[number];
}

export interface RequestKey {
  readonly hash: number;
  /** The version of the event that the request added. */
  readonly version: number;
}

export function gameStatus({ match }: Game): Status {
  return statusOf(match.position);
}

export function hasStarted({ match }: Game): boolean {
  return match.position.state !== null;
}

/** Whether it is the change from `before` to `game` that ends it. */
export function hasJustEnded(before: Game, game: Game): boolean {
  return gameStatus(game) === 'finished' && gameStatus(before) !== 'finished';
}

/** The history always holds the end, since only a few offers of a rematch can follow it. */
export function endedAt({ history }: Game): number | undefined {
  return history.steps.find(({ position }) => position.result)?.entry.at;
}

/** Abandoned while it waited. */
export function wasCalledOff(game: Game): boolean {
  return gameStatus(game) === 'finished' && !hasStarted(game);
}

export function stepsAfter({ history }: Game, version: number): Step[] {
  return history.steps.filter(({ position }) => position.version > version);
}

export function withStep(game: Game, step: Step): Game {
  const { match, history } = game;
  return {
    ...game,
    match: matchAfter(match, step),
    history: { from: history.from, steps: [...history.steps, step] },
    banks: banksAfter(game, step),
    misses: missesAfter(game, step),
    idleSince: idleSinceAfter(game, step),
  };
}

/** Throws if the event cannot happen now: callers check first, so that they can say why. */
export function withEvent(game: Game, type: LifeEvent, seat: Seat | null, at: number): Game {
  return withEntry(game, { type, seat, at });
}

export function withEntry(game: Game, entry: LifeEntry): Game {
  return withStep(game, unwrap(advance(game.match.setup, game.match.position, entry)));
}

/** Adds all that follows at once: seats that are freed, a table's close, and timers of 0 seconds. */
export function settled(game: Game, now: number): Game {
  return settle(game.match, now).steps.reduce(withStep, game);
}
