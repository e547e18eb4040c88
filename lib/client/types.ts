import type { InferInput, ObjectSchema } from 'valibot';
import type { newGameFields } from '../api/requests.ts';
import type { Contract, MoveOf, OptionsOf, SeatOptionsOf, ViewOf } from '../engine/contract.ts';
import type { GameEvent as EventOf } from '../engine/event.ts';
import type { Status } from '../engine/position.ts';
import type { GameRecord as RecordOf } from '../engine/record.ts';
import type { Level } from '../engine/setup.ts';
import type { games } from '../rules/games.ts';
import type * as answers from '../service/answers.ts';

export type { Health, RulesList, Session } from '../api/answers.ts';
export type {
  Analysis,
  ChatMessage,
  Leaderboard,
  Link,
  Opponent,
  Player,
  PlayerProfile,
  ReportReason,
  SentReport,
} from '../service/answers.ts';
export type { Level, Status };

/** Stands for the config of a stage that has the built-in games. */
export interface BuiltInGames {
  readonly games: readonly { readonly rules: (typeof games)[number] }[];
}

type RulesIn<P> = P extends { games: readonly { rules: infer Listed }[] } ? Listed : P;
type ContractIn<P> = Extract<RulesIn<P>, { contract: Contract }>['contract'];
type Contracts<P> = { [C in ContractIn<P> as C['id']]: C } extends infer ById extends Record<string, Contract>
  ? ById
  : never;

/** Here and below, `P` names the games: `typeof config` for a project's, or the type of one game's rules. */
export type RulesId<P = BuiltInGames> = keyof Contracts<P> & string;

// Each is a union with one member per game, so that checking `rules` narrows the rest.
export type Game<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: answers.GameAnswer<Contracts<P>[Id]>;
}[R];
export type Summary<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: answers.GameSummary<Contracts<P>[Id]>;
}[R];
export type GameRecord<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: RecordOf<Contracts<P>[Id]>;
}[R];
export type GameEvent<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: EventOf<Contracts<P>[Id]>;
}[R];
export type Move<R extends RulesId<P> = RulesId, P = BuiltInGames> = { [Id in R]: MoveOf<Contracts<P>[Id]> }[R];
export type View<R extends RulesId<P> = RulesId, P = BuiltInGames> = { [Id in R]: ViewOf<Contracts<P>[Id]> }[R];
export type Hint<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: answers.Hint<Contracts<P>[Id]>;
}[R];
export type GameList<R extends RulesId<P> = RulesId, P = BuiltInGames> = answers.GameList<Summary<R, P>>;

/** What a player brings to a seat. Each has a default. */
export type SeatOptions<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: SomeOf<SeatOptionsOf<Contracts<P>[Id]>>;
}[R];

export type NewGame<R extends RulesId<P> = RulesId, P = BuiltInGames> = {
  [Id in R]: InferInput<ObjectSchema<typeof newGameFields, undefined>> & {
    rules: Id;
    /** The number of seats. */
    players?: number;
    options?: SomeOf<OptionsOf<Contracts<P>[Id]>>;
    /** The creator's seat. */
    seat?: number;
    seatOptions?: SeatOptions<Id, P>;
    /** These take the last seats. */
    bots?: readonly Level[];
  };
}[R];

/** The type `{}` would take any field, so a game with no options needs another. */
type SomeOf<Options> = keyof Options extends never ? Record<string, never> : Partial<Options>;

export interface ListQuery<Listed extends Status = Status> {
  status?: Listed | readonly Listed[];
  limit?: number;
  /** From the page before. */
  cursor?: string | null;
}
