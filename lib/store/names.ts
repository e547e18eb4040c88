// Finding players by name. `saveProfile` lists each profile under its name. Those of earlier releases are in no index, so
// the table is scanned for them, by the sweep or else by the first search.
import { foldName, keys, lists, nameRankOf, playerIdOf } from './keys.ts';
import { NAME_ATTRIBUTES, nameValuesOf } from './players.ts';
import { DEPLOY_MS, readProgress, saveProgress, type Progress } from './progress.ts';
import { LAST_CHARACTER, queryItems, scanPage, updateItem, type Table } from './table.ts';

const SCANNED_AT_ONCE = 250;

interface NameProgress extends Progress {
  /** Whether this pass has listed anyone. */
  readonly hasListed?: boolean;
  /** Set by a pass that listed someone, since functions of the old release may still be storing others. */
  readonly againAt?: number;
}

/** The first `count` whose names start so, after a rank. */
export async function readNamed(
  table: Table,
  start: string,
  count: number,
  after?: string,
): Promise<{ playerId: string; rank: string }[]> {
  const folded = foldName(start);
  const query = {
    IndexName: 'lists',
    KeyConditionExpression: '#list = :list AND #rank BETWEEN :first AND :last',
    ExpressionAttributeNames: { '#list': 'list', '#rank': 'rank' },
    ExpressionAttributeValues: {
      ':list': lists.names(),
      ':first': after === undefined ? folded : `${after}\t`,
      ':last': folded + LAST_CHARACTER,
    },
    Limit: count,
  };
  return (await queryItems(table, query, count)).map((item) => ({
    playerId: playerIdOf(item),
    rank: String(item.rank),
  }));
}

/** Goes on from where the last call stopped, until a whole pass has found nobody to list. */
export async function migrateNames(table: Table, now: number, hasTime: () => boolean): Promise<void> {
  await scanWhile(table, now, ({ againAt = now }) => now >= againAt && hasTime());
}

/** Makes what is left of the first pass. False if there was no time for all of it. */
export async function prepareSearch(table: Table, now: number, hasTime: () => boolean): Promise<boolean> {
  const { isDone, againAt } = await scanWhile(table, now, (progress) => progress.againAt === undefined && hasTime());
  return isDone ?? againAt !== undefined;
}

async function scanWhile(
  table: Table,
  now: number,
  goesOn: (progress: NameProgress) => boolean,
): Promise<NameProgress> {
  let progress = (await readProgress<NameProgress>(table, keys.nameMigration())) ?? {};
  while (!progress.isDone && goesOn(progress)) {
    const { items, cursor } = await scanPage(table, {
      FilterExpression: 'sk = :profile AND attribute_exists(#name)',
      ExpressionAttributeNames: { '#name': 'name' },
      ExpressionAttributeValues: { ':profile': keys.profile('').sk },
      Limit: SCANNED_AT_ONCE,
      ExclusiveStartKey: progress.after,
    });
    const unlisted = items.filter((item) => item.rank !== nameRankOf(String(item.name), playerIdOf(item)));
    await Promise.all(unlisted.map((item) => listUnderName(table, playerIdOf(item), String(item.name))));
    const hasListed = progress.hasListed === true || unlisted.length > 0;
    if (cursor) progress = { after: cursor, hasListed, againAt: progress.againAt };
    else progress = hasListed ? { againAt: now + DEPLOY_MS } : { isDone: true };
    await saveProgress(table, keys.nameMigration(), progress);
  }
  return progress;
}

/** A player who has been renamed or erased since is left as they are. */
async function listUnderName(table: Table, id: string, name: string): Promise<void> {
  await updateItem(table, keys.profile(id), {
    UpdateExpression: 'SET #list = :list, #rank = :rank',
    ConditionExpression: '#name = :name',
    ExpressionAttributeNames: NAME_ATTRIBUTES,
    ExpressionAttributeValues: nameValuesOf(name, id),
  });
}
