import { itemBytes, startDatabaseProxy } from '../../support/databaseProxy.ts';
import { startPig } from '../driver.ts';
import { alternate, compared, figure, median, progress, timed } from '../rounds.ts';

/** A page's worth, so that each count includes one whole cycle of the item growing and shedding a page. */
const CYCLE = 16;

export async function* length({ path, serve }) {
  const server = await serve();
  const proxy = await startDatabaseProxy(server.dynamodb);
  const watched = await serve(['--dynamodb', proxy.url]);
  const peer = await import('../peer/contender.js');

  /** A game whose next move is that one. */
  async function gameAt(move, through = server) {
    const table = await startPig(server);
    for (let made = 1; made < move; made++) await table.move('hold');
    return Object.assign(table, { url: through.url });
  }

  for (const move of [10, 5000]) {
    progress(`Bytes at move ${move}`);
    const table = await gameAt(move, watched);
    proxy.calls = [];
    for (let made = 0; made < CYCLE; made++) await table.move('hold');
    const writes = proxy.calls.filter(({ isWrite }) => isWrite).map(({ input }) => itemBytes(input.Item));
    const [largest, theirs] = [Math.max(...writes), await peer.bytesAtMove(move, path(`peer-${move}`))];
    yield {
      measure: `Bytes written at move ${figure(move)}`,
      ours: String(largest),
      against: `peer: ${theirs.toLocaleString('en')}`,
      ratio: figure(largest / theirs),
      target: 'at most 1,024',
      met: largest <= 1024,
    };
  }
  await watched.stop();
  await proxy.stop();

  async function timeOfCycle(table) {
    const times = [];
    for (let made = 0; made < CYCLE; made++) times.push(await timed(() => table.move('hold')));
    return median(times);
  }
  const long = await gameAt(5000);
  const short = await Promise.all(Array.from({ length: 42 }, () => gameAt(10)));
  const times = await alternate('Length', 41, { late: () => timeOfCycle(long), early: () => timeOfCycle(short.pop()) });
  yield compared('Time of move 5,000', times.late, ['move 10', times.early], { unit: 'ms', atMost: 1.1 });
  await server.stop();
}
