// The sockets on which a player hears of all their games. Each also has a row among the watchers of those games.
import { keys } from './keys.ts';
import { deleteItem, putItem, queryPrefix, ttlAt, type Item, type Table } from './table.ts';
import { notAfter, SOCKET_LIFE_MS, type Watcher } from './watchers.ts';

export type Listener = Omit<Watcher, 'gameId'> & Required<Pick<Watcher, 'playerId' | 'mine'>>;

/** Those whose tokens are still good, the earliest first. */
export async function readListeners(table: Table, playerId: string, now: number): Promise<Listener[]> {
  const items = await queryPrefix(table, keys.listener(playerId, ''));
  return items
    .map((item) => (item as Item & { listener: Listener }).listener)
    .filter(({ since, tokenExpiresAt = Infinity }) => now < Math.min(since + SOCKET_LIFE_MS, tokenExpiresAt))
    .sort((a, b) => a.since - b.since);
}

/** Notes whose a socket is, and gives whose it was before. Null if a later request of that socket has done so. */
export async function putListener(table: Table, listener: Listener): Promise<{ before?: string } | null> {
  const { socketId, playerId, since, arrival } = listener;
  const common = { arrival, ttl: ttlAt(since + SOCKET_LIFE_MS) };
  const link = { ...keys.socketOwner(socketId), playerId, ...common };
  const replaced = await putItem(table, link, { ReturnValues: 'ALL_OLD', ...notAfter(arrival) });
  if (replaced) await putItem(table, { ...keys.listener(playerId, socketId), listener, ...common }, notAfter(arrival));
  return replaced && { before: replaced.playerId as string | undefined };
}

export async function deleteListener(table: Table, playerId: string, socketId: string): Promise<void> {
  await deleteItem(table, keys.listener(playerId, socketId));
}

/** Gives the player who listened on it. */
export async function deleteSocketOwner(table: Table, socketId: string): Promise<string | undefined> {
  return (await deleteItem(table, keys.socketOwner(socketId)))?.playerId as string | undefined;
}
