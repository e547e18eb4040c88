// One run of the club: play under faults, quiet, and the audit.
import { advanceCup } from '../../../docs/examples/club/cup.ts';
import { openBooks } from './books.ts';
import { openCloud, openDatabase } from './cloud.ts';
import { luckOf, sleep } from './luck.ts';
import { crowdOf } from './members.ts';
import { LATEST_NOTICE_MS, unreliable } from './unreliable.ts';

const MINUTE_MS = 60_000;
/** Shortly before a new day, and so a second bonus. */
const START = Date.parse('2030-01-01T23:56:00Z');
/** Longer than any wait between two tries of a notice. */
const MOST_QUIET_MINUTES = 90;

/** Plays until `isEnough(counts, minutes)`, and gives what is wrong and the count of what happened. */
export async function runClub(club, { seed, members, hasOperator = true, isEnough }) {
  const database = await openDatabase();
  jest.useFakeTimers({ now: START, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
  const luck = luckOf(seed);
  jest.spyOn(Math, 'random').mockImplementation(() => luck.below(1000) / 1000);
  const books = openBooks(luck);
  const later = (ms, work) =>
    sleep(ms).then(() => cloud.invoke('courier', ({ server }) => work(server)).catch(() => null));
  const cloud = openCloud(database, unreliable(club, luck, books.seats, later), luck, books.onPut);
  /** Each call is an invocation of its own, so that the audit has no time limit. */
  const call = (work) => cloud.invoke('request', ({ server }) => work(server));
  const server = {
    getGame: (id) => call((each) => each.getGame(id)),
    record: (id) => call((each) => each.record(id)),
    storage: { get: (owner, key) => call((each) => each.storage.get(owner, key)) },
  };

  function isOn() {
    luck.counts['minutes of play'] = Math.round((Date.now() - START) / MINUTE_MS);
    luck.hasFaults &&= !isEnough({ ...luck.counts, ...books.tally() }, luck.counts['minutes of play']);
    return luck.hasFaults;
  }

  async function quiet() {
    await sleep(LATEST_NOTICE_MS);
    for (let minute = 0; minute < MOST_QUIET_MINUTES; minute++) {
      if ((await books.isSettled(server)) && cloud.isIdle()) return;
      await sleep(MINUTE_MS + 1000);
    }
    throw new Error('The stage never fell quiet.');
  }

  async function whole() {
    luck.hasFaults = true;
    await crowdOf(cloud, luck, isOn)(members, hasOperator);
    // No notice can start a cup, so an entrant has to look at it once. Notices alone must do the rest.
    const cup = [...books.cups.values()].at(-1);
    if (cup?.rounds.length === 1 && cup.rounds[0].every(({ gameId }) => !gameId)) await call(advanceCup);
    await quiet();
    const open = await books.audit(server);
    for (const { id, status } of open.tables) if (status === 'active') await call((each) => each.endGame(id));
    await quiet();
    const closed = await books.audit(server);
    return [...new Set([...open.wrong, ...closed.wrong, ...(await books.auditEach(server, closed))])];
  }

  try {
    const wrong = await cloud.run(whole());
    return { wrong, counts: { ...luck.counts, ...books.tally() }, errors: cloud.errors };
  } finally {
    jest.clearAllTimers();
    jest.restoreAllMocks();
    jest.useRealTimers();
  }
}
