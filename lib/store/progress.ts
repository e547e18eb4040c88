// How far a migration has got, so that the next run goes on from there.
import type { Key } from './keys.ts';
import { getItem, putItem, type Item, type Table } from './table.ts';

/** A deploy replaces the functions one by one, so old ones may still write for a while after the first sweep. */
export const DEPLOY_MS = 600_000;

export interface Progress {
  /** The last key of the scan that has been dealt with. */
  readonly after?: Item;
  readonly isDone?: true;
}

/** By sort key, the migrations that a function has found done, and so never reads again. */
const done = new WeakMap<Table['connection'], string[]>();

export async function readProgress<P extends Progress>(table: Table, key: Key): Promise<P | undefined> {
  const { connection } = table;
  if (done.get(connection)?.includes(key.sk)) return { isDone: true } as P;
  const progress = (await getItem(table, key)) as P | undefined;
  if (progress?.isDone) done.set(connection, [...(done.get(connection) ?? []), key.sk]);
  return progress;
}

/** A slower run that overlaps may set the place back, which only repeats work. It cannot undo the end. */
export async function saveProgress(table: Table, key: Key, progress: Progress): Promise<void> {
  await putItem(table, { ...key, ...progress }, { ConditionExpression: 'attribute_not_exists(isDone)' });
}
