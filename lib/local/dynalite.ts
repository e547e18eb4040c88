// dynalite's store, checks and operations, put together without its web server. That lets this process call them
// directly and other programs over HTTP, under the same locks. These modules are not its public interface, so
// package.json names one exact version.
import type { RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import type { Transport } from '../store/direct.ts';
import {
  entriesUnder,
  rebuildIndexes,
  takeOverStorage,
  type Callback,
  type Failure,
  type Level,
  type Write,
} from './storage.ts';

interface TableDescription {
  readonly TableName: string;
  readonly TableStatus: string;
  readonly AttributeDefinitions: readonly { readonly AttributeName: string }[];
  readonly GlobalSecondaryIndexes?: readonly Index[];
  readonly LocalSecondaryIndexes?: readonly Index[];
}

interface Index {
  readonly Projection: { readonly ProjectionType: string };
}

type Item = Record<string, unknown>;

interface Engine {
  create(options: object): Store;
  updateIndexes(store: Store, table: TableDescription, before: Item | null, after: Item | null, done: Callback): void;
  /** Kept here, since every database of a process shares the module. */
  ownUpdateIndexes?: Engine['updateIndexes'];
}

interface Store {
  readonly db: Level;
  readonly tableDb: {
    put(name: string, table: TableDescription, done: Callback): void;
    del(name: string, done: Callback): void;
  };
  getTable(name: string, ...rest: unknown[]): void;
}

interface Operation {
  readonly checks: { readonly types: object; readonly custom?: unknown };
  readonly run: (store: Store, input: object, done: Callback<object>) => void;
}

const FULL_BATCH = 4;

const load = createRequire(import.meta.url);

const OPERATIONS = new Set(
  `BatchGetItem BatchWriteItem DeleteItem GetItem PutItem Query Scan UpdateItem CreateTable DeleteTable DescribeTable
  DescribeTimeToLive ListTables UpdateTable ListTagsOfResource TagResource UntagResource`.split(/\s+/),
);

/** With no path the data is in memory. A failed write is thrown past the caller, to end the thread unanswered. */
export async function openDynalite(path?: string): Promise<Transport> {
  const { create, updateIndexes } = loadEngine();
  const store = create({ path, createTableMs: 0 });
  await store.db.open().catch((error: Error) => Promise.reject(error.cause ?? error));
  const write = takeOverStorage(store.db);
  const tables = await rememberTables(store, write);
  await rebuildIndexes(store.db, write, tables, (table, item) =>
    updateIndexes(store, table, null, item as Item, () => undefined),
  );

  const { checkTypes, checkValidations } = load('dynalite/validations') as {
    checkTypes(input: unknown, types: object): object;
    checkValidations(input: object, types: object, custom: unknown, store: Store): void;
  };
  const loaded = new Map<string, Operation>();

  return (name, body) =>
    new Promise((resolve) => {
      if (!OPERATIONS.has(name)) return resolve(refusal('UnknownOperationException'));
      const { checks, run } = loaded.get(name) ?? loadOperation(name);
      loaded.set(name, { checks, run });
      let input: object;
      try {
        input = checkTypes(JSON.parse(body), checks.types);
        checkValidations(input, checks.types, checks.custom, store);
      } catch (error) {
        return resolve(answerOf(error as Failure) ?? refusal('SerializationException'));
      }
      run(store, input, (error, output = {}) => {
        const answer = error ? answerOf(error) : ([200, JSON.stringify(output)] as const);
        if (!answer) throw error;
        resolve(answer);
      });
    });
}

/** By itself dynalite writes an item's index entries again with each change. A move changes none of them. */
function loadEngine(): Engine {
  const loaded = load('dynalite/db') as Engine;
  const updateIndexes = (loaded.ownUpdateIndexes ??= loaded.updateIndexes);
  loaded.updateIndexes = (store, table, before, after, done) =>
    before && after && keepsIndexEntries(table, before, after)
      ? done()
      : updateIndexes(store, table, before, after, done);
  return loaded;
}

/** A table defines exactly the attributes that are keys, its own or an index's. */
function keepsIndexEntries(table: TableDescription, before: Item, after: Item): boolean {
  const { AttributeDefinitions, GlobalSecondaryIndexes = [], LocalSecondaryIndexes = [] } = table;
  const indexes = [...GlobalSecondaryIndexes, ...LocalSecondaryIndexes];
  return (
    indexes.every(({ Projection }) => Projection.ProjectionType === 'KEYS_ONLY') &&
    AttributeDefinitions.every(({ AttributeName: key }) => JSON.stringify(before[key]) === JSON.stringify(after[key]))
  );
}

function loadOperation(name: string): Operation {
  const file = name.replace(/^./, (first) => first.toLowerCase());
  return { checks: load(`dynalite/validations/${file}`), run: load(`dynalite/actions/${file}`) } as Operation;
}

function answerOf({ statusCode, body }: Failure): [number, string] | undefined {
  return statusCode ? [statusCode, JSON.stringify(body)] : undefined;
}

function refusal(name: string): [number, string] {
  return [400, JSON.stringify({ __type: `com.amazon.coral.service#${name}` })];
}

/** dynalite reads a table's description from disk for every call, which takes a third of its time. */
async function rememberTables(store: Store, write: Write): Promise<TableDescription[]> {
  const { db, tableDb, getTable } = store;
  const { put, del } = tableDb;
  const tables = new Map<string, TableDescription>();
  for await (const entries of entriesUnder<TableDescription>(db, 'table~')) {
    for (const [key, table] of entries) {
      // A full disk or a kill can leave a table half made. It holds nothing yet, and dynalite would never finish it.
      if (table.TableStatus === 'CREATING') await write([{ type: 'del', key }]);
      else tables.set(table.TableName, table);
    }
  }

  tableDb.put = (name, table, done) => {
    const written = structuredClone(table);
    put(name, table, () => {
      tables.set(name, written);
      done();
    });
  };
  tableDb.del = (name, done) => {
    tables.delete(name);
    del(name, done);
  };
  // The operations on items pass a callback alone. Those on tables pass more, and may change what they are given.
  store.getTable = (name, ...rest) => {
    const [done] = rest;
    const table = tables.get(name);
    if (typeof done === 'function' && table?.TableStatus === 'ACTIVE') done(null, table);
    else getTable(name, ...rest);
  };
  return [...tables.values()];
}

/**
 * Gathers what comes in one turn of the event loop, since waking another thread is dear. A full batch goes at once, or
 * each thread would sit idle while the other worked through a whole crowd.
 */
export function inBatches<T>(flush: (batch: T[]) => void): (item: T) => void {
  const batch: T[] = [];
  const send = (): unknown => batch.length > 0 && flush(batch.splice(0));
  return (item) => {
    const size = batch.push(item);
    if (size === FULL_BATCH) send();
    else if (size === 1) setImmediate(send);
  };
}

/** DynamoDB's protocol over HTTP. It asks nobody who they are, so it must be kept under a secret path. */
export function dynamoDbApi(transport: Transport): RequestListener {
  return async (request, response) => {
    const body = await text(request).catch(() => '');
    const [, operation = ''] = String(request.headers['x-amz-target']).split('.');
    const [status, answer] = await transport(operation, body);
    response.writeHead(status, { 'content-type': 'application/x-amz-json-1.0' }).end(answer);
  };
}
