import { deleteItems, MAX_BATCH_DELETE } from './batch.ts';
import { gameIdOf, keys, type Key } from './keys.ts';
import { queryPages, type Table } from './table.ts';

export interface DueGame {
  readonly gameId: string;
  readonly lookAt: number;
}

/** The games of one shard that the sweep should have looked at by `now`, the longest overdue first. */
export async function* readDue(table: Table, shard: number, now: number): AsyncGenerator<DueGame> {
  const pages = queryPages(table, {
    IndexName: 'due',
    KeyConditionExpression: '#shard = :shard AND lookAt <= :now',
    ExpressionAttributeNames: { '#shard': 'shard' },
    ExpressionAttributeValues: { ':shard': shard, ':now': now },
    Limit: 100,
  });
  for await (const page of pages) yield* page.map((item) => ({ gameId: gameIdOf(item), lookAt: Number(item.lookAt) }));
}

/** The game's own item goes last, so a deletion that stops early is found and finished by a later sweep. */
export async function deleteGame(table: Table, id: string, hasTime: () => boolean): Promise<boolean> {
  const own = keys.game(id);
  const pages = queryPages(table, {
    KeyConditionExpression: 'pk = :pk',
    ExpressionAttributeValues: { ':pk': own.pk },
    ProjectionExpression: 'pk, sk',
    ConsistentRead: true,
    Limit: MAX_BATCH_DELETE,
  });
  for await (const page of pages) {
    const rows = (page as Key[]).filter(({ sk }) => sk !== own.sk);
    await deleteItems(table, rows);
    if (!hasTime()) return false;
  }
  await deleteItems(table, [own]);
  return true;
}
