import { setTimeout as sleep } from 'node:timers/promises';
import { pick, seededRandom } from '../../../lib/engine/random.ts';
import { startDatabase } from '../../support/database.ts';
import { startDatabaseProxy } from '../../support/databaseProxy.ts';
import { isGameWrite } from '../../support/play.ts';
import { startServer } from '../../support/server.ts';

/** How many calls in a thousand meet each. A `late` call reaches the table after its sender has timed out. */
const FAULT_ODDS = { throttle: 30, fail: 30, 'fail-after': 30, 'lose-answer': 30, hang: 3, late: 3 };
const LOTTERY = Object.entries(FAULT_ODDS).flatMap(([fault, odds]) => Array(odds).fill(fault));
const LATE_MS = 3000;

const KILLS = ['killed, and its write stored', 'killed, and its write dropped'];

/** Counted in writes and not in time, so that a slow machine meets as many kills as a quick one. */
const WRITES_BETWEEN_KILLS = { least: 100, spread: 300 };

export const CLUSTER_KINDS = [
  ...Object.keys(FAULT_ODDS).flatMap((fault) => [`${fault}: game write`, `${fault}: other call`]),
  ...KILLS,
  'restarted',
];

/** Two real servers on one table. Each has a proxy of its own, so that it can be killed in the middle of a write. */
export async function startCluster(seed, tally) {
  const random = seededRandom(`${seed} faults`);
  const database = await startDatabase();
  const proxies = await Promise.all([0, 1].map(() => startDatabaseProxy(database.url)));
  const launch = ({ url }) => startServer({ flags: ['--dynamodb', url], env: { PARLOUR_TABLE: database.table.name } });
  const servers = await Promise.all(proxies.map(launch));

  const nextKill = () => WRITES_BETWEEN_KILLS.least + random.below(WRITES_BETWEEN_KILLS.spread);
  let writesLeft = nextKill();
  let kills = 0;
  let restart = Promise.resolve();

  async function killDuringWrite(index) {
    // The other server stays up until this one is back.
    writesLeft = Infinity;
    const stored = kills++ % 2 === 0;
    const killed = servers[index].kill();
    restart = killed.then(async () => {
      tally.add(KILLS[stored ? 0 : 1]);
      await servers[index].stop();
      servers[index] = await launch(proxies[index]);
      tally.add('restarted');
      writesLeft = nextKill();
    });
    // `calm` reports a restart that failed.
    restart.catch(() => {});
    await killed;
    return stored ? undefined : 'fail';
  }

  function disturb(index, call) {
    // A server that cannot find its table as it starts, or note that it was down, is right to exit.
    if (call.operation.endsWith('Table') || call.pk === 'heartbeat') return;
    if (isGameWrite(call) && --writesLeft <= 0) return killDuringWrite(index);
    if (random.below(1000) >= LOTTERY.length) return;
    const fault = pick(LOTTERY, random);
    tally.add(`${fault}: ${isGameWrite(call) ? 'game write' : 'other call'}`);
    return fault === 'late' ? sleep(LATE_MS) : fault;
  }
  proxies.forEach((proxy, index) => (proxy.intercept = (call) => disturb(index, call)));

  /** Ends the faults and the kills, and waits for the calls that are still held back. */
  async function calm() {
    for (const proxy of proxies) proxy.intercept = null;
    await Promise.all([restart, sleep(LATE_MS)]);
    // Requests go on to the other server, so one that is out of reach would otherwise show only as races that never came.
    for (const { url, output } of servers) {
      await fetch(`${url}/v1/health`).catch((cause) => {
        throw new Error(`${url} does not answer. It last wrote:\n${output().slice(-2000)}`, { cause });
      });
    }
  }

  return {
    servers,
    calm,
    /** Gives the exit codes, in which a server that died by itself shows. */
    async stop() {
      for (const proxy of proxies) proxy.intercept = null;
      await restart.catch(() => {});
      const codes = await Promise.all(servers.map((server) => server.stop()));
      await Promise.all([...proxies, database].map((part) => part.stop()));
      return codes;
    },
  };
}
