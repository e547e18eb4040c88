// What Lambda does for a deployed stage: it loads a function on first use, calls it, and limits its time.
import { randomUUID } from 'node:crypto';
import type { TableDefinition } from '../store/connection.ts';

/** What the build reads from serverless.yml. */
export interface LocalStack {
  readonly table: TableDefinition;
  /** Of a function that names none of its own. */
  readonly timeoutMs: number;
  readonly functions: readonly LocalFunction[];
}

export interface LocalFunction {
  readonly name: string;
  readonly timeoutMs: number;
  readonly environment?: Readonly<Record<string, string>>;
  readonly triggers: readonly Trigger[];
  load(): Promise<Handler>;
}

export type Handler = (event: object, context: object, done: (error?: unknown, result?: unknown) => void) => unknown;

export type Trigger =
  /** `key` is API Gateway's route key, such as `GET /v1/games/{id}` or `$default`. */
  | { readonly type: 'http' | 'socket'; readonly key: string }
  | { readonly type: 'schedule'; readonly minutes: number; readonly input?: object }
  | { readonly type: 'unsupported'; readonly event: string };

/** Never rejects. A call that gave no result has the status with which the gateway reports that. */
export type Invoke = (target: LocalFunction, event: object, limitMs?: number) => Promise<Outcome>;
export type Outcome = { readonly result: unknown } | { readonly failure: 429 | 500 | 504 };

const MINUTE_MS = 60_000;

/** `contextFor` adds to Lambda's own context. A call that ran out of time cannot be ended, and counts until it returns. */
export function createInvoke(contextFor: (event: object) => object, maxRunning: number): Invoke {
  const handlers = new WeakMap<LocalFunction, Handler>();
  let running = 0;

  async function run(target: LocalFunction, event: object): Promise<Outcome> {
    const endsAt = performance.now() + target.timeoutMs;
    const getRemainingTimeInMillis = (): number => Math.max(0, Math.floor(endsAt - performance.now()));
    const context = { awsRequestId: randomUUID(), functionName: target.name, getRemainingTimeInMillis };
    running++;
    try {
      Object.assign(process.env, target.environment);
      const handler = handlers.get(target) ?? (await target.load());
      handlers.set(target, handler);
      return { result: await resultOf(handler, event, { ...context, ...contextFor(event) }) };
    } catch (error) {
      console.error(`parlour: ${target.name} failed: ${error instanceof Error ? error.stack : String(error)}`);
      return { failure: 500 };
    } finally {
      running--;
    }
  }

  return (target, event, limitMs = Infinity) =>
    new Promise((resolve) => {
      if (running >= maxRunning) return resolve({ failure: 429 });
      const allowedMs = Math.min(target.timeoutMs, limitMs);
      const timer = setTimeout(() => {
        console.error(`parlour: ${target.name} did not finish in ${allowedMs / 1000} s.`);
        resolve({ failure: 504 });
      }, allowedMs);
      void run(target, event).then((outcome) => {
        clearTimeout(timer);
        resolve(outcome);
      });
    });
}

/** A handler that takes a third argument and returns no promise answers through that callback. */
function resultOf(handler: Handler, event: object, context: object): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const returned = handler(event, context, (error, result) => (error ? reject(error) : resolve(result)));
    if (handler.length < 3 || returned instanceof Promise) resolve(returned);
  });
}

/** The functions that have a route of one kind, by its key. */
export function routesOf(functions: readonly LocalFunction[], type: 'http' | 'socket'): Map<string, LocalFunction> {
  return new Map(
    functions.flatMap((target) =>
      target.triggers.flatMap((trigger) => (trigger.type === type ? [[trigger.key, target] as const] : [])),
    ),
  );
}

/** Calls the scheduled functions as the clock's minutes begin. Gives the function that ends this. */
export function runSchedules(functions: () => readonly LocalFunction[], invoke: Invoke): () => void {
  let timer: NodeJS.Timeout;

  function waitForNextMinute(): void {
    const minute = Math.floor(Date.now() / MINUTE_MS) + 1;
    timer = setTimeout(
      () => {
        // A timer can fire a moment early.
        if (Date.now() >= minute * MINUTE_MS) callThoseDue(minute);
        waitForNextMinute();
      },
      minute * MINUTE_MS - Date.now(),
    );
  }

  function callThoseDue(minute: number): void {
    const time = new Date(minute * MINUTE_MS).toISOString();
    const event = { version: '0', source: 'aws.events', 'detail-type': 'Scheduled Event', time, detail: {} };
    for (const target of functions()) {
      for (const trigger of target.triggers) {
        if (trigger.type === 'schedule' && minute % trigger.minutes === 0) void invoke(target, trigger.input ?? event);
      }
    }
  }

  waitForNextMinute();
  return () => clearTimeout(timer);
}
