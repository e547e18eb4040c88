import { DAY_MS, dueAt, hasExpired, IDLE_MS } from '../../engine/clock.ts';
import { loadGame } from '../../store/games.ts';
import { SHARDS } from '../../store/keys.ts';
import { deleteGame, markFailing, postpone, readDue, readDuePlayers } from '../../store/sweep.ts';
import { isTableFailure } from '../../store/table.ts';
import type { Context } from '../context.ts';
import { deliverAll, type CourierContext, type DeliveryReport } from '../notices/courier.ts';
import { isDue, isGone, nextTry } from '../notices/debts.ts';
import { finishRemoval } from '../players/removal.ts';
import { commit, passTime } from './change.ts';
import { writeHeartbeat } from './outages.ts';

export interface SweepReport {
  looked: number;
  deleted: number;
  /** A game that keeps failing is counted the first time only. */
  failed: number;
  /** How overdue the first game is that this run had no time for. */
  lagSeconds: number;
}

type SweepResult = 'deleted' | 'failed' | null;

const MINUTE_MS = 60_000;
/** The least time from the end of one run to the start of the next. */
const NEXT_RUN_MS = 10_000;

/**
 * Runs the clocks of the games that nobody is looking at, and deletes those that have expired. Debts and removed
 * players come after every clock, so that neither a slow listener nor a long history delays one.
 */
export async function sweep(context: CourierContext, hasTime: () => boolean): Promise<[SweepReport, DeliveryReport]> {
  const owing: string[] = [];
  const report = { looked: 0, deleted: 0, failed: 0, lagSeconds: 0 };
  const fail = (error: unknown): void => {
    report.failed++;
    context.report(error);
  };
  const sweepShard = async (shard: number): Promise<void> => {
    for await (const { gameId, lookAt } of readDue(context.table, shard, context.now())) {
      if (!hasTime()) {
        report.lagSeconds = Math.max(report.lagSeconds, Math.ceil((context.now() - lookAt) / 1000));
        return;
      }
      report.looked++;
      const result = await lookAtGame(context, gameId, hasTime, owing)
        .catch((error: unknown) => setAside(context, gameId, error, hasTime))
        .catch(fail);
      if (result) report[result]++;
    }
  };
  const finishRemovals = async (): Promise<void> => {
    if (!hasTime()) return;
    for await (const playerId of readDuePlayers(context.table, context.now())) {
      if (hasTime()) await finishRemoval(context, playerId, hasTime).catch(fail);
    }
  };
  await writeHeartbeat(context.table, context.now()).catch(fail);
  await Promise.all(SHARDS.map((shard) => sweepShard(shard).catch(fail)));
  const [deliveries] = await Promise.all([deliverAll(context, owing, hasTime), finishRemovals().catch(fail)]);
  return [report, deliveries];
}

/** Adds it to `owing` if a debt is due. If a request writes the game meanwhile, the next run looks again. */
async function lookAtGame(context: Context, id: string, hasTime: () => boolean, owing: string[]): Promise<SweepResult> {
  const { retentionMs } = context.limits;
  const stored = await loadGame(context.table, id, context.games.findRules);
  if (!stored) return null;
  const now = context.now();
  if (isGone(context, stored)) return remove(context, id, hasTime);
  // Before the clock is run, since rules that throw must not silence the game. What the clock adds is the courier's.
  if (stored.owed.some((debt) => isDue(debt, now))) owing.push(id);
  const game = await passTime(context, stored.game, now);
  // The next try is set before this one is made, so that debts which find no time cannot crowd out the clocks.
  const tries = stored.owed.map((debt) => Math.max(nextTry(debt, now), now + NEXT_RUN_MS));
  // An expired game is only waiting for its debts.
  const due = hasExpired(game, retentionMs, now) ? Infinity : dueAt(game, retentionMs);
  await commit(context, stored, game, Math.min(due, ...tries));
  return null;
}

/**
 * For a game that does not load, or whose rules throw. Each wait is as long as all those before it, up to a day. It is
 * kept for as long as a healthy game would be, in case a release mends it.
 */
async function setAside(context: Context, id: string, error: unknown, hasTime: () => boolean): Promise<SweepResult> {
  if (isTableFailure(error)) throw error;
  context.report(error);
  const { table, limits } = context;
  const now = context.now();
  const since = await markFailing(table, id, now);
  if (since === null) return null;
  if (now - since >= Math.max(limits.retentionMs, IDLE_MS)) return remove(context, id, hasTime);
  await postpone(table, id, since, now + Math.min(Math.max(now - since, MINUTE_MS), DAY_MS));
  return since === now ? 'failed' : null;
}

async function remove({ table }: Context, id: string, hasTime: () => boolean): Promise<SweepResult> {
  return (await deleteGame(table, id, hasTime)) ? 'deleted' : null;
}
