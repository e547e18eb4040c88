import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { useStudio } from './studio.ts';

const { stage, people } = useStudio();
const add = (owner = null) => stage.server.storage.update(owner, 'count', (count = 0) => count + 1);
const count = (owner = null) => stage.server.storage.get(owner, 'count');
const isValueWrite = ({ isWrite, sk }) => isWrite && sk.startsWith('value');

test('each owner has their own values, and a key is only text', async () => {
  const { storage } = stage.server;
  const key = 'profile #:a ☃';
  expect(await storage.update(people.ada.id, key, () => ({ list: [null, 'é'], at: new Date(0) }))).toEqual({
    list: [null, 'é'],
    at: '1970-01-01T00:00:00.000Z',
  });
  expect(await Promise.all([people.bo.id, null].map((owner) => storage.get(owner, key)))).toEqual([
    undefined,
    undefined,
  ]);
  await storage.delete(people.ada.id, key);
  expect(await storage.get(people.ada.id, key)).toBeUndefined();
});

test('updates that race each happen once', async () => {
  const counts = await Promise.all(Array.from({ length: 20 }, () => add()));
  expect([new Set(counts).size, await count()]).toEqual([20, 20]);
});

test.each([
  ['another update', () => add(), 2],
  ['a deletion', () => stage.server.storage.delete(null, 'count'), undefined],
])('an update whose answer is lost happens once, even if %s comes before it is sent again', async (_, other, end) => {
  stage.proxy.intercept = (call) => {
    if (!isValueWrite(call)) return;
    stage.interleave(isValueWrite, other);
    return 'lose-answer';
  };
  expect([await add(), await count()]).toEqual([1, end]);
});

test.each(['fail', 'fail-after'])('an update outlasts the fault %s on all the tries of one write', async (fault) => {
  let faults = 4;
  stage.proxy.intercept = (call) => (isValueWrite(call) && faults-- > 0 ? fault : undefined);
  expect([await add(), await count()]).toEqual([1, 1]);
});

test('when it cannot tell whether it was stored, it fails and is not applied again', async () => {
  stage.proxy.intercept = (call) => {
    if (!isValueWrite(call)) return;
    stage.interleave(isValueWrite, async () => {
      for (let made = 0; made < 32; made++) await add();
    });
    return 'lose-answer';
  };
  await expect(add()).rejects.toThrow('changes too fast');
  expect(await count()).toBe(33);
});

test.each([
  ['ada', 'key', () => 1, "The owner of a value is a player's id"],
  [undefined, 'key', () => 1, "The owner of a value is a player's id"],
  [null, '', () => 1, 'A storage key is text of 1 to 200 characters.'],
  [null, 'key', () => 'é'.repeat(32_768), 'The value is 65538 bytes as JSON, and the limit is 65536.'],
  [null, 'key', async () => 1, 'cannot be async'],
  [null, 'key', () => ({ coins: NaN }), '"coins" is NaN, which JSON cannot hold.'],
  [null, 'key', () => JSON.parse('{'), 'JSON'],
])('a wrong update (%#) says why, and stores nothing', async (owner, key, change, words) => {
  const calls = await stage.callsOf(() =>
    expect(stage.server.storage.update(owner, key, change)).rejects.toThrow(words),
  );
  expect(calls.filter(({ isWrite }) => isWrite)).toEqual([]);
});

test("an erasure deletes a player's values, with one that races it, and a later update stores nothing", async () => {
  const { ada, bo } = people;
  for (const { id } of [ada, bo]) await add(id);
  await stage.server.erase(ada.id);
  await add(ada.id);
  expect(await count(ada.id)).toBeUndefined();

  stage.interleave(isValueWrite, () => stage.server.erase(bo.id));
  await stage.server.storage.update(bo.id, 'late', () => 1);
  stage.wait(91_000);
  await stage.sweep();
  const { Items } = await stage.database.client.send(new ScanCommand({ TableName: stage.table.name }));
  expect(Items.filter(({ sk }) => sk.S.startsWith('value'))).toEqual([]);
});

test('a write that arrives after its update has started over changes nothing', async () => {
  let late;
  stage.proxy.intercept = async (call) => {
    if (!isValueWrite(call)) return;
    [late, stage.proxy.intercept] = [call, null];
    await stage.server.storage.update(null, 'count', () => 100);
    return 'fail';
  };
  await add();
  await stage.proxy.transport(late.operation, JSON.stringify(late.input));
  expect(await count()).toBe(101);
});
