import type { Session } from '../../api/answers.ts';
import { serverOf } from '../../api/backend/server.ts';
import type { Reply } from '../../api/http/replies.ts';
import { startTrace } from '../../api/log.ts';
import { readSettings, type Settings } from '../../api/settings.ts';
import { openContext, openStage, type Stage } from '../../api/stage.ts';
import type { Catalogue } from '../../engine/catalogue.ts';
import { streamEvent } from '../../local/stream.ts';
import { UnreadableGame } from '../../store/envelope.ts';
import { keys } from '../../store/keys.ts';
import { MAILBOX_SHARD, shardsInUse } from '../../store/shards.ts';
import { readDue } from '../../store/sweep.ts';
import { deleteItems } from '../../store/table.ts';
import type { StageAnswer, StageHandler, StageOptions, StageRequest, TestStage } from './types.ts';
import { answerOf, fetchFrom, functionNamed, httpEvent, STAGE_URL } from './gateway.ts';

/** What a stage stands on. It is read for each call, so that Parlour's own tests can change it under a running stage. */
export interface Environment extends Pick<Stage, 'table'>, Partial<Pick<Stage, 'now' | 'post'>> {
  /** Makes the event of another gateway from the one that AWS would send. */
  reshape?(event: object): object;
  /** Whether time that passes after a sweep is time for which the stage was down. */
  readonly hasOutages?: boolean;
}

type Swept = Awaited<ReturnType<TestStage['sweep']>>;
type Delivered = Awaited<ReturnType<TestStage['deliver']>>;

/** It never runs down, so a sweep leaves nothing for the next one. */
const REMAINING_MS = 60_000;

export function testStage(games: Catalogue, options: StageOptions, environment: Environment): TestStage {
  const { onError = print } = options;
  let aheadMs = 0;
  let isStopped = false;
  const now = (): number => (environment.now ?? Date.now)() + aheadMs;
  // So that a bad setting stops the start.
  settingsOf(options, environment);

  function requireRunning(): void {
    if (isStopped) throw new Error('This stage has been stopped.');
  }

  function open(wakeCourier: Stage['wakeCourier'], served = games): Stage {
    const { table, post } = environment;
    return openStage(served, settingsOf(options, environment), { table, now, wakeCourier, ...(post && { post }) });
  }

  const server = serverOf(async (call) => {
    requireRunning();
    const context = openContext(
      open(() => undefined),
      startTrace('server'),
    );
    return call({ ...context, report: (fault) => onError(withCause(fault)) });
  }, now);

  function handler(name: string, wakeCourier: Stage['wakeCourier'] = () => undefined, served = games): StageHandler {
    const { load } = functionNamed(games, name);
    return async <Result>(event: object, context?: object) => {
      requireRunning();
      const { table, hasOutages } = environment;
      const stage = open(wakeCourier, served);
      const faults: unknown[] = [];
      const invocation = { getRemainingTimeInMillis: () => REMAINING_MS, ...context, stage, faults };
      const result = await (await load())(event as never, invocation);
      // With no sign of life on record, no gap after it is taken for an outage, which would restart the clocks.
      if (name === 'sweep' && !hasOutages) await deleteItems(table, [keys.heartbeat()]);
      for (const fault of faults) onError(withCause(fault));
      return result as Result;
    };
  }

  async function request<Body>(method: string, path: string, sent?: StageRequest): Promise<StageAnswer<Body>> {
    const verb = method.toUpperCase();
    requireRunning();
    const routed = httpEvent(games, verb, path, sent);
    const reply =
      'refusal' in routed
        ? routed.refusal
        : await handler(routed.name)<Reply>(environment.reshape?.(routed.event) ?? routed.event);
    return answerOf(verb === 'HEAD' ? { ...reply, body: undefined } : reply);
  }

  /** Whatever has jobs is due, so the index stands in for the stream. What the courier queues in turn is delivered too. */
  async function deliver({ twice = false } = {}): Promise<Delivered> {
    const ids: string[] = [];
    for (const shard of [...(await shardsInUse(environment.table)).flat(), MAILBOX_SHARD])
      for await (const page of readDue(environment.table, shard, now())) ids.push(...page.map(({ gameId }) => gameId));
    return runCourier(ids, twice ? repeating(games) : games);
  }

  async function runCourier(ids: string[], served = games): Promise<Delivered> {
    const woken: string[] = [];
    const first = await handler('courier', (id) => woken.push(id), served)<Delivered>(streamEvent(ids));
    const { delivered = 0, failed = 0, dropped = 0 } = woken.length > 0 ? await runCourier(woken, served) : {};
    return { delivered: first.delivered + delivered, failed: first.failed + failed, dropped: first.dropped + dropped };
  }

  /** A clock that runs out can leave jobs, for which a deployed stage's stream would wake the courier. */
  async function sweep(): Promise<Swept> {
    const woken: string[] = [];
    const report = await handler('sweep', (gameId) => woken.push(gameId))<Swept>({});
    if (woken.length > 0) await runCourier(woken);
    return report;
  }

  return {
    url: STAGE_URL,
    fetch: fetchFrom(request),
    request,
    server,
    async signUp(name) {
      const { status, body } = await request<Session & { detail: string }>('POST', '/v1/players', { body: { name } });
      if (status !== 201) throw new Error(`Signing up was refused with ${status}: ${body.detail}`);
      return body;
    },
    handler: (name) => handler(name),
    now,
    wait(ms) {
      if (!Number.isFinite(ms)) throw new RangeError(`wait takes a number of milliseconds, and not ${ms}.`);
      aheadMs += Math.round(ms);
    },
    sweep,
    deliver,
    async stop() {
      isStopped = true;
    },
  };
}

/** The same games, with an `onEvent` that hears each notice twice. */
function repeating(games: Catalogue): Catalogue {
  const { onEvent } = games;
  if (!onEvent) return games;
  return {
    ...games,
    async onEvent(notice, server) {
      await onEvent(structuredClone(notice), server);
      await onEvent(notice, server);
    },
  };
}

function settingsOf({ settings = {} }: StageOptions, { table }: Environment): Settings {
  const given = Object.entries(settings).flatMap(([name, value]) => {
    if (!name.startsWith('PARLOUR_'))
      throw new Error(`The name of a setting begins with PARLOUR_, and "${name}" does not.`);
    return value === undefined ? [] : [[name, String(value)]];
  });
  const defaults = { PARLOUR_STAGE: 'test', PARLOUR_LOG: 'off', PARLOUR_QUOTAS: 'off' };
  return readSettings({ ...defaults, ...Object.fromEntries(given), PARLOUR_TABLE: table.name });
}

/** A deployed stage keeps from its log why a stored game does not replay, since that can name a hidden card. */
function withCause(fault: unknown): unknown {
  return fault instanceof UnreadableGame ? Object.assign(fault, { cause: fault.secretCause }) : fault;
}

function print(error: unknown): void {
  console.error('A request to the stage failed:', error);
}
