// A row for each player whom somebody has blocked, so that asking about one pair is one small read.
import { keys } from './keys.ts';
import { deleteItems, getItem, getItems, putItem, queryPrefix, type Table } from './table.ts';

export async function isBlocking(table: Table, playerId: string, otherId: string): Promise<boolean> {
  return playerId !== otherId && (await getItem(table, keys.block(playerId, otherId))) !== undefined;
}

/** Whether the player has blocked any of the others, or any of them the player. */
export async function hasAnyBlock(table: Table, playerId: string, others: readonly string[]): Promise<boolean> {
  const wanted = others.flatMap((other) => [keys.block(playerId, other), keys.block(other, playerId)]);
  return (await getItems(table, wanted)).length > 0;
}

/** The latest first. */
export async function readBlocked(table: Table, playerId: string): Promise<string[]> {
  const items = await queryPrefix(table, keys.block(playerId, ''));
  return items.sort((a, b) => Number(b.at) - Number(a.at)).map((item) => String(item.blocked));
}

export async function putBlock(table: Table, playerId: string, blocked: string, at: number): Promise<void> {
  await putItem(table, { ...keys.block(playerId, blocked), blocked, at });
}

export function deleteBlock(table: Table, playerId: string, blocked: string): Promise<void> {
  return deleteItems(table, [keys.block(playerId, blocked)]);
}
