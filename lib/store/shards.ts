// The partitions of the `due` index. Each kind of work has shards of its own, so that none waits behind another.
import { randomInt } from 'node:crypto';
import { keys } from './keys.ts';
import { getItem, putItem, type Table } from './table.ts';

const KINDS = ['clock', 'outbox', 'deletion'] as const;
type Kind = (typeof KINDS)[number];

/**
 * Shards are numbered in blocks, with this many for each kind: 0 to 3 hold clocks, 4 to 7 outbox jobs, 8 to 11
 * deletions, 12 to 15 clocks again, and so on. The sweep always reads the first block.
 */
export const DEFAULT_SHARDS = 4;
const BLOCK = DEFAULT_SHARDS * KINDS.length;
/** For each kind. It keeps the games' shards below the players'. */
export const MAX_SHARDS = 256;
/** Holds the players whose games are being cleared. */
export const PLAYER_SHARD = 1000;
export const MAILBOX_SHARD = 1001;

/** The shard of that kind which has the same place in the same block. */
export function shardFor(kind: Kind, shard: number): number {
  return shard - (shard % BLOCK) + KINDS.indexOf(kind) * DEFAULT_SHARDS + (shard % DEFAULT_SHARDS);
}

function nthShard(kind: Kind, index: number): number {
  return shardFor(kind, Math.floor(index / DEFAULT_SHARDS) * BLOCK + (index % DEFAULT_SHARDS));
}

const recordedCounts = new WeakMap<Table['connection'], number>();

/** One of `count` shards for a new game. The sweep is told of a shard before any game is put in it. */
export async function chooseShard(table: Table, count: number): Promise<number> {
  if (count > (recordedCounts.get(table.connection) ?? DEFAULT_SHARDS)) await recordCount(table, count);
  return nthShard('clock', randomInt(count));
}

/** For each kind of work, every shard that may hold a game. */
export async function shardsInUse(table: Table, setting = DEFAULT_SHARDS): Promise<number[][]> {
  const length = await recordCount(table, setting);
  return KINDS.map((kind) => Array.from({ length }, (_, index) => nthShard(kind, index)));
}

/** The table keeps the highest count that it has ever had, so that a lower setting strands no game. Gives that count. */
async function recordCount(table: Table, count: number): Promise<number> {
  const stored = Number((await getItem(table, keys.shards()))?.highest ?? DEFAULT_SHARDS);
  if (count > stored) {
    const isHigher = {
      ConditionExpression: 'attribute_not_exists(pk) OR highest < :count',
      ExpressionAttributeValues: { ':count': count },
    };
    await putItem(table, { ...keys.shards(), highest: count }, isHigher);
  }
  const highest = Math.max(stored, count);
  recordedCounts.set(table.connection, highest);
  return highest;
}
