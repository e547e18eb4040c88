import { gameIdOf, keys, type Key } from './keys.ts';
import {
  deleteItem,
  getItem,
  putItem,
  queryPrefix,
  ttlAt,
  updateItem,
  type Condition,
  type Item,
  type Table,
} from './table.ts';

/** API Gateway ends every connection within two hours. */
export const SOCKET_LIFE_MS = 7_200_000;

/** However often somebody repeats a move or knocks on a full game, its watchers get one extra message in this time. */
const WATCHER_CHECK_MS = 5000;

export interface Socket {
  readonly socketId: string;
  /** Where to post to it, if not to the stage's own gateway: each local server on a table has one of its own. */
  readonly gateway?: string;
}

/** Who a watcher is, never where they sit: seats change hands, so access is checked for each message. */
export interface Watcher extends Socket {
  readonly gameId: string;
  readonly since: number;
  /** Orders the watches of one socket, whose messages can be handled at the same time. */
  readonly arrival: number;
  readonly playerId?: string;
  readonly tokenExpiresAt?: number;
  /** Whether it asked for the game's chat too. */
  readonly chat?: boolean;
  readonly presence?: boolean;
  /** Set if it listens to all of its player's games: for their news, or for all that a list of them shows. */
  readonly mine?: 'news' | 'list';
}

/** What finds a watcher's row. */
export type WatcherId = Pick<Watcher, 'gameId' | 'socketId' | 'playerId' | 'mine'>;

/** The earliest first. */
export async function readWatchers(table: Table, gameId: string, now: number): Promise<Watcher[]> {
  const items = await queryPrefix(table, keys.watcher(gameId, ''));
  const live = items.filter((item) => Number(item.ttl) > ttlAt(now));
  return live.map(watcherOf).sort((a, b) => a.since - b.since);
}

/** False if a later watch of that socket is there. */
export async function putWatcher(table: Table, watcher: Watcher): Promise<boolean> {
  return (await putItem(table, itemOf(watcher, watcher.since + SOCKET_LIFE_MS), notAfter(watcher.arrival))) !== null;
}

/** Ends a watcher without the right to delete, which a move does not have. A newer watch on that socket stands. */
export async function expireWatcher(table: Table, watcher: Watcher): Promise<void> {
  await putItem(table, itemOf(watcher, watcher.since), notAfter(watcher.arrival));
}

/** Gives the watcher, if there was one. Given an `arrival`, it leaves a later watch of that socket standing. */
export async function deleteWatcher(table: Table, id: WatcherId, arrival?: number): Promise<Watcher | null> {
  const item = await deleteItem(table, keyOf(id), arrival === undefined ? undefined : notAfter(arrival));
  return item?.pk ? watcherOf(item) : null;
}

/**
 * The first watcher changes the revision, so that a move in flight has to load again and sees `watchedUntil`. A time
 * that already outlasts this socket is only moved on, or spectators could keep a player's move from ever being stored.
 */
export async function setWatchedUntil(table: Table, gameId: string, now: number): Promise<void> {
  const update = (UpdateExpression: string, ConditionExpression: string, values: Item): Promise<Item | null> => {
    const ExpressionAttributeValues = { ':until': now + 2 * SOCKET_LIFE_MS, ...values };
    return updateItem(table, keys.game(gameId), { UpdateExpression, ConditionExpression, ExpressionAttributeValues });
  };
  if (await update('SET watchedUntil = :until', 'watchedUntil >= :needed', { ':needed': now + SOCKET_LIFE_MS })) return;
  // A fixed new revision would come back if this call were sent again, and let a stale write through.
  await update('SET watchedUntil = :until ADD revision :one', 'attribute_exists(pk)', { ':one': 1 });
}

/** True for one caller in each interval. The others only read, since a write is billed even when it is refused. */
export async function claimWatcherCheck(table: Table, gameId: string, now: number): Promise<boolean> {
  const before = now - WATCHER_CHECK_MS;
  if (Number((await getItem(table, keys.watcherCheck(gameId)))?.calledAt) > before) return false;
  const isDue = {
    ConditionExpression: 'attribute_not_exists(pk) OR calledAt <= :before',
    ExpressionAttributeValues: { ':before': before },
  };
  return (await putItem(table, { ...keys.watcherCheck(gameId), calledAt: now }, isDue)) !== null;
}

/** Notes which game a socket watches, if any, and gives the one that it watched before. Null if a later watch has done so. */
export async function linkSocket(
  table: Table,
  watcher: Pick<Watcher, 'socketId' | 'since' | 'arrival'> & { gameId?: string },
): Promise<{ before?: string } | null> {
  const { socketId, gameId, since, arrival } = watcher;
  const item = { ...keys.socket(socketId), gameId, arrival, ttl: ttlAt(since + SOCKET_LIFE_MS) };
  const replaced = await putItem(table, item, { ReturnValues: 'ALL_OLD', ...notAfter(arrival) });
  return replaced && { before: replaced.gameId as string | undefined };
}

export async function isWatching(table: Table, socketId: string, now: number): Promise<boolean> {
  const { playerId } = (await getItem(table, keys.socketOwner(socketId))) ?? {};
  const { gameId } = (await getItem(table, keys.socket(socketId))) ?? {};
  const isLive = async (key: Key): Promise<boolean> => Number((await getItem(table, key))?.ttl) > ttlAt(now);
  if (playerId && (await isLive(keys.listener(playerId as string, socketId)))) return true;
  return Boolean(gameId) && isLive(keys.watcher(gameId as string, socketId));
}

/** Gives the game that the socket watched. */
export async function deleteSocket(table: Table, socketId: string): Promise<string | undefined> {
  return (await deleteItem(table, keys.socket(socketId)))?.gameId as string | undefined;
}

export function notAfter(arrival: number): Condition {
  return {
    ConditionExpression: 'attribute_not_exists(arrival) OR arrival <= :arrival',
    ExpressionAttributeValues: { ':arrival': arrival },
  };
}

/** A socket may both watch a game and listen to it. */
function keyOf({ gameId, socketId, playerId, mine }: WatcherId): Key {
  return keys.watcher(gameId, mine ? `${socketId}#${playerId}` : socketId);
}

function itemOf(watcher: Watcher, until: number): Key & Item {
  return { ...keyOf(watcher), ...watcher, gameId: undefined, ttl: ttlAt(until) };
}

function watcherOf(item: Item): Watcher {
  const {
    socketId,
    gateway,
    since,
    arrival = 0,
    playerId,
    tokenExpiresAt,
    chat,
    presence,
    mine,
  } = item as Item & Watcher;
  return { gameId: gameIdOf(item), socketId, gateway, since, arrival, playerId, tokenExpiresAt, chat, presence, mine };
}
