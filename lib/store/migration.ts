// The first release wrote no active-game rows. The sweep adds them, once for each table. Until it has, a list of
// unfinished games is read from all of the player's games, so it is slower but not wrong.
import type { CompleteRules, FindRules } from '../engine/rules.ts';
import { gameStatus } from '../game/game.ts';
import { storedGameOf } from './games.ts';
import { gameIdOf, keys, lists, playerIdOf } from './keys.ts';
import { getItem, getItems, MAX_BATCH_GET, putItem, scanPage, type Item, type Table } from './table.ts';

/** A deploy replaces the functions one by one, so old ones may still make games for a while after the first sweep. */
export const DEPLOY_MS = 600_000;

interface Progress {
  readonly startAt?: number;
  /** The last key of the `lists` index that has been dealt with. */
  readonly after?: Item;
  readonly isDone?: true;
}

const migrated = new WeakSet<Table['connection']>();

/** The list in which a player's unfinished games are sure to be. */
export async function activeGamesList(table: Table, playerId: string): Promise<string> {
  return (await readProgress(table))?.isDone ? lists.activeGames(playerId) : lists.player(playerId);
}

/** Goes on from where the last call stopped. */
export async function migrate(
  table: Table,
  findRules: FindRules<CompleteRules>,
  now: number,
  hasTime: () => boolean,
): Promise<void> {
  let progress = await readProgress(table);
  if (!progress) {
    const { items, cursor } = await scanPage(table, { IndexName: 'lists', Limit: 1 });
    return save(table, items.length === 0 && !cursor ? { isDone: true } : { startAt: now + DEPLOY_MS });
  }
  while (!progress.isDone && now >= (progress.startAt ?? now) && hasTime()) {
    const scan = { IndexName: 'lists', Limit: MAX_BATCH_GET, ExclusiveStartKey: progress.after };
    const { items, cursor } = await scanPage(table, scan);
    await addActiveGameRows(table, findRules, items);
    progress = cursor ? { after: cursor } : { isDone: true };
    await save(table, progress);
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
      return putItem(table, active, { ConditionExpression: 'attribute_not_exists(pk)' });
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

async function readProgress(table: Table): Promise<Progress | undefined> {
  if (migrated.has(table.connection)) return { isDone: true };
  const progress: Progress | undefined = await getItem(table, keys.migration());
  if (progress?.isDone) migrated.add(table.connection);
  return progress;
}

/** A slower run that overlaps may set the place back, which only repeats work. It cannot undo the end. */
async function save(table: Table, progress: Progress): Promise<void> {
  await putItem(table, { ...keys.migration(), ...progress }, { ConditionExpression: 'attribute_not_exists(isDone)' });
}
