// A deployed stage in simulated time: many instances of the real handlers, the stream, the schedule, and a table that
// fails. The clock moves only while nothing real is under way, so time limits run out as they would, and cost nothing.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ownStack, tableOf } from '../../../lib/build/stack.ts';
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { openDynalite } from '../../../lib/local/dynalite.ts';
import { streamEvent } from '../../../lib/local/stream.ts';
import { directConnection } from '../../../lib/store/direct.ts';
import { outboxIdOf } from '../../../lib/store/keys.ts';
import { openTable } from '../../../lib/store/table.ts';
import { testStage } from '../../../lib/testing/stage/testStage.ts';
import { sleep, type Luck } from './luck.ts';

const TableName = 'club';
const FAILURE = [500, JSON.stringify({ __type: 'com.amazonaws.dynamodb.v20120810#InternalServerError' })] as const;
const WRITES = ['PutItem', 'UpdateItem', 'DeleteItem', 'BatchWriteItem'];
/** As in serverless.yml. */
const LIMITS_MS = { request: 15_000, courier: 25_000, sweep: 64_000 };
const LATEST_WRITE_MS = 20_000;
const CALL_FAULTS = { 'call failed': 2, 'call failed after': 2, 'answer lost': 1 };
const STREAM_FAULTS = { 'stream lost a record': 5, 'stream gave a record twice': 10 };
export const CLOUD_FAULTS = [
  ...Object.keys({ ...CALL_FAULTS, ...STREAM_FAULTS }),
  ...Object.keys(LIMITS_MS).map((kind) => `${kind} killed`),
  'write landed late',
];

const never = () => new Promise<never>(() => {});

export async function openDatabase() {
  const transport = await openDynalite();
  const { send } = directConnection(transport);
  await send('CreateTable', { ...tableOf(ownStack()), TableName }, 60_000);
  while ((await send('DescribeTable', { TableName }, 60_000)).Table.TableStatus !== 'ACTIVE') await nextTurn();
  return transport;
}

/** `onPut` hears of each item that is stored, in DynamoDB's own form. Jest's fake timers must be on. */
export function openCloud(database, config, luck: Luck, onPut) {
  const games = catalogueOf(config);
  const errors = [];
  const idle = [];
  const real = new Set<Promise<unknown>>();
  let running = 0;

  function awaited(work) {
    const over = work.catch(() => null).then(() => real.delete(over));
    real.add(over);
    return work;
  }
  // Tokens are signed and checked on another thread.
  for (const name of ['importKey', 'sign', 'verify']) {
    const original = crypto.subtle[name].bind(crypto.subtle);
    jest.spyOn(crypto.subtle, name).mockImplementation((...args) => awaited(original(...args)));
  }

  async function reach(operation, body) {
    const answer = await awaited(database(operation, body));
    if (operation !== 'PutItem' || answer[0] !== 200) return answer;
    const { Item } = JSON.parse(body);
    onPut(Item);
    if (Item.wake) wake(outboxIdOf({ pk: Item.pk.S }));
    return answer;
  }

  function wake(id) {
    const fault = luck.fault(STREAM_FAULTS);
    const times = { 'stream lost a record': 0, 'stream gave a record twice': 2 }[fault] ?? 1;
    for (let time = 0; time < times; time++)
      sleep(luck.below(300)).then(() => invoke('courier', background('courier', streamEvent([id]))));
  }

  function background(name, event) {
    const endsAt = Date.now() + LIMITS_MS[name];
    return (stage) => stage.handler(name)(event, { getRemainingTimeInMillis: () => endsAt - Date.now() });
  }

  async function attempt(operation, body, fault) {
    await sleep(1 + luck.below(20));
    if (fault === 'call failed') return FAILURE;
    if (fault === 'write landed late') await sleep(2500 + luck.below(LATEST_WRITE_MS - 2500));
    const answer = await reach(operation, body);
    if (fault === 'answer lost') return never();
    return fault === 'call failed after' ? FAILURE : answer;
  }

  /** It serves one invocation at a time. Once it is dead, no call leaves it and no answer reaches it. */
  function newInstance() {
    const instance = { isDead: false, kind: '', die: null, stage: null };
    async function transport(operation, body) {
      if (instance.isDead) return never();
      luck.note('table calls');
      const isWrite = WRITES.includes(operation);
      const kill = { [`${instance.kind} killed`]: isWrite ? 2 : 0.3 };
      const fault = luck.fault({ ...CALL_FAULTS, ...kill, 'write landed late': isWrite ? 5 : 0 });
      if (fault in kill) {
        attempt(operation, body, luck.pick(['call failed', 'write landed late', null]));
        instance.die();
        return never();
      }
      let answer = await attempt(operation, body, fault);
      // The SDK sends a call that failed once more.
      if (answer === FAILURE && !instance.isDead) answer = await attempt(operation, body, luck.pick([fault, null]));
      return instance.isDead ? never() : answer;
    }
    const table = openTable(TableName, directConnection(transport));
    const onError = (error) => errors.push(error);
    instance.stage = testStage(games, { onError }, { table, hasOutages: true });
    return instance;
  }

  /** Gives what `work` does with a stage, or null if it was cut off. */
  async function invoke(kind: keyof typeof LIMITS_MS, work) {
    const instance = Object.assign(idle.pop() ?? newInstance(), { kind });
    const death = new Promise((resolve) => {
      instance.die = () => {
        instance.isDead = true;
        resolve(null);
      };
    });
    const limit = setTimeout(instance.die, LIMITS_MS[kind]);
    running++;
    try {
      return await Promise.race([work(instance.stage), death]);
    } finally {
      running--;
      clearTimeout(limit);
      if (!instance.isDead) idle.push(instance);
    }
  }

  setInterval(() => invoke('sweep', background('sweep', {})), 60_000);

  return {
    errors,
    invoke,
    isIdle: () => running === 0,
    request: (method, path, options?) => invoke('request', (stage) => stage.request(method, path, options)),

    /** Moves the clock on, from timer to timer, until `work` is done. */
    async run<T>(work: Promise<T>): Promise<T> {
      let isDone = false;
      work.catch(() => null).then(() => (isDone = true));
      for (;;) {
        await nextTurn();
        if (real.size > 0) await Promise.all(real);
        else if (isDone) return work;
        else jest.advanceTimersToNextTimer();
      }
    },
  };
}
