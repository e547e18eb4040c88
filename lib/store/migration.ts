// The first release wrote no active-game rows. The sweep adds them, once for each table. Until it has, a list of
// unfinished games is read from all of the player's games, so it is slower but not wrong.
import type { CompleteRules, FindRules } from '../engine/rules.ts';
import { gameStatus } from '../game/game.ts';
import { storedGameOf } from './games.ts';
import { gameIdOf, keys, lists, playerIdOf } from './keys.ts';
import { DEPLOY_MS, readProgress, saveProgress, type Progress } from './progress.ts';
import { getItems, insertItem, MAX_BATCH_GET, scanPage, type Item, type Table } from './table.ts';

interface RowProgress extends Progress {
  readonly startAt?: number;
}

/** The list in which a player's unfinished games are sure to be. */
export async function activeGamesList(table: Table, playerId: string): Promise<string> {
  const progress = await readProgress(table, keys.migration());
  return progress?.isDone ? lists.activeGames(playerId) : lists.player(playerId);
}

/** Goes on from where the last call stopped. */
export async function migrate(
  table: Table,
  findRules: FindRules<CompleteRules>,
  now: number,
  hasTime: () => boolean,
): Promise<void> {
  const key = keys.migration();
  let progress = await readProgress<RowProgress>(table, key);
  if (!progress) {
    const { items, cursor } = await scanPage(table, { IndexName: 'lists', Limit: 1 });
    progress = items.length === 0 && !cursor ? { isDone: true } : { startAt: now + DEPLOY_MS };
    return saveProgress(table, key, progress);
  }
  while (!progress.isDone && now >= (progress.startAt ?? now) && hasTime()) {
    const scan = { IndexName: 'lists', Limit: MAX_BATCH_GET, ExclusiveStartKey: progress.after };
    const { items, cursor } = await scanPage(table, scan);
    await addActiveGameRows(table, findRules, items);
    progress = cursor ? { after: cursor } : { isDone: true };
    await saveProgress(table, key, progress);
  }
}

async function addActiveGameRows(table: Table, findRules: FindRules<CompleteRules>, listed: Item[]): Promise<void> {
  const rows = listed.filter(({ list }) => String(list).startsWith(lists.player('')));
  const games = await getItems(table, [...new Set(rows.map(gameIdOf))].map(keys.game));
  const unfinished = new Set(games.filter((item) => !isFinished(item, findRules)).map(gameIdOf));
  const writes = rows
    .filter((row) => unfinished.has(gameIdOf(row)))
    .map((row) => {
      const playerId = playerIdOf({ pk: row.list });
      const active = { ...keys.activeGame(gameIdOf(row), playerId), list: lists.activeGames(playerId), rank: row.rank };
      return insertItem(table, active);
    });
  await Promise.all(writes);
}

/** A game that does not load may yet be mended, and a row too many costs only a read. */
function isFinished(item: Item, findRules: FindRules<CompleteRules>): boolean {
  try {
    return gameStatus(storedGameOf(item, findRules).game) === 'finished';
  } catch {
    return false;
  }
}
