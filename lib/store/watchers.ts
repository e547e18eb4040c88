import { DeleteCommand, PutCommand, UpdateCommand } from '@aws-sdk/lib-dynamodb';
import { gameIdOf, keys, type Key } from './keys.ts';
import { newRevision } from './revision.ts';
import { conditionHeld, FORMAT, putItem, queryRange, ttlAt, type Item, type Table } from './table.ts';

/** API Gateway ends every connection within two hours. */
const SOCKET_LIFE_MS = 7_200_000;

/** Who a watcher is, never where they sit: seats change hands, so access is checked for each message. */
export interface Watcher {
  readonly gameId: string;
  readonly socketId: string;
  readonly since: number;
  readonly playerId?: string;
  readonly tokenExpiresAt?: number;
}

/** The earliest first. */
export async function readWatchers(table: Table, gameId: string, now: number): Promise<Watcher[]> {
  const items = await queryRange(table, keys.watcher(gameId, ''), keys.watcher(gameId, '\x7f'));
  const live = items.filter((item) => Number(item.ttl) > ttlAt(now));
  return live.map(watcherOf).sort((a, b) => a.since - b.since);
}

export async function putWatcher(table: Table, watcher: Watcher): Promise<void> {
  await putItem(table, itemOf(watcher, watcher.since + SOCKET_LIFE_MS));
}

/** Ends a watcher without the right to delete, which a move does not have. A newer watch on that socket stands. */
export async function expireWatcher(table: Table, watcher: Watcher): Promise<void> {
  const unchanged = { ConditionExpression: 'since = :since', ExpressionAttributeValues: { ':since': watcher.since } };
  await putItem(table, itemOf(watcher, watcher.since), unchanged);
}

export async function deleteWatcher(table: Table, gameId: string, socketId: string): Promise<void> {
  await deleteItem(table, keys.watcher(gameId, socketId));
}

/**
 * A new mark changes the revision, so that a move that was loaded earlier has to load again and sees it. A mark that
 * already outlasts this socket is only moved on, or spectators could keep a player's move from ever being stored.
 */
export async function markWatched(table: Table, gameId: string, now: number): Promise<void> {
  const update = (UpdateExpression: string, ConditionExpression: string, values: Item): Promise<boolean> => {
    const ExpressionAttributeValues = { ':until': now + 2 * SOCKET_LIFE_MS, ...values };
    const target = { TableName: table.name, Key: keys.game(gameId) };
    return conditionHeld(
      table.send(new UpdateCommand({ ...target, UpdateExpression, ConditionExpression, ExpressionAttributeValues })),
    );
  };
  if (await update('SET watchedUntil = :until', 'watchedUntil >= :needed', { ':needed': now + SOCKET_LIFE_MS })) return;
  await update('SET watchedUntil = :until, revision = :next', 'attribute_exists(pk)', { ':next': newRevision() });
}

/** Notes which game a socket watches, and gives the one that it watched before. */
export async function pointSocket(table: Table, { socketId, gameId, since }: Watcher): Promise<string | undefined> {
  const item = { ...keys.socket(socketId), format: FORMAT, gameId, ttl: ttlAt(since + SOCKET_LIFE_MS) };
  const command = new PutCommand({ TableName: table.name, Item: item, ReturnValues: 'ALL_OLD' });
  return (await table.send(command)).Attributes?.gameId as string | undefined;
}

/** Gives the game that the socket watched. */
export async function deleteSocket(table: Table, socketId: string): Promise<string | undefined> {
  return (await deleteItem(table, keys.socket(socketId)))?.gameId as string | undefined;
}

async function deleteItem(table: Table, key: Key): Promise<Item | undefined> {
  const command = new DeleteCommand({ TableName: table.name, Key: key, ReturnValues: 'ALL_OLD' });
  return (await table.send(command)).Attributes;
}

function itemOf({ gameId, ...fields }: Watcher, until: number): Key & Item {
  return { ...keys.watcher(gameId, fields.socketId), ...fields, ttl: ttlAt(until) };
}

function watcherOf(item: Item): Watcher {
  const { socketId, since, playerId, tokenExpiresAt } = item as Item & Omit<Watcher, 'gameId'>;
  return { gameId: gameIdOf(item), socketId, since, playerId, tokenExpiresAt };
}
