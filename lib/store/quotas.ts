import { keys, type Key } from './keys.ts';
import { getItem, putItem, queryPrefix, ttlAt, updateItem, upsertItem, type Table } from './table.ts';

export const HOUR_MS = 3_600_000;
export const LAPSE_PENALTY_MS = 600_000;

/** Counts one use in the current clock hour. False if there were already `limit`. */
export function countUse(table: Table, subject: string, limit: number, now: number): Promise<boolean> {
  const hour = hourOf(now);
  return countUpTo(table, keys.quota(subject, hour), limit, endOf(hour));
}

/** Counts one more time that a player sat down in a game. False if there were already `limit`. */
export function countJoin(table: Table, gameId: string, playerId: string, limit: number): Promise<boolean> {
  return countUpTo(table, keys.joinCount(gameId, playerId), limit);
}

export async function hasJoined(table: Table, gameId: string, playerId: string): Promise<boolean> {
  return (await getItem(table, keys.joinCount(gameId, playerId))) !== undefined;
}

/** A row of its own and not a lower count, so that writing it twice is harmless and a move needs no right to update. */
export async function putRefund(table: Table, subject: string, gameId: string, now: number): Promise<void> {
  const hour = hourOf(now);
  await putItem(table, { ...keys.refund(subject, hour, gameId), ttl: endOf(hour) });
}

export async function countRefunds(table: Table, subject: string, now: number): Promise<number> {
  return (await queryPrefix(table, keys.refund(subject, hourOf(now), ''))).length;
}

/** Notes that a player made no move in a quick match. The row outlasts the hour in which it counts and the penalty. */
export async function putLapse(table: Table, playerId: string, gameId: string, at: number): Promise<void> {
  await putItem(table, { ...keys.lapse(playerId, gameId), at, ttl: ttlAt(at + HOUR_MS + LAPSE_PENALTY_MS) });
}

/** Their times, in no order. */
export async function readLapses(table: Table, playerId: string): Promise<number[]> {
  return (await queryPrefix(table, keys.lapse(playerId, ''))).map(({ at }) => Number(at));
}

/** At most `limit` uses in the `windowMs` that follow the first of them. */
export interface Rate {
  readonly limit: number;
  readonly windowMs: number;
}

/** Counts one use. If that would be one too many, it only reads, and gives the time at which the count starts again. */
export async function countAtRate(table: Table, subject: string, rate: Rate, now: number): Promise<number | null> {
  const count = await readCount(table, subject, now);
  if (count && count.used >= rate.limit) return count.endsAt;
  const [key, endsAt] = [keys.rate(subject), now + rate.windowMs];
  const hasEnded = {
    ConditionExpression: 'attribute_not_exists(pk) OR endsAt <= :now',
    ExpressionAttributeValues: { ':now': now },
  };
  const counted = count
    ? await updateItem(table, key, {
        UpdateExpression: 'ADD used :one',
        ConditionExpression: 'endsAt > :now AND used < :limit',
        ExpressionAttributeValues: { ':one': 1, ':now': now, ':limit': rate.limit },
      })
    : await putItem(table, { ...key, used: 1, endsAt, ttl: ttlAt(endsAt) }, hasEnded);
  return counted ? null : countAtRate(table, subject, rate, now);
}

/** Null if there is room for another use. */
export async function usedUpUntil(table: Table, subject: string, { limit }: Rate, now: number): Promise<number | null> {
  const count = await readCount(table, subject, now);
  return count && count.used >= limit ? count.endsAt : null;
}

async function readCount(table: Table, subject: string, now: number): Promise<{ used: number; endsAt: number } | null> {
  const { used, endsAt } = (await getItem(table, keys.rate(subject))) ?? {};
  return Number(endsAt) > now ? { used: Number(used), endsAt: Number(endsAt) } : null;
}

export async function resetRate(table: Table, subject: string, now: number): Promise<void> {
  await putItem(table, { ...keys.rate(subject), used: 0, endsAt: now, ttl: ttlAt(now) });
}

async function countUpTo(table: Table, key: Key, limit: number, ttl?: number): Promise<boolean> {
  const counted = await upsertItem(table, key, {
    UpdateExpression: `ADD used :one${ttl ? ' SET #ttl = :ttl' : ''}`,
    ConditionExpression: 'attribute_not_exists(used) OR used < :limit',
    ExpressionAttributeNames: ttl ? { '#ttl': 'ttl' } : {},
    ExpressionAttributeValues: { ':one': 1, ':limit': limit, ':ttl': ttl },
  });
  return counted !== null;
}

function hourOf(time: number): number {
  return Math.floor(time / HOUR_MS);
}

function endOf(hour: number): number {
  return ttlAt((hour + 1) * HOUR_MS);
}
