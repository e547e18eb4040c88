import type { Move } from './contract.ts';
import type { Result, Seat } from './rules.ts';

export const STATUSES = ['waiting', 'active', 'finished'] as const;
export type Status = (typeof STATUSES)[number];

/** What can happen in any game. Stored games name these by their place here, so add new ones at the end. */
export const LIFE_EVENTS = ['join', 'leave', 'start', 'resign', 'timeout', 'abandon', 'rematch'] as const;
export type LifeEvent = (typeof LIFE_EVENTS)[number];

/** What someone did, and when. Dice and cards are not in it: they follow from the seed. */
export type Entry =
  | { readonly type: LifeEvent; readonly seat: Seat | null; readonly at: number }
  | { readonly type: 'move'; readonly seat: Seat; readonly at: number; readonly move: Move };

/** Where a game stands after some number of entries. */
export interface Position<State = unknown> {
  /** The number of entries so far. */
  readonly version: number;
  /** The time of the last of them. */
  readonly at: number;
  /** The rules' own state; null until play starts. */
  readonly state: State | null;
  /** How many bytes of the random stream have been used. */
  readonly drawn: number;
  readonly turn: Seat | null;
  readonly turnSince: number;
  readonly out: readonly Seat[];
  /** The seats that have made a move. */
  readonly moved: readonly Seat[];
  readonly result: Result | null;
}

/** One entry, with all that followed from it. */
export interface Step {
  readonly entry: Entry;
  readonly position: Position;
  readonly facts?: object;
  readonly secrets?: object;
}

export function firstPosition(at: number): Position {
  return { version: 0, at, state: null, drawn: 0, turn: null, turnSince: at, out: [], moved: [], result: null };
}

export function statusOf({ state, result }: Position): Status {
  if (result) return 'finished';
  return state === null ? 'waiting' : 'active';
}
