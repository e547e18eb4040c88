import { dueAt, hasExpired } from '../engine/clock.ts';
import { deleteGame, readDue } from '../store/due.ts';
import { loadGame } from '../store/games.ts';
import { SHARDS } from '../store/keys.ts';
import { commit, passTime } from './change.ts';
import type { Context } from './context.ts';

export interface SweepReport {
  looked: number;
  deleted: number;
  failed: number;
  /** How overdue the first game is that this run had no time for. */
  lagSeconds: number;
}

/** Runs the clocks of the games that nobody is looking at, and deletes those that have expired. */
export async function sweep(context: Context, hasTime: () => boolean): Promise<SweepReport> {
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
      if (await lookAtGame(context, gameId, hasTime).catch(fail)) report.deleted++;
    }
  };
  await Promise.all(SHARDS.map((shard) => sweepShard(shard).catch(fail)));
  return report;
}

/** True if the game was deleted. If a request writes it meanwhile, it stays due and the next run looks again. */
async function lookAtGame(context: Context, id: string, hasTime: () => boolean): Promise<boolean> {
  const { retentionMs } = context.limits;
  const stored = await loadGame(context.table, id);
  if (!stored) return false;
  const now = context.now();
  if (hasExpired(stored.game, retentionMs, now)) return deleteGame(context.table, id, hasTime);
  const game = passTime(context, stored.game, now);
  await commit(context, stored, game, dueAt(game, retentionMs));
  return false;
}
