// What a studio's own code is given, and may give back. The config imports this file, so it loads nothing.
import type { Config as EngineConfig } from '../../engine/catalogue.ts';
import type { Contract, GivenSettings, OptionsOf, SeatOptionsOf } from '../../engine/contract.ts';
import type { GameRecord } from '../../engine/record.ts';
import type { Rules } from '../../engine/rules.ts';
import type { Level } from '../../engine/setup.ts';
import type { GameSettings, Visibility } from '../../game/settings.ts';
import type { ChatMessage, GameAnswer, GameSummary, Notice, Player, Report } from '../answers.ts';

/** The config and the functions are bundled apart, so each has its own copy of the class. */
const REFUSAL = Symbol.for('parlour.refusal');

/**
 * Thrown by a hook or a route, it answers 403 `not-allowed` with these words.
 *
 * @example
 * throw new Refusal('You have too few coins.');
 */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly [REFUSAL] = true;
}

export function isStudioRefusal(thrown: unknown): thrown is Refusal {
  return REFUSAL in Object(thrown);
}

/** A game that is about to be made. `beforeCreate` may change all but `rules`, `bots`, `invite`, `kind` and `queue`. */
export type NewGameSettings<C extends Contract = Contract> = C extends unknown
  ? Omit<GameSettings, 'metadata'> & {
      readonly rules: C['id'];
      readonly kind: 'new' | 'rematch' | 'quickMatch';
      /** The name of a quick match's queue, or null. */
      readonly queue: string | null;
      /** Only a `new` game's may change. */
      readonly players: number;
      readonly options: OptionsOf<C>;
      readonly rated: boolean;
      readonly bots: readonly Level[];
      readonly invite: readonly string[];
      readonly metadata: unknown;
    }
  : never;

export type SeatHookInput<C extends Contract = Contract> = C extends unknown
  ? { seatId: string; player: Player; game: GameSummary<C>; seatOptions: SeatOptionsOf<C> }
  : never;

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- A hook that changes nothing need not return.
type Changed<T> = T | void | Promise<T | void>;

/**
 * Each has three seconds, and its `server` takes no calls once it is over. It may throw a `Refusal`. Any other throw, or
 * returning `false` or a value that is not valid, answers 503 and the request changes nothing.
 */
export interface Hooks<C extends Contract = Contract> {
  /**
   * Gets `{player, settings}` for a new game, a rematch, or a quick match that the player opens. It may return the
   * settings to change.
   *
   * `settings.kind` says which of those it is.
   */
  beforeCreate?(
    input: { player: Player; settings: NewGameSettings<C> },
    server: Server,
  ): Changed<Partial<NewGameSettings<C>>>;
  /**
   * Gets `{seatId, player, game, seatOptions}` whenever a person sits down, the creator too.
   *
   * It runs before the rules' `admit`, and may be called again with the same `seatId`. Each `seatId` gets a
   * `seat.released` notice in the end: at once, or within two minutes if a request failed or may still be in this hook.
   * A `seatId` that was released never comes again. The notice goes to the listeners that the stage has then, so keep
   * `onEvent` while any seat is staked.
   *
   * Quick match may try several tables, and asks with one `seatId` for all that have the same size, options, settings
   * and `metadata`. So let a price depend on those and on `seatOptions`, and not on the game's id.
   *
   * With this hook, the host of an open table cannot remove a player who has a stake, and quick match skips a player's
   * own table unless it has the game's default options and clock.
   */
  beforeSeat?(input: SeatHookInput<C>, server: Server): unknown;
  /** Gets `{player, game, text}`, and may return another text. */
  beforeChat?(input: { player: Player; game: GameSummary<C>; text: string }, server: Server): Changed<string>;
  /**
   * Gets `{player, name}` for a guest, and may return another name. `player` is null at sign-up.
   *
   * Names from a sign-in provider or from `issueToken` do not pass through it.
   */
  beforeName?(input: { player: Player | null; name: string }, server: Server): Changed<string>;
}

export type ContractOf<R> = R extends { contract: infer C extends Contract } ? C : never;

/** What `defineConfig` gives: the engine's config, with the types of the code that the engine only carries. */
export interface Config<R = Rules, Routes = EngineConfig['routes']> extends EngineConfig<R, Routes> {
  onEvent?(notice: Notice, server: Server): unknown;
  readonly hooks?: Readonly<Hooks<ContractOf<R>>>;
}

export const HOOK_NAMES = ['beforeCreate', 'beforeSeat', 'beforeChat', 'beforeName'] as const;
export type HookName = (typeof HOOK_NAMES)[number];

export interface StudioGame extends GivenSettings {
  /** The game's id in the config. */
  readonly rules: string;
  /** Players' ids, or `{playerId, seatOptions}`, from seat 0. It may be empty at an open table. */
  readonly seats: readonly (string | { readonly playerId: string; readonly seatOptions?: object })[];
  /**
   * As many as `seats` and `bots` list, unless given. Any other seats are open.
   *
   * An open table has its most unless given.
   */
  readonly players?: number;
  readonly options?: object;
  readonly bots?: readonly Level[];
  readonly visibility?: Visibility;
  readonly hints?: boolean;
  readonly rated?: boolean;
  readonly allowBots?: boolean;
  /** Up to 512 bytes of JSON, which everyone who sees the game sees. */
  readonly metadata?: unknown;
  /** The same key gives the same game, for as long as that is kept. */
  readonly key?: string;
}

/** JSON values of up to 64 KB. `owner` is a player's id, or null for the stage. */
export interface Storage {
  /** Gives the value, or undefined. A key has 1 to 200 characters. */
  get<T = unknown>(owner: string | null, key: string): Promise<T | undefined>;
  /**
   * Stores what `change` makes of the value, exactly once, and gives that.
   *
   * It must be pure: a race calls it again. For a player who has been deleted, it succeeds and stores nothing.
   */
  update<T>(owner: string | null, key: string, change: (value: T | undefined) => T): Promise<T>;
  /** Deletes the value. */
  delete(owner: string | null, key: string): Promise<void>;
}

/** The unfinished games that a player was taken out of, and those that failed, which the sweep tries again. */
export interface Removal {
  readonly left: string[];
  readonly failed: string[];
}

/** A player, and what an operator has done about them. */
export interface Standing extends Player {
  readonly banned: boolean;
  readonly silencedUntil: string | null;
  readonly nameLocked: boolean;
}

export interface Paging {
  /** Up to 100, and 20 unless given. */
  readonly limit?: number;
  /** From the page before. */
  readonly cursor?: string | null;
}

/** A stage, with the operator's rights. What it refuses is an error with the `code` of the API's problem. */
export interface Server {
  /** The stage's time, in milliseconds since 1970. A test's `stage.wait` moves it. */
  now(): number;
  /** Makes a game and seats its players at once. No hook runs, and no quota applies. */
  createGame(game: StudioGame): Promise<GameAnswer>;
  /** Any game, as a spectator sees it. */
  getGame(id: string): Promise<GameAnswer>;
  /** A finished game's Record, revealed or not. */
  record(id: string): Promise<GameRecord>;
  /** All of a game's messages. */
  chat(id: string): Promise<ChatMessage[]>;
  /** Abandons a game, or closes an open table. */
  endGame(id: string): Promise<GameAnswer>;
  /** Takes a player out of a game, as if they had left. */
  removePlayer(id: string, playerId: string): Promise<GameAnswer>;
  /** Gives `{id, name, banned}`. */
  getPlayer(id: string): Promise<Player & { banned: boolean }>;
  /** Bans a player, and takes them out of their games. */
  ban(id: string): Promise<Removal>;
  /** Lifts a ban. */
  unban(id: string): Promise<void>;
  /** Deletes a player. */
  erase(id: string): Promise<Removal>;
  /** Gives `{reports, cursor}`, the newest first: the open ones, unless `closed`. */
  reports(query?: Paging & { closed?: boolean }): Promise<{ reports: Report[]; cursor: string | null }>;
  /** Closes a report, and gives it. */
  closeReport(id: string): Promise<Report>;
  /** Gives `{players, cursor}`, by the start of a name. */
  findPlayers(name: string, query?: Paging): Promise<{ players: Standing[]; cursor: string | null }>;
  /** Keeps a player out of chat. With 0 days they may speak again. */
  silence(id: string, days: number): Promise<Standing>;
  /** Sets a name and locks it. Null unlocks it. */
  rename(id: string, name: string | null): Promise<Standing>;
  /** Erases one chat message. */
  deleteMessage(gameId: string, messageId: number): Promise<void>;
  /**
   * Signs in `{subject, name}` with no OpenID provider. The token lasts a day, and a subject is always the same player.
   *
   * It works with guests off. The token cannot be renewed, or linked to another device.
   */
  issueToken(who: { subject: string; name: string }): Promise<{ player: Player; token: string; expiresAt: string }>;
  /** Your own values. */
  readonly storage: Storage;
}
