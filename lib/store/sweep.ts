import type { Job } from '../game/outbox.ts';
import { unpackOutbox } from './codec.ts';
import { keys, outboxIdOf, playerIdOf } from './keys.ts';
import { PLAYER_SHARD } from './shards.ts';
import { deleteAllBeside, deleteItems, queryItems, queryPages, updateItem, type Query, type Table } from './table.ts';

export const DUE_PAGE = 100;

type DueGame = { readonly gameId: string; readonly nextCheckAt: number };
type DuePlayer = { readonly playerId: string; readonly nextCheckAt: number };

/** The games, or the mailboxes, of one shard that the sweep should have checked by `now`, the longest overdue first, in pages. */
export async function* readDue(table: Table, shard: number, now: number): AsyncGenerator<DueGame[]> {
  for await (const page of queryPages(table, dueIn(shard, now))) {
    yield page.map((item) => ({ gameId: outboxIdOf(item), nextCheckAt: Number(item.lookAt) }));
  }
}

/** The banned and erased players whose games have still to be cleared, the longest overdue first. */
export async function readDuePlayers(table: Table, now: number): Promise<DuePlayer[]> {
  const items = await queryItems(table, dueIn(PLAYER_SHARD, now));
  return items.map((item) => ({ playerId: playerIdOf(item), nextCheckAt: Number(item.lookAt) }));
}

function dueIn(shard: number, now: number): Query {
  return {
    IndexName: 'due',
    KeyConditionExpression: '#shard = :shard AND lookAt <= :now',
    ExpressionAttributeNames: { '#shard': 'shard' },
    ExpressionAttributeValues: { ':shard': shard, ':now': now },
    Limit: DUE_PAGE,
  };
}

interface FailingGame {
  /** When the sweep first failed on it. */
  readonly since: number;
  readonly outbox: readonly Job[];
}

/** Null if the game is gone. Any write of the game clears `failingSince`. */
export async function setFailingSince(table: Table, id: string, now: number): Promise<FailingGame | null> {
  const item = await updateItem(table, keys.game(id), {
    UpdateExpression: 'SET failingSince = if_not_exists(failingSince, :now)',
    ConditionExpression: 'attribute_exists(pk)',
    ExpressionAttributeValues: { ':now': now },
    ReturnValues: 'ALL_NEW',
  });
  return item && { since: Number(item.failingSince), outbox: unpackOutbox(item) };
}

/** Changes only the time of the next check, so that a release that can read the game finds it as it was. */
export async function postpone(table: Table, id: string, failingSince: number, nextCheckAt: number): Promise<void> {
  await updateItem(table, keys.game(id), {
    UpdateExpression: 'SET lookAt = :nextCheckAt',
    ConditionExpression: 'failingSince = :since',
    ExpressionAttributeValues: { ':nextCheckAt': nextCheckAt, ':since': failingSince },
  });
}

/** The game's own item goes last, so a deletion that stops early is found and finished by a later sweep. */
export async function deleteGame(table: Table, id: string, hasTime: () => boolean): Promise<boolean> {
  const own = keys.game(id);
  if (!(await deleteAllBeside(table, own, hasTime))) return false;
  await deleteItems(table, [own]);
  return true;
}
