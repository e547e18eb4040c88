// The two functions that no player calls: the sweep, which a schedule starts, and the courier, which the stream does.
import type { DynamoDBStreamEvent, Context as LambdaContext, ScheduledEvent } from 'aws-lambda';
import { catalogueOf, type Config } from '../engine/catalogue.ts';
import { deliverAll, type DeliveryReport } from '../service/outbox/courier.ts';
import { NoticeDropped } from '../service/outbox/failures.ts';
import { currentGame } from '../service/play/change.ts';
import { sweep, sweepOneShard, type StartWorker, type SweepReport } from '../service/sweep.ts';
import { isMailbox, outboxIdOf } from '../store/keys.ts';
import { withListeners } from './listeners.ts';
import { endTrace, startTrace, type Summary, type Trace } from './log.ts';
import { openContext, stageOf, type Invocation, type Stage } from './stage.ts';

type TimedInvocation = Invocation & Pick<LambdaContext, 'getRemainingTimeInMillis'>;

/** Enough to finish the game in hand even if the table is slow. */
const RESERVE_MS = 8000;

/** The schedule's event, the one with which the sweep starts a worker, or the one with which a local stage wakes a game. */
type SweepEvent = Partial<ScheduledEvent> & { readonly shard?: number; readonly gameId?: string };

/** A test or a simulation may add its own way to start a worker. */
type SweepInvocation = TimedInvocation & { readonly startWorker?: StartWorker };

export function sweepHandler(config: Config): (event: SweepEvent, invocation: SweepInvocation) => Promise<SweepReport> {
  const games = catalogueOf(config);
  return async (event, invocation) => {
    const stage = stageOf(games, invocation);
    if (event?.gameId) return wake(stage, event.gameId, invocation);
    const [trace, hasTime] = startRun('sweep', invocation);
    const context = withListeners(openContext(stage, trace));
    const shard = event?.shard;
    const [report, deliveries] = await (shard === undefined
      ? sweep(context, hasTime, invocation.startWorker ?? lambdaWorkers(stage, invocation))
      : sweepOneShard(context, hasTime, shard));
    const { looked, deleted, failed, lagSeconds } = report;
    const { delivered, backlogSeconds } = deliveries;
    const metrics = { SweepLagSeconds: lagSeconds, SweepFailures: failed, NoticeBacklogSeconds: backlogSeconds };
    const notes = { ...(shard !== undefined && { shard }), looked, deleted, ...(delivered > 0 && { delivered }) };
    endRun(trace, { outcome: failed > 0 ? 'failures' : 'ok', notes, metrics }, stage);
    return report;
  };
}

/** Does what is due in one game, as a player's look at it would. */
async function wake(stage: Stage, id: string, invocation: Invocation): Promise<SweepReport> {
  const trace = Object.assign(startTrace('wake', invocation), { game: id });
  const context = openContext(stage, trace);
  await currentGame(context, { id }).catch(context.report);
  const failed = Number(trace.faults.length > 0);
  endTrace(trace, { outcome: failed ? 'failures' : 'ok' }, stage.settings);
  return { looked: 1, deleted: 0, failed, lagSeconds: 0 };
}

/** A worker is another call of this same function. A local stage has none: it is one process, and must not reach AWS. */
function lambdaWorkers({ settings }: Stage, { stage, invokedFunctionArn }: Invocation): StartWorker | undefined {
  if (stage || settings.dynamodbUrl) return undefined;
  // Loaded late, so that an idle stage does not pay for this client.
  return async (shard) => (await import('./invoke.ts')).invokeLater(invokedFunctionArn, { shard } satisfies SweepEvent);
}

/** It never fails a batch, which would hold up the stream. What it cannot deliver is the sweep's to try again. */
export function courierHandler(
  config: Config,
): (event: DynamoDBStreamEvent, invocation: TimedInvocation) => Promise<DeliveryReport> {
  const games = catalogueOf(config);
  return async ({ Records }, invocation) => {
    const stage = stageOf(games, invocation);
    const [trace, hasTime] = startRun('courier', invocation);
    const ids = new Set(Records.map(({ dynamodb }) => outboxIdOf({ pk: dynamodb?.Keys?.pk?.S })));
    if (ids.size === 1) trace.game = [...ids].find((id) => !isMailbox(id));
    const report = await deliverAll(withListeners(openContext(stage, trace)), ids, hasTime);
    const outcome = trace.faults.length > 0 ? 'failures' : 'ok';
    endRun(trace, { outcome, notes: { delivered: report.delivered } }, stage);
    return report;
  };
}

function startRun(name: string, invocation: TimedInvocation): [Trace, hasTime: () => boolean] {
  const remaining = invocation.getRemainingTimeInMillis();
  // A short time limit keeps half of itself back, so that some work is still done.
  const reserve = Math.min(RESERVE_MS, remaining / 2);
  return [startTrace(name, invocation, remaining - reserve / 4), () => invocation.getRemainingTimeInMillis() > reserve];
}

/** A line holds only its first few faults, so each notice that was dropped gets a line of its own. */
function endRun(trace: Trace, summary: Summary, { settings }: Stage): void {
  const drops = trace.faults.filter((fault) => fault instanceof NoticeDropped);
  const faults = trace.faults.filter((fault) => !(fault instanceof NoticeDropped));
  const metrics = { ...summary.metrics, NoticesDropped: drops.length };
  endTrace({ ...trace, faults }, { ...summary, metrics }, settings);
  for (const drop of drops) {
    const line = { ...trace, startedAt: performance.now(), game: drop.gameId, faults: [drop], pushFailures: 0 };
    endTrace(line, { outcome: 'dropped', metrics: { Requests: 0 } }, settings);
  }
}
