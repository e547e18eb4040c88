// What a studio's own code is given, and may give back. The config imports this file, so it loads nothing.
import type { Contract, GivenSettings, OptionsOf, SeatOptionsOf } from '../../engine/contract.ts';
import type { GameRecord } from '../../engine/record.ts';
import type { Level } from '../../engine/setup.ts';
import type { GameSettings, Visibility } from '../../game/settings.ts';
import type { ChatMessage, GameAnswer, GameSummary, Player, Report } from '../answers.ts';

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

/** Each has three seconds. It may throw a `Refusal`. Any other throw answers 503, and nothing happens. */
export interface Hooks<C extends Contract = Contract> {
  /** For a new game, a rematch, or a quick match that the player opens. */
  beforeCreate?(
    input: { player: Player; settings: NewGameSettings<C> },
    server: Server,
  ): Changed<Partial<NewGameSettings<C>>>;
  /** It may be called again with the same `seatId`. Each `seatId` gets a `seat.released` notice in the end. */
  beforeSeat?(input: SeatHookInput<C>, server: Server): unknown;
  beforeChat?(input: { player: Player; game: GameSummary<C>; text: string }, server: Server): Changed<string>;
  /** `player` is null at sign-up. */
  beforeName?(input: { player: Player | null; name: string }, server: Server): Changed<string>;
}

export const HOOK_NAMES = ['beforeCreate', 'beforeSeat', 'beforeChat', 'beforeName'] as const;
export type HookName = (typeof HOOK_NAMES)[number];

export interface StudioGame extends GivenSettings {
  readonly rules: string;
  /** Players' ids, from seat 0. */
  readonly seats: readonly (string | { readonly playerId: string; readonly seatOptions?: object })[];
  /** As many as `seats` and `bots` list, unless given. An open table has its most. Any others are open. */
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
  get<T = unknown>(owner: string | null, key: string): Promise<T | undefined>;
  /** Stores what `change` makes of the value, exactly once, and gives that. It must be pure: a race calls it again. */
  update<T>(owner: string | null, key: string, change: (value: T | undefined) => T): Promise<T>;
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
  /** Seats the players at once, past the hooks and the quotas. */
  createGame(game: StudioGame): Promise<GameAnswer>;
  /** Any game, as a spectator sees it. */
  getGame(id: string): Promise<GameAnswer>;
  /** Of a finished game, revealed or not. */
  record(id: string): Promise<GameRecord>;
  chat(id: string): Promise<ChatMessage[]>;
  endGame(id: string): Promise<GameAnswer>;
  removePlayer(id: string, playerId: string): Promise<GameAnswer>;
  getPlayer(id: string): Promise<Player & { banned: boolean }>;
  ban(id: string): Promise<Removal>;
  unban(id: string): Promise<void>;
  erase(id: string): Promise<Removal>;
  /** The open ones unless `closed`, the newest first. */
  reports(query?: Paging & { closed?: boolean }): Promise<{ reports: Report[]; cursor: string | null }>;
  closeReport(id: string): Promise<Report>;
  /** By the start of a name, in any case. */
  findPlayers(name: string, query?: Paging): Promise<{ players: Standing[]; cursor: string | null }>;
  /** Keeps them out of chat from now. With 0 days they may speak again. */
  silence(id: string, days: number): Promise<Standing>;
  /** Neither they nor their provider can change the name, until this is called with null. */
  rename(id: string, name: string | null): Promise<Standing>;
  deleteMessage(gameId: string, messageId: number): Promise<void>;
  /** A token for a day, always of the same player for a subject. */
  issueToken(who: { subject: string; name: string }): Promise<{ player: Player; token: string; expiresAt: string }>;
  readonly storage: Storage;
}
