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
  /** The next state. */
  readonly state: State;
  /**
   * The event's fields that everyone sees.
   *
   * With `secrets`, they must tell this move from the other legal ones, or a Record could not be replayed.
   */
  readonly facts?: FactsOf<C>;
  /** Fields that only the mover sees. */
  readonly secrets?: Partial<FactsOf<C>>;
  /** `{ [seat]: fields }`, each for that seat alone. */
  readonly secretsFor?: { readonly [seat: Seat]: Partial<FactsOf<C>> };
  /**
   * The move to store, if it came in another form, such as with its cards in another order.
   *
   * Give it as `legalMoves` lists it. It must fit the schema in `takes`, or the Record will not verify.
   */
  readonly move?: MoveOf<C>;
  /** Restarts the clock of every awaited seat, and refuses moves that were already on their way. */
  readonly newTurn?: boolean;
}

export interface TimerPlan {
  /** From 0 to 14 days, read when the timer starts. At 0 it fires before anyone can move, up to 100 times in a row. */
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
  /** All that a frontend may know. */
  readonly contract: C;
  /** 1 unless it is given. */
  readonly version?: number;
  /**
   * The first state. `seats` has each seat's options.
   *
   * An open table starts empty, and gets the default options for each seat.
   */
  start(players: number, options: OptionsOf<C>, random: Random, seats: BySeat<C>): State;
  /**
   * Exactly the moves that `play` accepts from that seat, with every argument filled in.
   *
   * With `awaiting`, or while `turn` gives null, it is asked of every seat that is not out. Of an open move, one form
   * is enough.
   */
  legalMoves(state: State, seat: Seat): MoveOf<C>[];
  /**
   * Gives `accept({ state })`, or `refuse(why)` with a sentence for the player.
   *
   * It must refuse what is not legal: the engine does not look the move up in `legalMoves`. A seat that is not awaited
   * gets here only with the name of a move that is listed for it.
   *
   * The arguments are as the contract's schemas give them, with defaults filled in. A replay gets the stored move, and
   * does not parse it again.
   */
  play(state: State, move: MoveOf<C>, random: Random, seat: Seat): Outcome<Played<C, State>>;
  /**
   * Null while the game goes on. Then `{ winners, ranks?, reason? }`, or `{ winner, reason }` for one winner or none.
   */
  result(state: State): Result | Ending | null;
  /**
   * What a seat, or a spectator (null), may see.
   *
   * `legalMoves` is that viewer's own list.
   */
  view(state: State, viewer: Seat | null, legalMoves: readonly MoveOf<C>[]): ViewOf<C>;
  /** A number for each seat, which everyone sees. */
  scores?(state: State): number[];
  /**
   * A team number for each seat.
   *
   * Give all the same for a co-operative game.
   */
  teams?(players: number, options: OptionsOf<C>, seats: BySeat<C>): readonly number[];
  /** The seats that the rules have knocked out, the earliest first. */
  eliminated?(state: State): readonly Seat[];
  /**
   * The state without a player who left. `why` is `resigned` or `timeout`, or at an open table also `left` or
   * `removed`.
   *
   * The seat need not be on turn. Without `remove`, a bot plays that seat to the end.
   */
  remove?(state: State, seat: Seat, random: Random, why: Why): State;
  /**
   * Seats a newcomer at an open table with `accept({ state })`, or refuses them.
   *
   * It must clear what `view` and `memory` hold for the seat. The creator and any bots come in through it too, before a
   * timer can fire.
   */
  admit?(state: State, seat: Seat, seatOptions: SeatOptionsOf<C>, random: Random): Outcome<{ readonly state: State }>;
  /**
   * The seats of an open table that nobody holds.
   *
   * Whoever is still in one leaves with their score, before any timer of 0 seconds fires.
   */
  vacant?(state: State): readonly Seat[];
  /**
   * The timers that run, as `{ [name]: { seconds, key? } }`.
   *
   * Everyone sees them, so they must not depend on what is hidden. A name whose value is false or null does not run.
   *
   * Whatever is due is stored before a move is judged, the earliest first. In a tie, timers go first in the contract's
   * order, then clocks, then bots.
   */
  timers?(state: State): { readonly [Name in TimerName<C>]?: TimerPlan | null | false };
  /** Gives `{ state, facts?, secretsFor?, newTurn? }` when a timer fires, with no `accept` around it. */
  onTimer?(state: State, name: TimerName<C>, random: Random): Fired<C, State>;
  /**
   * The legal move to play when that seat's clock runs out, or null to put it out.
   *
   * If the seat is still awaited, default moves go on until its turn is over, and count as one miss. After 100 of them
   * the seat is out. They do not count as a player's first move.
   */
  defaultMove?(state: State, seat: Seat): MoveOf<C> | null;
  /**
   * What that seat knows beyond its view, for bots.
   *
   * It is all that a bot remembers of the game.
   */
  memory?(state: State, seat: Seat): Memory;
  /**
   * `{ pack, unpack }`, for a smaller stored form of the state.
   *
   * Each move writes the state, and a write is billed by the KB.
   */
  readonly storage?: { pack(state: State): unknown; unpack(packed: unknown): State };
}

interface OneAtATime<C extends Contract, State> {
  /**
   * The seat to move. It may be null while a timer runs, or at an open table.
   *
   * Any seat that has a legal move may then make it.
   */
  turn(state: State): Seat | ('timers' extends keyof C ? null : never);
  readonly awaiting?: undefined;
}

interface OneAtAnOpenTable<C extends Contract, State> extends Required<Pick<BaseRules<C, State, unknown>, 'admit'>> {
  /** It may be null while the table waits for players. */
  turn(state: State): Seat | null;
  readonly awaiting?: undefined;
}

interface ManyAtOnce<State> {
  /**
   * In place of `turn`, all the seats that the game waits for.
   *
   * It may be empty only while a timer runs, or at an open table. Any other seat that has a legal move may make it out
   * of turn.
   *
   * A seat's clock starts when it becomes awaited, and runs on through its own moves. Every clock starts again on
   * `newTurn`, and on `remove` unless the table is open.
   */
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
