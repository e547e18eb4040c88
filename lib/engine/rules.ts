import type {
  CompleteContract,
  Contract,
  FactsOf,
  MoveOf,
  OptionsOf,
  SeatOptionsOf,
  TimerFactsOf,
  TimerName,
  ViewOf,
} from './contract.ts';
import type { Outcome } from './outcome.ts';
import type { Random } from './random.ts';

/** A place at the table, from 0. */
export type Seat = number;

export const REASONS = [
  'won',
  'stalemate',
  'resigned',
  'timeout',
  'abandoned',
  'move-limit',
  'lost',
  'closed',
] as const;
export type Reason = (typeof REASONS)[number];

/** Why a player gives up their seat. Only an open table has the last two. */
export const WHYS = ['resigned', 'timeout', 'left', 'removed'] as const;
export type Why = (typeof WHYS)[number];

/** How a game ended. `winner` is the sole winner, and null if there are several or none. */
export interface Result {
  readonly winner: Seat | null;
  readonly reason: Reason;
}

/** What rules say of a game that has any number of winners, or an order of finishing. */
export interface Ending {
  readonly winners: readonly Seat[];
  /** One for each seat. They count from 1 and may tie, as 1, 1, 3. */
  readonly ranks?: readonly number[];
  /** `won` unless given, or `stalemate` with no winners. `lost` is for players who lose together. */
  readonly reason?: Reason;
}

/** `facts` may be left out if some move of the game has no field that it must show. */
export type Played<C extends Contract, State> = MoveResult<C, State> &
  (Record<never, never> extends FactsOf<C> ? unknown : { readonly facts: FactsOf<C> });

interface MoveResult<C extends Contract, State> {
  readonly state: State;
  /** The event's fields that everyone sees. With `secrets`, they must tell this move from the other legal ones. */
  readonly facts?: FactsOf<C>;
  /** The event's fields that only the mover sees, until the Record. */
  readonly secrets?: Partial<FactsOf<C>>;
  /** More fields of the event, each for one seat alone until the Record. */
  readonly secretsFor?: { readonly [seat: Seat]: Partial<FactsOf<C>> };
  /** The move as `legalMoves` lists it, if it came with arguments left out or in another order. */
  readonly move?: MoveOf<C>;
  /** Restarts the clock even if the same seat moves next. */
  readonly newTurn?: boolean;
}

export interface TimerPlan {
  /** From 0 to 14 days, read when the timer starts. At 0 it fires before anyone can move. */
  readonly seconds: number;
  /** Plain data. The timer starts again when this changes. */
  readonly key?: unknown;
}

/** What follows from a timer. The fields are those of a move. */
export interface Fired<C extends Contract, State> {
  readonly state: State;
  readonly facts?: TimerFactsOf<C>;
  readonly secretsFor?: { readonly [seat: Seat]: Partial<TimerFactsOf<C>> };
  readonly newTurn?: boolean;
}

/**
 * All that the engine asks of a game. Every function is pure and leaves its arguments unchanged. `State` is plain data
 * and is stored, so a change to its shape, or to what a move does, needs a new `version`.
 */
export type Rules<C extends Contract = Contract, State = unknown, Memory = unknown> = BaseRules<C, State, Memory> &
  (OneAtATime<C, State> | ManyAtOnce<State> | OneAtAnOpenTable<C, State>);

/** `void` lets the caller of a game that has no seat options leave them out. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type
type BySeat<C extends Contract> = readonly SeatOptionsOf<C>[] | (C extends { seatOptions: object } ? never : void);

interface BaseRules<C extends Contract, State, Memory> {
  readonly contract: C;
  /** 1 unless it is given. */
  readonly version?: number;
  /** `seats` has each seat's options. An open table starts empty, and gets their defaults. */
  start(players: number, options: OptionsOf<C>, random: Random, seats: BySeat<C>): State;
  /** With `awaiting` it is asked of every seat that is not out. Of an open move, one form is enough. */
  legalMoves(state: State, seat: Seat): MoveOf<C>[];
  /** The move's arguments are as the contract's schemas give them, with defaults filled in. */
  play(state: State, move: MoveOf<C>, random: Random, seat: Seat): Outcome<Played<C, State>>;
  result(state: State): Result | Ending | null;
  /** Names what a seat, or a spectator, may see. `legalMoves` is that viewer's own list. */
  view(state: State, viewer: Seat | null, legalMoves: readonly MoveOf<C>[]): ViewOf<C>;
  scores?(state: State): number[];
  /** A team number for each seat. */
  teams?(players: number, options: OptionsOf<C>, seats: BySeat<C>): readonly number[];
  /** The seats that the rules have knocked out, in that order. */
  eliminated?(state: State): readonly Seat[];
  /** Takes out a seat that left while others play on. Without it, a bot plays that seat to the end. */
  remove?(state: State, seat: Seat, random: Random, why: Why): State;
  /** With `remove` and `vacant`, it makes an open table. It must clear what `view` and `memory` hold for the seat. */
  admit?(state: State, seat: Seat, seatOptions: SeatOptionsOf<C>, random: Random): Outcome<{ readonly state: State }>;
  /** The seats of an open table that nobody holds, by the rules. Whoever is still in one leaves with their score. */
  vacant?(state: State): readonly Seat[];
  /** The timers that run in this state. Everyone sees them, so they must not depend on what is hidden. */
  timers?(state: State): { readonly [Name in TimerName<C>]?: TimerPlan | null | false };
  onTimer?(state: State, name: TimerName<C>, random: Random): Fired<C, State>;
  /** What is played for a seat whose clock has run out. Null puts the seat out. */
  defaultMove?(state: State, seat: Seat): MoveOf<C> | null;
  /** What that seat knows beyond its view, having watched the whole game. It is all that a bot remembers. */
  memory?(state: State, seat: Seat): Memory;
  /** A smaller stored form of the state, for a game whose state would push a write past 1 KB. */
  readonly storage?: { pack(state: State): unknown; unpack(packed: unknown): State };
}

interface OneAtATime<C extends Contract, State> {
  /** While a timer runs it may be null. Any seat that has a legal move may then make it. */
  turn(state: State): Seat | ('timers' extends keyof C ? null : never);
  readonly awaiting?: undefined;
}

interface OneAtAnOpenTable<C extends Contract, State> extends Required<Pick<BaseRules<C, State, unknown>, 'admit'>> {
  /** It may be null while the table waits for players. */
  turn(state: State): Seat | null;
  readonly awaiting?: undefined;
}

interface ManyAtOnce<State> {
  /** The seats that the game waits for: none only while a timer runs, or at an open table. Any other seat that has a legal move may make it out of turn. */
  awaiting(state: State): readonly Seat[];
  readonly turn?: undefined;
}

/** Rules with their defaults filled in, which is how a game in play holds them. */
export type CompleteRules<C extends Contract = Contract, State = unknown, Memory = unknown> = Rules<
  C,
  State,
  Memory
> & {
  readonly version: number;
  readonly contract: CompleteContract;
};

/** Gives a game's current rules, or the version that is asked for. */
export type FindRules<Found extends Rules = Rules> = (id: string, version?: number) => Found | undefined;
