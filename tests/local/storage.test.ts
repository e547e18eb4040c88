import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Level } from 'level';
import { ownStack, tableOf } from '../../lib/build/stack.ts';
import { openDynalite } from '../../lib/local/dynalite.ts';
import { directConnection } from '../../lib/store/direct.ts';
import { indexedItem, indexFaults } from '../support/indexes.ts';

const TableName = 'parlour';

/** Every call by which LevelDB is told to write, and what must happen before one is passed on. */
let writes, beforeWrite;
let folder, opened;

beforeEach(() => {
  [writes, beforeWrite, opened] = [[], undefined, []];
  folder = mkdtempSync(join(tmpdir(), 'parlour-storage-'));
  for (const method of ['_put', '_del', '_batch', '_open']) {
    const native = Level.prototype[method];
    jest.spyOn(Level.prototype, method).mockImplementation(async function (...args) {
      if (method === '_open') opened.push(this);
      else {
        const keys = method === '_batch' ? args[0].map(({ key }) => key) : [args[0]];
        writes.push({ kinds: keys.map((key) => key.split(/[-~]/)[0]), isFlushed: args.at(-1).sync === true });
        await beforeWrite?.();
      }
      return native.apply(this, args);
    });
  }
});
afterEach(async () => {
  await close();
  jest.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

/** As a kill does, this waits for no write. */
const close = () => Promise.all(opened.splice(0).map((db) => Level.prototype.close.call(db)));

async function open() {
  const transport = await openDynalite(folder);
  const call = async (operation, input) => JSON.parse((await transport(operation, JSON.stringify(input)))[1]);
  await call('CreateTable', { ...tableOf(ownStack()), TableName });
  while ((await call('DescribeTable', { TableName })).Table.TableStatus !== 'ACTIVE') await nextTurn();
  const { send } = directConnection(transport);
  return (operation, input) => send(operation, { TableName, ...input }, 60_000);
}

/** Holds each write back until `finish` is called. */
function slowDisk() {
  const held = [];
  writes = [];
  beforeWrite = () => new Promise((resolve) => held.push(resolve));
  return {
    async reached() {
      // Some more turns, in which whatever does not wait for the disk would go ahead.
      for (let turns = 0; turns < 20; turns += Number(held.length > 0)) await nextTurn();
    },
    finish: () => held.splice(0).forEach((resolve) => resolve()),
  };
}

const Key = { pk: 'item#0', sk: 'item' };

it.each([
  ['PutItem', { Item: indexedItem(0, 2) }, 4],
  ['PutItem', { Item: { ...indexedItem(0, 1), isOnlyChange: true } }, 0],
  ['UpdateItem', { Key, UpdateExpression: 'REMOVE lookAt' }, 2],
  ['DeleteItem', { Key }, 2],
])('writes the item and the index entries of a %s in one flushed batch', async (operation, input, entries) => {
  const send = await open();
  await send('PutItem', { Item: indexedItem(0, 1) });
  writes = [];

  await send(operation, input);

  expect(writes).toEqual([{ kinds: [...Array(entries).fill('index'), 'item'], isFlushed: true }]);
  expect(await indexFaults(send)).toEqual([]);
});

it('neither acknowledges nor shows a write before its flush, and shares the next among all who wait', async () => {
  const send = await open();
  const disk = slowDisk();
  const acknowledged = [];
  const put = (id) => send('PutItem', { Item: indexedItem(id, 1) }).then(() => acknowledged.push(id));

  const puts = [put(0)];
  await disk.reached();
  for (let id = 1; id <= 15; id++) await nextTurn(puts.push(put(id)));
  expect(await send('GetItem', { Key })).toEqual({});
  expect(acknowledged).toEqual([]);

  disk.finish();
  await disk.reached();
  expect(acknowledged).toEqual([0]);
  expect(writes.map(({ kinds }) => kinds.filter((kind) => kind === 'item').length)).toEqual([1, 15]);

  disk.finish();
  await Promise.all(puts);
  expect(writes.map(({ isFlushed }) => isFlushed)).toEqual([true, true]);
});

it.each([
  ['Scan', {}],
  ['Scan', { Limit: 1 }],
  ['Query', { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues: { ':pk': 'item#0' } }],
  ['ListTables', {}],
])('closes the cursor of a %s %j, and starts no write until then', async (operation, input) => {
  const send = await open();
  for (const id of [0, 1, 2]) await send('PutItem', { Item: indexedItem(id, 1) });
  let letClose;
  const { _iterator } = Level.prototype;
  const closing = new Promise((reached) => {
    jest.spyOn(Level.prototype, '_iterator').mockImplementation(function (options) {
      const cursor = _iterator.call(this, options);
      const close = cursor._close.bind(cursor);
      return Object.assign(cursor, { _close: () => new Promise((go) => reached((letClose = go))).then(close) });
    });
  });
  await Promise.all([send(operation, input), closing]);
  writes = [];

  const put = send('PutItem', { Item: indexedItem(0, 2) });
  for (let turns = 0; turns < 20; turns++) await nextTurn();
  expect(writes).toEqual([]);

  letClose();
  await put;
  expect(writes).toHaveLength(1);
});

describe('a folder whose indexes were written apart from its items', () => {
  const COUNT = 1100;

  /** It has only dynalite's own keys. Some index entries are missing, and some have outlived their items. */
  beforeEach(async () => {
    const send = await open();
    await Promise.all(Array.from({ length: COUNT + 1 }, (_, id) => send('PutItem', { Item: indexedItem(id, 1) })));
    await close();
    const db = new Level(folder);
    const keys = await db.keys().all();
    const lost = [
      ...keys.filter((key) => !/^(table|item|index)\b/.test(key)),
      ...keys.filter((key) => key.startsWith('index-')).filter((_, at) => at % 100 === 0),
      keys.find((key) => key.startsWith('item-')),
    ];
    await db.batch(lost.map((key) => ({ type: 'del', key })));
    await close();
  });

  async function expectWhole() {
    const send = await open();
    expect(await indexFaults(send)).toEqual([]);
    expect((await send('Scan', { Select: 'COUNT' })).Count).toBe(COUNT);
    await close();
  }

  it('has them rebuilt, once', async () => {
    await expectWhole();
    writes = [];

    await open();

    expect(writes).toEqual([]);
  });

  it('is whole after rebuilds that were cut short', async () => {
    for (const cutAt of [2, 3]) {
      writes = [];
      await new Promise((cut) => {
        beforeWrite = () => writes.length === cutAt && new Promise(() => cut(cutAt));
        openDynalite(folder).catch(() => undefined);
      });
      await close();
    }
    beforeWrite = undefined;

    await expectWhole();
  });
});
