// How dynalite's store reaches LevelDB. By itself it writes an item and its index entries apart, and flushes neither.
import { setImmediate as nextTurn } from 'node:timers/promises';

/** An error with a status is a refusal in DynamoDB's words. Any other is a failure of the database. */
export type Failure = Error & { statusCode?: number; body?: object };
export type Callback<T = undefined> = (error?: Failure | null, value?: T) => void;

type Change = { type: 'put'; key: string; value: unknown } | { type: 'del'; key: string };

/** Resolves once these changes and all earlier ones are on the disk. */
export type Write = (changes: readonly Change[]) => Promise<void>;

/** LevelDB, with the callbacks that dynalite puts in place of its promises. */
export interface Level {
  open(): Promise<void>;
  iterator<Value>(range: { gt: string; lt: string; limit: number }): { all(): Promise<[string, Value][]> };
  keys(range: object): Cursor;
  values(range: object): Cursor;
  getSync(key: string): unknown;
  get(key: string, done: Callback<unknown>): void;
  put(key: string, value: unknown, done: Callback): void;
  del(key: string, done: Callback): void;
  batch(changes: readonly Change[], done: Callback): void;
}

interface Cursor {
  close(): Promise<void>;
  /** What dynalite calls when it has read enough. LevelDB's cursors have no such method. */
  return?(): Promise<void>;
}

const INDEX_PREFIX = 'index-';
/** Absent from a folder whose indexes were written apart from its items. */
const INDEXES_ARE_WHOLE = 'parlour~indexes-are-whole';
const STEP = 1000;

/** Makes dynalite's writes atomic and durable. A failed one is an unhandled rejection, which ends the thread. */
export function takeOverStorage(db: Level): Write {
  // dynalite's own `batch` drops the options.
  const { batch } = Object.getPrototypeOf(db) as { batch(changes: Change[], options: object): Promise<void> };
  const reading = trackCursors(db);
  const write = groupCommit(async (changes) => {
    if (reading.size > 0) await Promise.all(reading);
    await batch.call(db, changes, { sync: true });
  });

  function writeOne(change: Change, done: Callback): void {
    const flushed = write([change]);
    // dynalite writes an item as soon as its index entries are done. Saying so at once puts them all in one batch.
    if (change.key.startsWith(INDEX_PREFIX)) done();
    else void flushed.then(() => done());
  }
  db.put = (key, value, done) => writeOne({ type: 'put', key, value }, done);
  db.del = (key, done) => writeOne({ type: 'del', key }, done);
  db.batch = (changes, done) => void write(changes).then(() => done());
  // Handing a read to Node's pool of threads costs more than the read. LevelDB shows a batch only once it is flushed.
  db.get = (key, done) => process.nextTick(done, null, db.getSync(key));
  return write;
}

/**
 * Closes the cursors of queries, which dynalite leaves open, and gives the promises that the open ones will close.
 *
 * While a cursor is open, LevelDB keeps every version of an item that is written. The release in `level`, 1.20, can then
 * compact them so that an old one comes back: https://github.com/google/leveldb/issues/320. So writes wait for cursors.
 */
function trackCursors(db: Level): ReadonlySet<Promise<void>> {
  const reading = new Set<Promise<void>>();
  for (const method of ['keys', 'values'] as const) {
    const open = db[method].bind(db);
    db[method] = (range) => {
      const cursor = open(range);
      const closed = new Promise<void>((resolve) => (cursor.return = () => cursor.close().finally(resolve)));
      reading.add(closed);
      void closed.then(() => reading.delete(closed));
      return cursor;
    };
  }
  return reading;
}

/** One flush runs at a time, and all that arrives meanwhile shares the next. After a failure nothing is written. */
function groupCommit(flush: (changes: Change[]) => Promise<void>): Write {
  const waiting: (readonly Change[])[] = [];
  let flushed = Promise.resolve();
  return (changes) => {
    if (waiting.push(changes) === 1)
      flushed = flushed.then(() => nextTurn()).then(() => flush(waiting.splice(0).flat()));
    return flushed;
  };
}

/** Runs once for a folder. It changes no item and records its end last, so one that is cut short just starts again. */
export async function rebuildIndexes<Table extends { TableName: string }>(
  db: Level,
  write: Write,
  tables: Iterable<Table>,
  addToIndexes: (table: Table, item: object) => void,
): Promise<void> {
  if (db.getSync(INDEXES_ARE_WHOLE)) return;

  // Waiting for the disk after each step keeps a large table out of memory.
  for await (const entries of entriesUnder(db, INDEX_PREFIX))
    await write(entries.map(([key]) => ({ type: 'del', key })));
  for (const table of tables) {
    for await (const entries of entriesUnder<object>(db, `item-${table.TableName}~`)) {
      for (const [, item] of entries) addToIndexes(table, item);
      // Such a folder also kept old versions of its items. A cursor finds the newest, and this puts it above them all.
      await write(entries.map(([key, value]) => ({ type: 'put', key, value })));
    }
  }
  await write([{ type: 'put', key: INDEXES_ARE_WHOLE, value: true }]);
}

/** In steps, between which no cursor is open. dynalite's keys are ASCII. */
export async function* entriesUnder<Value>(db: Level, prefix: string): AsyncIterable<[string, Value][]> {
  for (let gt: string | undefined = prefix; gt;) {
    const entries: [string, Value][] = await db.iterator<Value>({ gt, lt: `${prefix}\x7f`, limit: STEP }).all();
    if (entries.length > 0) yield entries;
    gt = entries[STEP - 1]?.[0];
  }
}
