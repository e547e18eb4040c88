// Work that must follow a change is stored with the game, in the same write, so that no crash can lose it.
import type { Seat } from '../engine/rules.ts';

/** Each is stored as its place in its list, so these two may only grow at the end. */
export const RECIPIENTS = ['onEvent', 'webhook', 'lists', 'ratings', 'mailbox', 'opponents'] as const;
export const NOTICE_TYPES = [
  'game.invited',
  'game.started',
  'game.turn',
  'game.finished',
  'game.declined',
  'seat.released',
  'player.banned',
  'player.erased',
  'player.reported',
] as const;

/** Those outside who can be told of games. */
export type Listener = 'onEvent' | 'webhook';

/** What became of a seat that `beforeSeat` was asked for. */
export interface Release {
  readonly seatId: string;
  readonly playerId: string;
  readonly played: boolean;
  readonly score: number | null;
  readonly rank: number | null;
}

/** A notice for one listener, a release to move to its mailbox, or an update of lists, ratings or recent opponents. */
export interface Job {
  readonly to: (typeof RECIPIENTS)[number];
  readonly type: (typeof NOTICE_TYPES)[number];
  readonly seat: Seat | null;
  /** Whom an invitation is for. Its seat may be freed or renumbered before the notice goes. */
  readonly playerId?: string;
  /** The version and the time of the event that caused it. */
  readonly version: number;
  readonly at: number;
  /** Null until a try has failed. */
  readonly retryAt: number | null;
  /** Queued by an operator's command, which cannot know whether the stage wants it. */
  readonly isTentative?: boolean;
  readonly release?: Release;
}

export function isDue({ retryAt }: Pick<Job, 'retryAt'>, now: number): boolean {
  return retryAt === null || retryAt <= now;
}

export function isForListener<J extends Pick<Job, 'to'>>(job: J): job is J & { to: Listener } {
  return job.to === 'onEvent' || job.to === 'webhook';
}
