import { deleteItems, getItems, putItem, queryLast, queryPrefix } from '../../lib/store/table.ts';
import { useStage } from '../support/stage.ts';

const stage = useStage();

async function fill(pk, sortKeys) {
  const keys = sortKeys.map((sk) => ({ pk, sk }));
  for (const key of keys) await putItem(stage.database.table, key);
  return keys;
}

test('more keys than one batch call takes are all read, and all deleted', async () => {
  const { table } = stage.database;
  const keys = await fill('many', [...Array(101).keys()].map(String));
  expect(await getItems(table, keys)).toHaveLength(101);
  await deleteItems(table, keys.slice(1));
  expect(await getItems(table, keys)).toMatchObject([keys[0]]);
});

test('a prefix finds the keys that go on in any script, and not their neighbours', async () => {
  const { table } = stage.database;
  const keys = await fill('some', ['a', 'b#', 'b#1', 'b#~~', 'b#é', 'b$', 'c']);
  expect(await queryPrefix(table, { pk: 'some', sk: 'b#' })).toMatchObject(keys.slice(1, 5));
  expect(await queryLast(table, keys[0], { pk: 'some', sk: 'b#2' })).toMatchObject(keys[2]);
});
