// A mailbox is an outbox that needs no game. It has the notices about one player, or about their seats in one game.
import { DAY_MS } from '../game/clock.ts';
import type { Job, Listener, Release } from '../game/outbox.ts';
import { releasesIn } from './codec.ts';
import { keys } from './keys.ts';
import { MAILBOX_SHARD } from './shards.ts';
import { getItem, putRevised, ttlAt, type Table } from './table.ts';

/** A whole notice for one listener. */
export interface Letter extends Pick<Job, 'type' | 'at' | 'retryAt' | 'isTentative'> {
  readonly to: Listener;
  readonly id: string;
  readonly data: object;
}

/** A `seatId` that `beforeSeat` may have been given, and whose seat is not yet known to be taken. */
export interface Claim {
  readonly seatId: string;
  readonly playerId: string;
  readonly gameId: string;
  /** A hash of all that a stake may depend on. */
  readonly terms: string;
  /** The one request that has used it. Null once there are more. */
  readonly request: number | null;
  /** By then every request that has used it is over. */
  readonly until: number;
}

export interface Mailbox {
  readonly claims: readonly Claim[];
  readonly letters: readonly Letter[];
}

export interface StoredMailbox extends Mailbox {
  readonly id: string;
  readonly revision: number | null;
}

export async function readMailbox(table: Table, id: string): Promise<StoredMailbox> {
  const item = await getItem(table, keys.outbox(id));
  if (!item) return { id, revision: null, claims: [], letters: [] };
  return { id, revision: Number(item.revision), ...(JSON.parse(String(item.contents)) as Mailbox) };
}

/** False if it has changed since `before` was read. */
export async function replaceMailbox(
  table: Table,
  before: StoredMailbox,
  { claims, letters }: Mailbox,
  now: number,
): Promise<boolean> {
  const times = [...claims.map(({ until }) => until), ...letters.map(({ at, retryAt }) => retryAt ?? at)];
  const fields = {
    contents: JSON.stringify({ claims, letters }),
    wake: letters.some(({ retryAt }) => retryAt === null) ? 'courier' : undefined,
    ...(times.length > 0 ? { shard: MAILBOX_SHARD, lookAt: Math.min(...times) } : { ttl: ttlAt(now + DAY_MS) }),
  };
  return (await putRevised(table, keys.outbox(before.id), fields, before.revision)) !== null;
}

/** The releases that a game has yet to put in their mailboxes, even if it does not load. */
export async function readUnpostedReleases(table: Table, gameId: string): Promise<Release[]> {
  return releasesIn((await getItem(table, keys.game(gameId))) ?? {});
}
