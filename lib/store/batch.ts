import { setTimeout as sleep } from 'node:timers/promises';
import { BatchGetCommand, BatchWriteCommand } from '@aws-sdk/lib-dynamodb';
import { TableUnavailable } from './errors.ts';
import type { Key } from './keys.ts';
import { type Item, type Table } from './table.ts';

export const MAX_BATCH_GET = 100;
export const MAX_BATCH_DELETE = 25;

const PAUSES_MS = [0, 25, 100, 400];

/** In no order. Keys that have no item are left out. */
export async function getItems(table: Table, wanted: Key[]): Promise<Item[]> {
  const items: Item[] = [];
  await untilProcessed(wanted, async (Keys) => {
    const command = new BatchGetCommand({ RequestItems: { [table.name]: { Keys, ConsistentRead: true } } });
    const { Responses, UnprocessedKeys } = await table.send(command);
    items.push(...(Responses?.[table.name] ?? []));
    return (UnprocessedKeys?.[table.name]?.Keys ?? []) as Key[];
  });
  return items;
}

export function deleteItems(table: Table, unwanted: Key[]): Promise<void> {
  return untilProcessed(unwanted, async (remaining) => {
    const requests = remaining.map((key) => ({ DeleteRequest: { Key: key } }));
    const command = new BatchWriteCommand({ RequestItems: { [table.name]: requests } });
    const { UnprocessedItems } = await table.send(command);
    return (UnprocessedItems?.[table.name] ?? []).map((request) => request.DeleteRequest?.Key as Key);
  });
}

/** A throttled batch call succeeds in part and hands back the rest. */
async function untilProcessed(all: Key[], send: (keys: Key[]) => Promise<Key[]>): Promise<void> {
  let remaining = all;
  for (const pause of PAUSES_MS) {
    if (remaining.length === 0) return;
    if (pause > 0) await sleep(pause);
    remaining = await send(remaining);
  }
  if (remaining.length > 0) throw new TableUnavailable(new Error(`${remaining.length} keys stayed unprocessed.`));
}
