import type { Queued } from '../game/game.ts';
import { UnreadableGame } from './envelope.ts';
import { storedGameOf, type GameSource, type StoredGame } from './games.ts';
import { gameIdOf, keys, lists, playerIdOf, rankOf, readRank, type Key } from './keys.ts';
import { activeGamesList } from './migration.ts';
import { deleteItems, getItems, putItem, queryItems, queryPrefix, type Item, type Table } from './table.ts';

const ABOVE_ALL = '~';

type Leader = { readonly playerId: string; readonly rank: string };

interface Listing {
  readonly gameId: string;
  /** Its place among all listings; a later one has a higher rank. */
  readonly rank: string;
  /** In the lobby, whom it waits for. Null if it is no quick match that waits, and undefined if only the game can tell. */
  readonly queued?: Queued | null;
}

/**
 * Lists a game among all of a player's, and among their active ones, which lets a list pass over finished games without
 * reading them. The player may never get the seat, so readers skip a row whose player has none.
 */
export async function listUnderPlayer(table: Table, gameId: string, playerId: string, now: number): Promise<void> {
  const rank = rankOf(now, gameId);
  await Promise.all([
    putItem(table, { ...keys.player(gameId, playerId), list: lists.player(playerId), rank }),
    putItem(table, { ...keys.activeGame(gameId, playerId), list: lists.activeGames(playerId), rank }),
  ]);
}

/**
 * Takes a game off a player's lists, unless they have sat down in it since `at`. It may still hold their name, so one row
 * stays for an erasure to find it by.
 */
export async function listAsDeclined(table: Table, gameId: string, playerId: string, at: number): Promise<void> {
  const rank = rankOf(at, gameId);
  const notSince = {
    ConditionExpression: '#rank <= :rank',
    ExpressionAttributeNames: { '#rank': 'rank' },
    ExpressionAttributeValues: { ':rank': rank },
  };
  await Promise.all([
    putItem(table, { ...keys.player(gameId, playerId), list: lists.declined(playerId), rank }, notSince),
    // Any function may find that an invitation has lapsed, and most have no right to delete.
    putItem(table, keys.activeGame(gameId, playerId), notSince),
  ]);
}

/** For an invitation that its player must not see. As for one that was declined, only an erasure finds the game. */
export async function listAsUnwanted(table: Table, gameId: string, playerId: string, now: number): Promise<void> {
  await putItem(table, { ...keys.player(gameId, playerId), list: lists.declined(playerId), rank: rankOf(now, gameId) });
}

/** Moves a finished game to its place among the results. A row that an erasure has deleted is not brought back. */
export async function listAsEnded(table: Table, gameId: string, playerId: string, at: number): Promise<void> {
  const row = { ...keys.player(gameId, playerId), list: lists.player(playerId), rank: rankOf(at, gameId) };
  await putItem(table, row, {
    ConditionExpression: '#list = :list',
    ExpressionAttributeNames: { '#list': 'list' },
    ExpressionAttributeValues: { ':list': row.list },
  });
}

/** Those of players who left before it started go too. */
export async function deleteActiveGameRows(table: Table, gameId: string): Promise<void> {
  await deleteItems(table, (await queryPrefix(table, keys.activeGame(gameId, ''))) as Key[]);
}

export function unlistPlayer(table: Table, gameId: string, playerId: string): Promise<void> {
  const rows = [keys.player, keys.activeGame, keys.joinCount].map((key) => key(gameId, playerId));
  return deleteItems(table, rows);
}

/** The best `count` players below a rank. */
export async function readLeaders(table: Table, rules: string, count: number, below?: string): Promise<Leader[]> {
  const items = await readList(table, lists.leaderboard(rules), count, below);
  return items.map((item) => ({ playerId: playerIdOf(item), rank: String(item.rank) }));
}

/** The newest `count` listings below a rank, from several lists as if they were one. Fewer means that is all. */
export async function readListings(table: Table, names: string[], count: number, below?: string): Promise<Listing[]> {
  const read = await Promise.all(names.map((name) => readList(table, name, count, below)));
  const listings = read.flat().map((item) => ({ gameId: gameIdOf(item), ...readRank(String(item.rank)) }));
  const newestFirst = listings.sort((a, b) => (a.rank < b.rank ? 1 : -1));
  // A game that has just started can be in the waiting list and the active one at once.
  return newestFirst.filter(({ rank }, index) => rank !== newestFirst[index - 1]?.rank).slice(0, count);
}

/** The keys of the highest `count` items of a list below a rank. */
export function readList(table: Table, list: string, count: number, below = ABOVE_ALL): Promise<Item[]> {
  const query = {
    IndexName: 'lists',
    KeyConditionExpression: '#list = :list AND #rank < :below',
    ExpressionAttributeNames: { '#list': 'list', '#rank': 'rank' },
    ExpressionAttributeValues: { ':list': list, ':below': below },
    ScanIndexForward: false,
    Limit: count,
  };
  return queryItems(table, query, count);
}

/** By id. A game that is missing is left out, and so is one that cannot be read, once it has been reported. */
export async function loadListed(
  { table, games, report }: GameSource & { report(error: UnreadableGame): void },
  listings: Listing[],
): Promise<Map<string, StoredGame>> {
  const loaded = new Map<string, StoredGame>();
  const ids = new Set(listings.map(({ gameId }) => gameId));
  for (const item of await getItems(table, [...ids].map(keys.game))) {
    try {
      loaded.set(gameIdOf(item), storedGameOf(item, games.findRules));
    } catch (error) {
      if (!(error instanceof UnreadableGame)) throw error;
      report(error);
    }
  }
  return loaded;
}

/** The newest `count` of a player's unfinished games. Some may have ended, or never have seated the player. */
export async function readActiveListings(table: Table, playerId: string, count: number): Promise<Listing[]> {
  return readListings(table, [await activeGamesList(table, playerId)], count);
}
