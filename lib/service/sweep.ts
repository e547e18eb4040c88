// The sweep runs the clocks of games that nobody is looking at, delivers outbox jobs, deletes expired games and clears
// those of removed players. The kinds of work go on side by side, so that none waits for another.
import { PassThrough } from 'node:stream';
import { DAY_MS, IDLE_MS } from '../game/clock.ts';
import { hasExpired, nextWorkAt } from '../game/due.ts';
import { isDue, isForListener } from '../game/outbox.ts';
import { loadGame } from '../store/games.ts';
import { migrate } from '../store/migration.ts';
import { migrateNames } from '../store/names.ts';
import { DEFAULT_SHARDS, MAILBOX_SHARD, shardsInUse } from '../store/shards.ts';
import { deleteGame, DUE_PAGE, postpone, readDue, readDuePlayers, setFailingSince } from '../store/sweep.ts';
import { isTableFailure } from '../store/table.ts';
import { discardGame } from './backend/claims.ts';
import { deliverAll, type CourierContext, type DeliveryReport } from './outbox/courier.ts';
import { NoticeDropped } from './outbox/failures.ts';
import { isGone, nextTry } from './outbox/jobs.ts';
import { passTime, saveAndPush } from './play/change.ts';
import { writeHeartbeat } from './play/outages.ts';
import { continueRemoval } from './players/removal.ts';

export interface SweepReport {
  looked: number;
  deleted: number;
  /** A game that keeps failing is counted the first time only. */
  failed: number;
  /** How overdue the oldest work is, of any kind, that this run had no time for or left to a worker. */
  lagSeconds: number;
}

/** Starts another run of the sweep for one shard, and does not wait for it. */
export type StartWorker = (shard: number) => Promise<void>;

interface Run {
  readonly context: CourierContext;
  readonly report: SweepReport;
  readonly startedAt: number;
  /** The games and mailboxes that have a job to deliver, each with the time when its first fell due. */
  readonly pending: Map<string, number>;
  readonly toDeliver: PassThrough;
  hasTime(): boolean;
}

type Reports = [SweepReport, DeliveryReport];

const MINUTE_MS = 60_000;
/** The least time from the end of one run to the start of the next. */
const NEXT_RUN_MS = 10_000;
/** Games of one kind that are in hand at once. That keeps a function's CPU busy, and more would only wait for it. */
const AT_ONCE = 4;
/** The scheduled run keeps fewer games of each kind than this for itself, if it can start workers. */
const OWN_GAMES = DEFAULT_SHARDS * DUE_PAGE;

/** The run that the schedule starts. It gives each busy shard to a worker, and does the rest itself. */
export function sweep(context: CourierContext, hasTime: () => boolean, startWorker?: StartWorker): Promise<Reports> {
  return withRun(context, hasTime, async (run) => {
    const { table, games } = context;
    await writeHeartbeat(table, context.now()).catch(failIn(run));
    const work = [
      sweepGames(run, startWorker),
      continueRemovals(run),
      queueMailboxes(run),
      migrate(table, games.findRules, run.startedAt, hasTime),
      migrateNames(table, run.startedAt, hasTime),
    ];
    await Promise.all(work.map((each) => each.catch(failIn(run))));
  });
}

/** A worker's run. Many workers can get the table throttled, so it goes back for what failed, as long as some succeeds. */
export function sweepOneShard(context: CourierContext, hasTime: () => boolean, shard: number): Promise<Reports> {
  return withRun(context, hasTime, async (run) => {
    for (let goesBack = true; goesBack;) {
      const before = { ...run.report };
      await sweepShard(run, shard, AT_ONCE);
      const [looked, failed] = [run.report.looked - before.looked, run.report.failed - before.failed];
      goesBack = failed > 0 && failed < looked;
    }
  });
}

/** Delivers the jobs that `work` finds while it goes on, so that a slow listener holds up no clock. */
async function withRun(
  context: CourierContext,
  hasTime: () => boolean,
  work: (run: Run) => Promise<void>,
): Promise<Reports> {
  const report = { looked: 0, deleted: 0, failed: 0, lagSeconds: 0 };
  const toDeliver = new PassThrough({ objectMode: true });
  const run: Run = { context, report, startedAt: context.now(), pending: new Map(), toDeliver, hasTime };
  const [deliveries] = await Promise.all([
    deliverAll(context, toDeliver, hasTime, (id) => noteLag(run, run.pending.get(id) as number)),
    work(run).finally(() => toDeliver.end()),
  ]);
  return [report, deliveries];
}

async function sweepGames(run: Run, startWorker?: StartWorker): Promise<void> {
  const { table, limits } = run.context;
  let canStart = true;

  /** Once a worker cannot be started, this run does what it can alone. */
  async function handOver(shard: number): Promise<boolean> {
    if (!startWorker || !canStart) return false;
    try {
      await startWorker(shard);
      return true;
    } catch (cause) {
      canStart = false;
      failIn(run)(new Error(`No worker could be started for shard ${shard}.`, { cause }));
      return false;
    }
  }

  const kinds = (await shardsInUse(table, limits.sweepShards)).map((shards) =>
    forEachAtOnce(shards, AT_ONCE, (shard) =>
      sweepShard(run, shard, 1, async (due) => due >= OWN_GAMES / shards.length && handOver(shard)),
    ),
  );
  await Promise.all(kinds);
}

/** `isHandedOver` is told how many games each page has, and says whether a worker takes the shard from there. */
async function sweepShard(
  run: Run,
  shard: number,
  atOnce: number,
  isHandedOver?: (due: number) => Promise<boolean>,
): Promise<void> {
  const { context, report, pending, hasTime } = run;
  try {
    for await (const page of readDue(context.table, shard, run.startedAt)) {
      const [oldest] = page;
      // A worker's shard counts as lag too, so that the metric rises if workers die or never start.
      if (oldest && ((await isHandedOver?.(page.length)) || !hasTime())) return noteLag(run, oldest.nextCheckAt);
      await forEachAtOnce(page, atOnce, async ({ gameId, nextCheckAt }) => {
        if (!hasTime()) return noteLag(run, nextCheckAt);
        report.looked++;
        await checkGame(run, gameId)
          .catch((error: unknown) => setAside(run, gameId, error))
          .catch(failIn(run));
        if (pending.has(gameId)) run.toDeliver.write(gameId);
      });
    }
  } catch (error) {
    failIn(run)(error);
  }
}

async function forEachAtOnce<T>(items: T[], atOnce: number, work: (item: T) => Promise<void>): Promise<void> {
  const waiting = items.values();
  async function workOff(): Promise<void> {
    for (const item of waiting) await work(item);
  }
  await Promise.all(Array.from({ length: atOnce }, workOff));
}

async function queueMailboxes({ context, startedAt, pending, toDeliver, hasTime }: Run): Promise<void> {
  for await (const page of readDue(context.table, MAILBOX_SHARD, startedAt)) {
    for (const { gameId: id, nextCheckAt } of page) {
      pending.set(id, nextCheckAt);
      toDeliver.write(id);
    }
    if (!hasTime()) return;
  }
}

/** Players take turns, so that a long history holds up nobody else's. */
async function continueRemovals(run: Run): Promise<void> {
  const { context, hasTime } = run;
  const waiting = await readDuePlayers(context.table, context.now());
  for (const { playerId, nextCheckAt } of waiting) {
    if (!hasTime()) return noteLag(run, nextCheckAt);
    const hasMore = await continueRemoval(context, playerId).catch(failIn(run));
    if (hasMore) waiting.push({ playerId, nextCheckAt: context.now() });
  }
}

/** If a request writes the game meanwhile, the next run looks again. */
async function checkGame(run: Run, id: string): Promise<void> {
  const { context, pending } = run;
  const { retentionMs } = context.limits;
  const stored = await loadGame(context, id);
  if (!stored) return;
  const now = context.now();
  if (isGone(context, stored.game)) {
    if (await deleteGame(context.table, id, run.hasTime)) run.report.deleted++;
    return;
  }
  // Due jobs are queued first, so that they are delivered even if the rules throw. Any new ones wake the courier.
  const dueTimes = stored.game.outbox.filter((job) => isDue(job, now)).map(({ at, retryAt }) => retryAt ?? at);
  if (dueTimes.length > 0) pending.set(id, Math.min(...dueTimes));
  const game = await passTime(context, stored.game, now);
  // The next check is put off before the jobs are delivered. Otherwise a backlog would stay ahead of the clocks.
  const tries = stored.game.outbox.map((job) => Math.max(nextTry(job, now), now + NEXT_RUN_MS));
  // An expired game is only waiting for its jobs.
  const due = hasExpired(game, retentionMs, now) ? Infinity : nextWorkAt(game, retentionMs);
  await saveAndPush(context, stored, game, Math.min(due, ...tries));
}

/**
 * For a game that does not load, or whose rules throw. Each wait is as long as all those before it, up to a day. It is
 * kept for as long as a healthy game would be, in case a release mends it.
 */
async function setAside(run: Run, id: string, error: unknown): Promise<void> {
  if (isTableFailure(error)) throw error;
  const { table, limits, report } = run.context;
  report(error);
  const now = run.context.now();
  const failing = await setFailingSince(table, id, now);
  if (!failing) return;
  const { since, outbox } = failing;
  if (now - since >= Math.max(limits.retentionMs, IDLE_MS)) {
    for (const job of outbox.filter(isForListener))
      report(new NoticeDropped(id, job, 'is dropped, with its failing game', error));
    if (await discardGame(run.context, id, run.hasTime)) run.report.deleted++;
    return;
  }
  await postpone(table, id, since, now + Math.min(Math.max(now - since, MINUTE_MS), DAY_MS));
  if (since === now) run.report.failed++;
}

function noteLag({ context, report }: Run, dueSince: number): void {
  report.lagSeconds = Math.max(report.lagSeconds, Math.ceil((context.now() - dueSince) / 1000));
}

function failIn({ context, report }: Run): (error: unknown) => void {
  return (error) => {
    report.failed++;
    context.report(error);
  };
}
