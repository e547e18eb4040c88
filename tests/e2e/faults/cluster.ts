import { setTimeout as sleep } from 'node:timers/promises';
import { pick, seededRandom } from '../../../lib/engine/random.ts';
import { CALL_MS } from '../../../lib/store/connection.ts';
import { startDatabaseProxy } from '../../support/databaseProxy.ts';
import { isGameWrite } from '../../support/play.ts';
import { SECRET, startReceiver } from '../../support/receiver.ts';
import { startServer } from '../../support/server.ts';
import { startDatabase } from './database.ts';

/** How many calls in a thousand meet each. A `late` call reaches the table after its sender has timed out. */
const FAULT_ODDS = { throttle: 30, fail: 30, 'fail-after': 30, 'lose-answer': 30, hang: 3, late: 3 };
const LOTTERY = Object.entries(FAULT_ODDS).flatMap(([fault, odds]) => Array(odds).fill(fault));
const LATE_MS = 3000;
/** About how long each keeps its sender waiting: until the call's time is up, or until the SDK tries again. */
const WAITS_MS = { hang: CALL_MS, late: CALL_MS, throttle: 250, other: 50 };

const KILLS = ['killed, and its write stored', 'killed, and its write dropped'];
const DATABASE_KILL = 'database killed during a write';

/** Counted in writes and not in time, so that a slow machine meets as many kills as a quick one. */
const WRITES_BETWEEN_KILLS = { least: 100, spread: 300 };
/** The spread grows with each kill up to this many times, or a long run would spend its time starting servers. */
const WIDEST_SPREAD = 60;
/** A restart gives every running clock its time again, so none would run out without a lull after every fourth kill. */
const LULL_MS = 12_000;

/** How the webhook answers, each as often as the others. */
const WEBHOOK_ANSWERS = [500, 'reset', ...Array(18).fill(204)];
/** Telling of a turn costs more than the move did, so only every fourth server that starts does it. */
const ALL_BUT_TURNS = 'game.invited,game.declined,game.started,game.finished,seat.released,player.banned,player.erased';
const FLAGS = ['--config', 'tests/e2e/faults/parlour.config.ts', '--dynamodb'];

export const CLUSTER_KINDS = [
  ...Object.keys(FAULT_ODDS).flatMap((fault) => [`${fault}: game write`, `${fault}: other call`]),
  ...KILLS,
  DATABASE_KILL,
  'restarted',
  'notice taken',
  'notice failed',
];

/** Two real servers on one table, with a webhook. Each has its own proxy, so that it can be killed during a write. */
export async function startCluster(seed, { tally, history, report, gate }) {
  const random = seededRandom(`${seed} faults`);
  const database = await startDatabase((item) => history.stored(item));
  const proxies = await Promise.all([0, 1].map(() => startDatabaseProxy(database.transport)));
  const receiver = await startReceiver();
  const env = { PARLOUR_TABLE: database.table.name, PARLOUR_WEBHOOK_URL: receiver.url, PARLOUR_WEBHOOK_SECRET: SECRET };
  let launches = 0;
  function launch(index) {
    const PARLOUR_EVENTS = launches++ % 4 === 0 ? undefined : ALL_BUT_TURNS;
    return startServer({ flags: [...FLAGS, proxies[index].url], env: { ...env, PARLOUR_EVENTS } });
  }
  const servers = await Promise.all([0, 1].map(launch));

  let kills = 0;
  const { least, spread } = WRITES_BETWEEN_KILLS;
  const nextKill = () => least + random.below(spread * Math.min(kills ** 2 || 1, WIDEST_SPREAD));
  let writesLeft = nextKill();
  let restart = Promise.resolve();
  let lastLate = Promise.resolve();
  let lullUntil = 0;
  let isCalm = false;

  async function killDuringWrite(index) {
    // The other server stays up until this one is back.
    writesLeft = Infinity;
    const stored = kills++ % 2 === 0;
    const killed = servers[index].kill();
    restart = killed.then(async () => {
      tally.add(KILLS[stored ? 0 : 1]);
      await servers[index].stop();
      servers[index] = await launch(index);
      tally.add('restarted');
      writesLeft = nextKill();
      if (kills % 4 === 2) lullUntil = Date.now() + LULL_MS;
    });
    // `calm` reports a restart that failed.
    restart.catch(() => {});
    await killed;
    return stored ? undefined : 'fail';
  }

  function killDatabase() {
    // No server may be starting meanwhile.
    writesLeft = Infinity;
    // Once this write has left for the database, and at times once it may be on the disk.
    restart = sleep(random.below(3))
      .then(database.kill)
      .then(({ faults, unanswered, landed }) => {
        report(faults);
        if (unanswered > 0) tally.add(DATABASE_KILL);
        if (landed > 0) tally.add('database killed between a write and its answer');
        writesLeft = unanswered > 0 ? nextKill() : least;
      });
    restart.catch((error) => report([error.message]));
  }

  function disturb(index, call) {
    // A long run would keep a million.
    proxies[index].calls.length = 0;
    tally.add('calls to the table');
    // A server that cannot find its table as it starts, or note that it was down, is right to exit.
    // The probe after a failed call has that `pk` too, so these faults are never an outage and clocks still run out.
    if (isCalm || call.operation.endsWith('Table') || call.pk === 'heartbeat') return;
    if (isGameWrite(call) && Date.now() > lullUntil && --writesLeft <= 0) {
      const isDatabasesTurn = 2 * tally.counts[DATABASE_KILL] < kills;
      return isDatabasesTurn ? killDatabase() : killDuringWrite(index);
    }
    if (random.below(1000) >= LOTTERY.length) return;
    const fault = pick(LOTTERY, random);
    tally.add(`${fault}: ${isGameWrite(call) ? 'game write' : 'other call'}`);
    gate.lend(WAITS_MS[fault] ?? WAITS_MS.other);
    return fault === 'late' ? (lastLate = sleep(LATE_MS)) : fault;
  }
  proxies.forEach((proxy, index) => (proxy.intercept = (call) => disturb(index, call)));

  receiver.answer = (notice) => {
    receiver.tries.length = receiver.taken.length = receiver.paths.length = 0;
    if (notice.data.game) history.witness(notice.data.game);
    const answer = isCalm ? 204 : pick(WEBHOOK_ANSWERS, random);
    tally.add(answer === 204 ? 'notice taken' : 'notice failed');
    if (answer === 204) history.told(notice);
    return answer;
  };

  /** Ends the faults and the kills, and waits for the calls that are still held back. */
  async function calm() {
    isCalm = true;
    await Promise.all([restart, lastLate]);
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
    database,
    /** Resolves once the calls that are held back now have gone to the table. */
    lateCalls: () => lastLate,
    /** Gives the exit codes, in which a server that died by itself shows. */
    async stop() {
      isCalm = true;
      await restart.catch(() => {});
      const codes = await Promise.all(servers.map((server) => server.stop()));
      await Promise.all([receiver.close(), ...[...proxies, database].map((part) => part.stop())]);
      return codes;
    },
  };
}
