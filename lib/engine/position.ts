import type { Contract, Move } from './contract.ts';
import type { Played, Reason, Result, Seat, Why } from './rules.ts';
import type { Occupant, Setup } from './setup.ts';

export const STATUSES = ['waiting', 'active', 'finished'] as const;
export type Status = (typeof STATUSES)[number];

/** What can happen in any game. Stored games name these by their place here, so add new ones at the end. */
export const LIFE_EVENTS = ['join', 'leave', 'start', 'resign', 'timeout', 'abandon', 'rematch'] as const;
export type LifeEvent = (typeof LIFE_EVENTS)[number];

export interface LifeEntry {
  readonly type: LifeEvent;
  readonly seat: Seat | null;
  readonly at: number;
  /** All who ran out of time together, lowest first, if there were several. `seat` is the first of them. */
  readonly seats?: readonly Seat[];
  /** Who joins an open table. */
  readonly occupant?: Occupant;
  /** Of a resignation at an open table. */
  readonly why?: Why;
}

export interface MoveEntry {
  readonly type: 'move';
  readonly seat: Seat;
  readonly at: number;
  readonly move: Move;
  /** It is the rules' default move, played because the seat's clock ran out. */
  readonly timedOut?: true;
}

export interface TimerEntry {
  readonly type: 'timer';
  readonly seat: null;
  readonly at: number;
  readonly name: string;
}

/** Not a life event, since a game with no undoable move may have a move of this name. */
export interface UndoEntry {
  readonly type: 'undo';
  readonly seat: Seat;
  readonly at: number;
}

/** What someone did, and when. Dice and cards are not in it: they follow from the seed. */
export type Entry = LifeEntry | MoveEntry | TimerEntry | UndoEntry;

/** The game's wait for one seat. */
export interface Decision {
  readonly seat: Seat;
  /** The version at which it opened. The seat may move on any version since. */
  readonly version: number;
  /** When its clock started. */
  readonly since: number;
}

export interface Timer {
  readonly name: string;
  /** The rules' key, as JSON. */
  readonly key: string;
  readonly since: number;
  readonly ms: number;
}

/** Whoever has a seat at an open table. */
export interface Holder {
  /** The version of their `join`. */
  readonly since: number;
  /** Absent for a bot. */
  readonly playerId?: string;
}

/** A seat's latest moves, which it may take back one by one. */
export interface Undoable {
  readonly seat: Seat;
  /** The state before the first of them. */
  readonly state: unknown;
  /** Each with the timers that ran before it, so that an undo gains no time. */
  readonly moves: readonly { readonly move: Move; readonly timers?: readonly Timer[] }[];
}

/** Where a game stands after some number of entries. `advance` copies each field by name, so tell it of a new one. */
export interface Position<State = unknown> {
  /** The number of entries so far. */
  readonly version: number;
  /** The time of the last of them. */
  readonly at: number;
  /** The rules' own state. A server's game has null until play starts, and there `State` is unknown. */
  readonly state: State;
  /** How many bytes of the random stream have been used. */
  readonly drawn: number;
  /** The seat that has been awaited the longest. In play it is null only while a timer runs, or at an open table. */
  readonly turn: Seat | null;
  /** When the oldest clock started. */
  readonly turnSince: number;
  /** The seats that resigned or ran out of time, in that order. */
  readonly out: readonly Seat[];
  /** The seats that have made a move. */
  readonly moved: readonly Seat[];
  readonly result: Result | null;
  /** Only under rules with `awaiting`, and at an open table. */
  readonly decisions?: readonly Decision[];
  /** Those of `out` who went at the same moment as the seat before them. */
  readonly outTogether?: readonly Seat[];
  /** Those that run, in the contract's order. Absent if none does. */
  readonly timers?: readonly Timer[];
  readonly undoable?: Undoable;
  /** Only at an open table: by seat, with null for an empty one. */
  readonly holders?: readonly (Holder | null)[];
  /** Why an open table is about to end. Everyone leaves first. */
  readonly closing?: Reason;
}

/** A game at one moment, with no server around it. */
export interface Match<C extends Contract = Contract, State = unknown, Memory = unknown> {
  readonly setup: Setup<C, State, Memory>;
  readonly position: Position<State>;
}

/** One entry, with all that followed from it. */
export interface Step {
  readonly entry: Entry;
  readonly position: Position;
  readonly facts?: object;
  readonly secrets?: object;
  readonly secretsFor?: Played<Contract, unknown>['secretsFor'];
  readonly newTurn?: boolean;
}

export function firstPosition(at: number): Position {
  return { version: 0, at, state: null, drawn: 0, turn: null, turnSince: at, out: [], moved: [], result: null };
}

/** The name of its move or timer, or else its own type. */
export function eventTypeOf(entry: Entry): string {
  if (entry.type === 'timer') return entry.name;
  return entry.type === 'move' ? entry.move.move : entry.type;
}

export function seatsIn({ seat, seats }: Pick<LifeEntry, 'seat' | 'seats'>): readonly Seat[] {
  return seats ?? (seat === null ? [] : [seat]);
}

/** One entry for all the seats that ran out of time together. */
export function timeoutOf(overdue: readonly Seat[], at: number): LifeEntry {
  const seats = overdue.toSorted((a, b) => a - b);
  return { type: 'timeout', seat: seats[0] ?? null, at, ...(seats.length > 1 && { seats }) };
}

export function statusOf({ state, result }: Position): Status {
  if (result) return 'finished';
  return state === null ? 'waiting' : 'active';
}
