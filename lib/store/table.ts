import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CALL_MS, type Connection, type Input, type Operation, type Output } from './connection.ts';
import { noteAnswer, noteFailure } from './downtime.ts';
import type { Key } from './keys.ts';

/** Every item carries a format. This one is that of all but games and pages, whose format is in envelope.ts. */
export const FORMAT = 1;

export const MAX_BATCH_GET = 100;
const MAX_BATCH_DELETE = 25;
const BATCH_PAUSES_MS = [0, 25, 100, 400];

export const LAST_CHARACTER = '\u{10ffff}';

const CONDITION_FAILED = 'ConditionalCheckFailedException';
const ACCESS_DENIED = 'AccessDeniedException';

/** What DynamoDB says of the request itself, so that sending it again would not help. */
const NOT_OUTAGES = [CONDITION_FAILED, 'ValidationException', 'SerializationException', ACCESS_DENIED];

/** No item has this key, so a call for it is never too busy and changes nothing. */
const NOWHERE: Key = { pk: 'heartbeat', sk: 'probe' };
const PROBE_MS = 1000;

export interface Table {
  readonly name: string;
  readonly connection: Connection;
  /** All calls must end by then, on the clock of `performance.now()`. Each request has its own. */
  readonly giveUpAt: number;
  /** The stage's clock, by which downtime is noted. Without it none is. */
  readonly now?: () => number;
}

export type Item = Record<string, unknown>;
export type Condition = Pick<
  Input<'PutItem'>,
  'ConditionExpression' | 'ExpressionAttributeNames' | 'ExpressionAttributeValues'
>;
export type Update = Omit<Input<'UpdateItem'>, 'TableName' | 'Key'> & { UpdateExpression: string };
export type Query = Omit<Input<'Query'>, 'TableName'>;

/** The table is throttled or out of reach. A write that ends in this may or may not have happened. */
export class TableUnavailable extends Error {
  override readonly name = 'TableUnavailable';

  constructor(cause: unknown) {
    super('The table did not answer.', { cause });
  }
}

export function openTable(name: string, connection: Connection): Table {
  return { name, connection, giveUpAt: Infinity };
}

/** The table's own doing, such as an outage or a missing right, and so no fault of the game that was asked for. */
export function isTableFailure(error: unknown): boolean {
  return error instanceof TableUnavailable || (error as Error | null)?.name === ACCESS_DENIED;
}

export async function getItem(table: Table, Key: Key): Promise<Item | undefined> {
  return (await call(table, 'GetItem', { TableName: table.name, Key, ConsistentRead: true })).Item;
}

/** Like the other writes, it gives the attributes that `ReturnValues` asks for, or null if the condition failed. */
export function putItem(
  table: Table,
  item: Key & Item,
  options?: Omit<Input<'PutItem'>, 'TableName' | 'Item'>,
): Promise<Item | null> {
  return written(call(table, 'PutItem', { TableName: table.name, Item: { format: FORMAT, ...item }, ...options }));
}

/** False if an item has that key, which may be this very one if the call was sent twice. */
export async function insertItem(table: Table, item: Key & Item): Promise<boolean> {
  return (await putItem(table, item, { ConditionExpression: 'attribute_not_exists(pk)' })) !== null;
}

/** Writes an item under a new revision, if it is still at `before` (null for absent). Gives its fields, or else null. */
export async function putRevised<Fields extends object>(
  table: Table,
  key: Key,
  fields: Fields,
  before: number | null,
): Promise<(Fields & { revision: number }) | null> {
  const revised = { ...fields, revision: newRevision() };
  return (await putItem(table, { ...key, ...revised }, ifRevision(before, revised.revision))) && revised;
}

export function updateItem(table: Table, Key: Key, update: Update): Promise<Item | null> {
  return written(call(table, 'UpdateItem', { ...update, TableName: table.name, Key }));
}

/** An update that may make its item, and so sets the format too. */
export function upsertItem(table: Table, key: Key, update: Update): Promise<Item | null> {
  const [before, assignments] = update.UpdateExpression.split('SET ');
  return updateItem(table, key, {
    ...update,
    UpdateExpression: `${before} SET #format = :format${assignments ? `, ${assignments}` : ''}`.trim(),
    ExpressionAttributeNames: { ...update.ExpressionAttributeNames, '#format': 'format' },
    ExpressionAttributeValues: { ...update.ExpressionAttributeValues, ':format': FORMAT },
  });
}

export function deleteItem(table: Table, Key: Key, condition?: Condition): Promise<Item | null> {
  return written(call(table, 'DeleteItem', { TableName: table.name, Key, ReturnValues: 'ALL_OLD', ...condition }));
}

/** Follows the cursor, since a page can be short or even empty before the end. */
export async function* queryPages(table: Table, query: Query): AsyncGenerator<Item[]> {
  let cursor: Item | undefined;
  do {
    const page = await call(table, 'Query', { ...query, TableName: table.name, ExclusiveStartKey: cursor });
    yield page.Items ?? [];
    cursor = page.LastEvaluatedKey;
  } while (cursor);
}

/** The first `count` items that a query finds. */
export async function queryItems(table: Table, query: Query, count = Infinity): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of queryPages(table, query)) {
    items.push(...page);
    if (items.length >= count) break;
  }
  return items.slice(0, count);
}

/** One page of the whole table or of an index, in no order. It has no cursor if it is the last. */
export async function scanPage(
  table: Table,
  scan: Omit<Input<'Scan'>, 'TableName'>,
): Promise<{ items: Item[]; cursor?: Item }> {
  const page = await call(table, 'Scan', { ...scan, TableName: table.name });
  return { items: page.Items ?? [], cursor: page.LastEvaluatedKey };
}

/** The items of one partition whose sort keys lie between two others, both included. */
export function queryRange(table: Table, first: Key, last: Key): Promise<Item[]> {
  return queryItems(table, between(first, last));
}

/** The items of one partition whose sort keys begin with this one. */
export function queryPrefix(table: Table, prefix: Key): Promise<Item[]> {
  return queryRange(table, prefix, { ...prefix, sk: prefix.sk + LAST_CHARACTER });
}

/** The last of what `queryRange` would give, without reading the others. */
export async function queryLast(table: Table, first: Key, last: Key): Promise<Item | undefined> {
  return (await queryItems(table, { ...between(first, last), ScanIndexForward: false, Limit: 1 }, 1))[0];
}

function between(first: Key, last: Key): Query {
  return {
    KeyConditionExpression: 'pk = :pk AND sk BETWEEN :first AND :last',
    ExpressionAttributeValues: { ':pk': first.pk, ':first': first.sk, ':last': last.sk },
    ConsistentRead: true,
  };
}

/** In no order. Keys that have no item are left out. */
export async function getItems(table: Table, wanted: Key[]): Promise<Item[]> {
  const items: Item[] = [];
  await inBatches(wanted, MAX_BATCH_GET, async (Keys) => {
    const RequestItems = { [table.name]: { Keys, ConsistentRead: true } };
    const { Responses, UnprocessedKeys } = await call(table, 'BatchGetItem', { RequestItems });
    items.push(...(Responses?.[table.name] ?? []));
    return (UnprocessedKeys?.[table.name]?.Keys ?? []) as Key[];
  });
  return items;
}

export function deleteItems(table: Table, unwanted: Key[]): Promise<void> {
  return inBatches(unwanted, MAX_BATCH_DELETE, async (remaining) => {
    const RequestItems = { [table.name]: remaining.map(({ pk, sk }) => ({ DeleteRequest: { Key: { pk, sk } } })) };
    const { UnprocessedItems } = await call(table, 'BatchWriteItem', { RequestItems });
    return (UnprocessedItems?.[table.name] ?? []).map((request) => request.DeleteRequest?.Key as Key);
  });
}

/** Empties a partition but for one item. False if it ran out of time first. */
export async function deleteAllBeside(table: Table, own: Key, hasTime = (): boolean => true): Promise<boolean> {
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
  return true;
}

/** Random and not counted, so that a write can tell its own revision from a rival's. */
export function newRevision(): number {
  return randomInt(2 ** 48 - 1);
}

/**
 * Lets an item go from one revision, or from being absent, to the next. It also holds if the item is there already,
 * because the SDK sends a write again when its answer is lost, and that must not look like a lost race.
 */
export function ifRevision(before: number | null, next: number): Condition {
  if (before === null) {
    return {
      ConditionExpression: 'attribute_not_exists(pk) OR revision = :next',
      ExpressionAttributeValues: { ':next': next },
    };
  }
  return {
    // The embedded database parses this form in a third of the time that `revision IN (…)` takes.
    ConditionExpression: '#r = :before OR #r = :next',
    ExpressionAttributeNames: { '#r': 'revision' },
    ExpressionAttributeValues: { ':before': before, ':next': next },
  };
}

/** DynamoDB's time to live is in seconds. */
export function ttlAt(time: number): number {
  return Math.floor(time / 1000);
}

/** Sends within a time limit, and gives being throttled or out of reach one name. */
async function call<Name extends Operation>(table: Table, operation: Name, input: Input<Name>): Promise<Output<Name>> {
  const limitMs = Math.min(CALL_MS, table.giveUpAt - performance.now());
  if (limitMs <= 0) throw new TableUnavailable(new Error("The request's time is up."));
  const sentAt = table.now?.();
  try {
    return await send(table, operation, input, limitMs);
  } catch (error) {
    if (error instanceof TableUnavailable && sentAt !== undefined) await probe(table, operation, sentAt);
    throw error;
  }
}

async function send<Name extends Operation>(
  { connection, now }: Table,
  operation: Name,
  input: Input<Name>,
  limitMs: number,
): Promise<Output<Name>> {
  const answer = connection.send(operation, input, limitMs);
  await answer.catch((error: Error) => {
    if (!NOT_OUTAGES.includes(error.name)) throw new TableUnavailable(error);
  });
  if (now) noteAnswer(connection, operation, now());
  return answer;
}

/**
 * Tells the table's downtime from one busy item or one lost call, by making the same kind of call for another key. Only
 * the two kinds that a move needs count, and a request that has run out of time proves nothing.
 */
async function probe(table: Table, operation: Operation, sentAt: number): Promise<void> {
  const { name: TableName, connection, giveUpAt, now } = table;
  const probes: { [Name in Operation]?: Input<Name> } = {
    GetItem: { TableName, Key: NOWHERE, ConsistentRead: true },
    PutItem: { TableName, Item: NOWHERE, ConditionExpression: 'attribute_exists(pk)' },
  };
  const input = probes[operation];
  if (!input || !now || giveUpAt - performance.now() < PROBE_MS) return;
  await send(table, operation, input, PROBE_MS).catch((error: unknown) => {
    if (error instanceof TableUnavailable) noteFailure(connection, operation, sentAt, now());
  });
}

async function written(write: Promise<{ Attributes?: Item }>): Promise<Item | null> {
  try {
    return (await write).Attributes ?? {};
  } catch (error) {
    if ((error as Error).name === CONDITION_FAILED) return null;
    throw error;
  }
}

/** `sendBatch` gives the keys that are still to do, since a throttled batch call succeeds in part. */
async function inBatches(all: Key[], size: number, sendBatch: (keys: Key[]) => Promise<Key[]>): Promise<void> {
  const batches = Array.from({ length: Math.ceil(all.length / size) }, async (_, index) => {
    let remaining = all.slice(index * size, (index + 1) * size);
    for (const pause of BATCH_PAUSES_MS) {
      if (pause > 0) await sleep(pause);
      remaining = await sendBatch(remaining);
      if (remaining.length === 0) return;
    }
    throw new TableUnavailable(new Error(`${remaining.length} keys stayed unprocessed.`));
  });
  await Promise.all(batches);
}
