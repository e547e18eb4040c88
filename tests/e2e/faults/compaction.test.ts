// Enough writes to make LevelDB compact its files many times, which no quicker test does.
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ownStack, tableOf } from '../../../lib/build/stack.ts';
import { openDynalite } from '../../../lib/local/dynalite.ts';
import { directConnection } from '../../../lib/store/direct.ts';
import { scratch } from '../scratch.ts';

const [ITEMS, AT_ONCE, VERSIONS, BYTES] = [48, 4, 20, 50_000];

test('an item never goes back to an earlier version, and old versions leave the disk', async () => {
  const folder = join(scratch, 'compacted');
  const connection = directConnection(await openDynalite(folder));
  const send = (operation, input) => connection.send(operation, { TableName: 'parlour', ...input }, 60_000);
  await send('CreateTable', tableOf(ownStack()));
  while ((await send('DescribeTable', {})).Table.TableStatus !== 'ACTIVE') await nextTurn();

  const written = [];
  const stale = new Set();
  async function play(pk) {
    for (let version = 1; version <= VERSIONS; version++) {
      await send('PutItem', { Item: { pk, sk: 'game', version, data: randomBytes(BYTES) } });
      await send('Query', { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues: { ':pk': 'none' } });
    }
    written.push(pk);
    for (const each of written) {
      const { Item } = await send('GetItem', { Key: { pk: each, sk: 'game' }, ProjectionExpression: 'version' });
      if (Item.version !== VERSIONS) stale.add(each);
    }
  }
  for (let first = 0; first < ITEMS; first += AT_ONCE)
    await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => play(`game#${first + index}`)));

  expect([...stale]).toEqual([]);
  const sizes = readdirSync(folder).map((file) => statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan((ITEMS * VERSIONS * BYTES) / 2);
});
