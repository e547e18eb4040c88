// The engine has one path, for wide rules. Programs that were written for `Rules` alone rely on narrower types, such as
// a match whose rules have `turn`, or a reason that is never `lost`. So the package gives narrow types for narrow rules.
import { advance as wideAdvance, replay as wideReplay } from './advance.ts';
import type { Contract, MoveOf } from './contract.ts';
import { eventOf as wideEventOf, type GameEvent as WideEvent } from './event.ts';
import {
  playMove as widePlayMove,
  startMatch as wideStartMatch,
  type Match as WideMatch,
  type MatchSettings,
} from './match.ts';
import type { Outcome } from './outcome.ts';
import type { Entry, Position as WidePosition, Step as WideStep } from './position.ts';
import type { GameRecord as WideRecord } from './record.ts';
import type { Result, Rules, Seat } from './rules.ts';
import type { Setup as WideSetup } from './setup.ts';
import { verifyRecord as wideVerifyRecord, type Verdict as WideVerdict } from './verify.ts';

export type { WideEvent, WideMatch, WidePosition, WideRecord, WideSetup, WideStep, WideVerdict };

export type FindRules = (id: string, version?: number) => Rules | undefined;
export type GameEvent<C extends Contract = Contract> = WideEvent<C, Result['reason']>;
export type GameRecord<C extends Contract = Contract> = WideRecord<C, Result['reason']>;

export interface Setup<C extends Contract = Contract, State = unknown, Memory = unknown> extends WideSetup<
  C,
  State,
  Memory
> {
  readonly rules: Rules<C, State, Memory>;
}

export interface Position<State = unknown> extends WidePosition<State> {
  readonly result: Result | null;
}

export interface Step extends WideStep {
  readonly position: Position;
}

export interface Match<C extends Contract = Contract, State = unknown, Memory = unknown> {
  readonly setup: Setup<C, State, Memory>;
  readonly position: Position<State>;
}

export type Verdict =
  | { readonly verdict: 'verified'; readonly record: GameRecord; readonly match: Match }
  | Exclude<WideVerdict, { verdict: 'verified' }>;

/** A call takes the first signature that fits, while `Parameters` and `ReturnType` read the last. */
type Either<Narrow, Wide> = Narrow & Wide & Again<Narrow>;

/** The type parameter keeps TypeScript from dropping it as a twin of the first. */
type Again<Signature> = Signature extends (...given: infer Given) => infer Gives
  ? <Same extends Given>(...given: Same) => Gives
  : never;

/** The one step of the fold that is a game. */
export const advance = wideAdvance as Either<
  (setup: Setup, before: Position, entry: Entry) => Outcome<Step>,
  typeof wideAdvance
>;

/** Folds entries that were accepted once, and throws if one no longer is. */
export const replay = wideReplay as Either<
  (setup: Setup, from: Position, entries: readonly Entry[]) => Step[],
  typeof wideReplay
>;

/** A step as one seat, a spectator (null) or the Record of a finished game shows it. */
export const eventOf = wideEventOf as Either<
  (step: Step, viewer: Seat | null | 'record') => GameEvent,
  typeof wideEventOf
>;

/** Checks the commitment, then replays every event from the seed and compares it with what the Record says. */
export const verifyRecord = wideVerifyRecord as Either<
  (data: unknown, findRules: FindRules) => Verdict,
  typeof wideVerifyRecord
>;

/** Seats the players and starts play. Throws on settings that the game does not take. */
export const startMatch = wideStartMatch as Either<
  <C extends Contract, State, Memory>(
    rules: Rules<C, State, Memory>,
    settings: MatchSettings<C>,
  ) => Match<C, State, Memory>,
  typeof wideStartMatch
>;

/** Plays for the seat on turn. The match that is passed in stays as it was. */
export const playMove = widePlayMove as Either<
  <C extends Contract, State, Memory>(
    match: Match<C, State, Memory>,
    move: MoveOf<C>,
    at?: number,
  ) => Outcome<{ match: Match<C, State, Memory>; step: Step }>,
  typeof widePlayMove
>;
