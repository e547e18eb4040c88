// The codes that take a guest to a second device.
import { keys } from './keys.ts';
import { newRevision, putItem, ttlAt, updateItem, type Table } from './table.ts';

export async function putLink(table: Table, code: string, playerId: string, expiresAt: number): Promise<void> {
  await putItem(table, { ...keys.link(code), playerId, expiresAt, ttl: ttlAt(expiresAt) });
}

/** Gives its player once. The claim has a number of its own, so that the SDK may send it again. */
export async function claimLink(table: Table, code: string, now: number): Promise<string | null> {
  const claimed = await updateItem(table, keys.link(code), {
    UpdateExpression: 'SET claim = :claim',
    ConditionExpression: 'expiresAt > :now AND (attribute_not_exists(claim) OR claim = :claim)',
    ExpressionAttributeValues: { ':claim': newRevision(), ':now': now },
    ReturnValues: 'ALL_NEW',
  });
  return claimed && String(claimed.playerId);
}
