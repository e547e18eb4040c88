import type { Catalogue } from '../engine/catalogue.ts';
import type { Listener } from '../game/outbox.ts';
import type { Table } from '../store/table.ts';
import type { Socket } from '../store/watchers.ts';
import type { ChatMessage, GameAnswer, GameSummary, Notice, Player } from './answers.ts';
import type { NewGameSettings, SeatHookInput } from './backend/types.ts';
import type { Refusal } from './refusals.ts';

export interface Caller {
  readonly id: string;
  readonly name: string;
  readonly tokenExpiresAt: number;
  /** Signed up here, and not through another provider. */
  readonly guest: boolean;
  /** Was a guest, and has a provider that gives no name. */
  readonly keepsName?: boolean;
}

export interface Limits {
  /** Null where quotas are off. */
  readonly signUpsPerHour: number | null;
  readonly gamesPerHour: number | null;
  readonly retentionMs: number;
  readonly chat: boolean;
  /** How many shards of the `due` index new games are spread over. */
  readonly sweepShards: number;
}

/** Who is told, and of what. */
export interface Audience {
  readonly listeners: readonly Listener[];
  readonly types: readonly Notice['type'][];
  /** Set where the stage's settings are not known. */
  readonly isTentative?: boolean;
}

/** What a socket is sent. A refusal says why it watches that game no longer, or with no game why it listens no longer. */
export type Update =
  | { readonly game: GameAnswer }
  | { readonly gameId: string; readonly message: ChatMessage }
  | { readonly gameId: string; readonly online: number[] }
  | { readonly mine: GameSummary }
  | { readonly listening: true }
  | { readonly gameId: string | null; readonly refusal: Refusal };

/** The project's hooks, as one request calls them. Each has its time limit, and gives a value that has been checked. */
export interface Backend {
  /** Tells this request's claims from those of its repeats. */
  readonly request: number;
  /** Those in which it has made a claim. */
  readonly mailboxes: Set<string>;
  beforeCreate?(input: { player: Player; settings: NewGameSettings }): Promise<NewGameSettings>;
  beforeSeat?(input: SeatHookInput): Promise<unknown>;
  beforeChat?(input: { player: Player; game: GameSummary; text: string }): Promise<string>;
  beforeName?(input: { player: Player | null; name: string }): Promise<string>;
}

/** All that a use case needs of the world. Each request has its own. */
export interface Context {
  readonly games: Catalogue;
  readonly table: Table;
  readonly limits: Limits;
  readonly audience: Audience;
  /** Only for a route that may run hooks, in a project that has some. */
  readonly backend?: Backend;
  now(): number;
  /** Posts to a socket, within a short time. False if the socket is gone. */
  push(socket: Socket, update: Update): Promise<boolean>;
  /** Says that a game or a mailbox has new jobs, for a stage whose table has no stream to say it. */
  wakeCourier(id: string): void;
  /** Logs a failure that the request outlives. */
  report(error: unknown): void;
}

export interface GameRequest {
  readonly id: string;
  readonly caller: Caller;
  /** Its `Idempotency-Key`. */
  readonly key?: string;
}

export interface ViewRequest {
  readonly id: string;
  readonly caller: Caller | null;
}

/** One that needs no token, and has a limit. */
export interface CountedRequest extends ViewRequest {
  /** Where it came from, which is whom it is counted against if it has no token. */
  readonly network: string;
}

/** By request, what each piece of work that it has done gave. */
const done = new WeakMap<Context, Map<string, unknown>>();

/** For work that a request need not repeat, however many races it loses. Work that throws is not counted as done. */
export async function oncePerRequest<T>(context: Context, what: string, work: () => Promise<T>): Promise<T> {
  if (!isDone(context, what)) countAsDone(context, what, await work());
  return done.get(context)?.get(what) as T;
}

export function isDone(context: Context, what: string): boolean {
  return done.get(context)?.has(what) ?? false;
}

export function countAsDone(context: Context, what: string, result?: unknown): void {
  done.set(context, (done.get(context) ?? new Map<string, unknown>()).set(what, result));
}
