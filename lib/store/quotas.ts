import { UpdateCommand } from '@aws-sdk/lib-dynamodb';
import { keys } from './keys.ts';
import { conditionHeld, FORMAT, ttlAt, type Table } from './table.ts';

export const HOUR_MS = 3_600_000;

/** Counts one use in the current clock hour. False if there were already `limit`. */
export function countUse(table: Table, subject: string, limit: number, now: number): Promise<boolean> {
  const hour = Math.floor(now / HOUR_MS);
  const command = new UpdateCommand({
    TableName: table.name,
    Key: keys.quota(subject, hour),
    UpdateExpression: 'ADD used :one SET #ttl = :ttl, #format = :format',
    ConditionExpression: 'attribute_not_exists(used) OR used < :limit',
    ExpressionAttributeNames: { '#ttl': 'ttl', '#format': 'format' },
    ExpressionAttributeValues: { ':one': 1, ':limit': limit, ':ttl': ttlAt((hour + 1) * HOUR_MS), ':format': FORMAT },
  });
  return conditionHeld(table.send(command));
}
