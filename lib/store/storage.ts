// The values of `server.storage`. An item lists its latest writes, so that one whose answer was lost can be told from a
// lost race. For the same reason a deleted value leaves its item, until its time to live.
import { DAY_MS } from '../game/clock.ts';
import type { Key } from './keys.ts';
import { getItem, ifRevision, putItem, ttlAt, type Table } from './table.ts';

export const WRITES_KEPT = 32;

export interface StoredValue {
  /** Absent if there is no value. */
  readonly json?: string;
  /** The revisions of its latest writes, the last at the end. */
  readonly writes: readonly number[];
  /** How many it has had. */
  readonly count: number;
}

export async function readValue(table: Table, key: Key): Promise<StoredValue> {
  return ((await getItem(table, key)) as StoredValue | undefined) ?? { writes: [], count: 0 };
}

/** False if it has changed since `before` was read. */
export async function replaceValue(
  table: Table,
  key: Key,
  before: StoredValue,
  { json, revision, now }: { json?: string; revision: number; now: number },
): Promise<boolean> {
  const writes = [...before.writes, revision].slice(-WRITES_KEPT);
  const ttl = json === undefined ? ttlAt(now + DAY_MS) : undefined;
  const item = { ...key, json, revision, writes, count: before.count + 1, ttl };
  return (await putItem(table, item, ifRevision(before.writes.at(-1) ?? null, revision))) !== null;
}
