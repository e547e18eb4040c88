import { randomUUID } from 'node:crypto';
import { Logger } from '@aws-lambda-powertools/logger';
import type { Context as LambdaContext } from 'aws-lambda';
import { UnreadableGame } from '../store/envelope.ts';
import type { BasicSettings } from './settings.ts';

/** All that is logged of a request. Bodies, headers and refusals' details are not in it: they hold tokens and cards. */
export interface Trace {
  readonly requestId: string;
  /** The function of a project's routes learns it from the path. */
  route: string;
  readonly startedAt: number;
  /** When the request stops calling the table, so that it says 503 itself before anything in front of it gives up. */
  readonly giveUpAt: number;
  readonly faults: unknown[];
  pushFailures: number;
  game?: string;
}

/** What Lambda tells a function of its call. A test stage adds the list in which it collects what went wrong. */
export type Lambda = Partial<LambdaContext> & { readonly faults?: unknown[] };

/** How a request went. */
export interface Summary {
  /** `ok`, or a problem's code. */
  readonly outcome: string;
  readonly status?: number;
  /** Counted beside those of every request. */
  readonly metrics?: Record<string, number>;
  readonly notes?: Record<string, number>;
}

/** Of a function's 15 seconds, which is also how long the client waits. */
const REQUEST_MS = 12_000;
const MAX_FAULTS_LOGGED = 10;
const UNITS: Record<string, string> = {
  Latency: 'Milliseconds',
  SweepLagSeconds: 'Seconds',
  NoticeBacklogSeconds: 'Seconds',
};

let logger: Logger | undefined;

export function startTrace(route: string, lambda?: Lambda, allowedMs = timeFor(lambda)): Trace {
  const requestId = lambda?.awsRequestId ?? randomUUID();
  const startedAt = performance.now();
  return {
    requestId,
    route,
    startedAt,
    giveUpAt: startedAt + allowedMs,
    faults: lambda?.faults ?? [],
    pushFailures: 0,
  };
}

function timeFor(lambda?: Lambda): number {
  return Math.min(REQUEST_MS, 0.8 * (lambda?.getRemainingTimeInMillis?.() ?? Infinity));
}

/** Writes the request's one line. */
export function endTrace(trace: Trace, summary: Summary, settings: BasicSettings): void {
  const ms = Math.round((performance.now() - trace.startedAt) * 10) / 10;
  if (settings.log === 'text') logText(trace, summary, ms);
  else if (settings.log !== 'off') logJson(trace, summary, ms, settings);
}

function logText({ route, game = '', faults }: Trace, { status, outcome, notes }: Summary, ms: number): void {
  const isIdle = (notes?.looked ?? notes?.delivered) === 0 && faults.length === 0;
  if (isIdle) return;
  const time = new Date().toTimeString().slice(0, 8);
  const remarks = [
    ...Object.entries(notes ?? {}).map(([name, value]) => `${name} ${value}`),
    ...faults.slice(0, MAX_FAULTS_LOGGED).map((fault) => describeLocally(fault).replace(/\s+/g, ' ')),
  ];
  const columns = [time, route.padEnd(23), game.padEnd(12), status ?? '   ', outcome, `${ms} ms`, ...remarks];
  // The lines of one turn of the event loop go out together, since a write costs more than making its line.
  if (!process.stdout.writableCorked) {
    process.stdout.cork();
    setImmediate(() => process.stdout.uncork());
  }
  process.stdout.write(`${columns.join('  ')}\n`);
}

function logJson(
  { requestId, route, game, faults, pushFailures }: Trace,
  summary: Summary,
  ms: number,
  settings: BasicSettings,
): void {
  const { outcome, status, notes } = summary;
  const metrics = {
    Requests: 1,
    Latency: ms,
    Errors: Number(outcome === 'internal'),
    Unavailable: Number(outcome === 'unavailable'),
    PushFailures: pushFailures,
    ...summary.metrics,
  };
  const line = { requestId, route, game, outcome, status, ms, ...notes, ...embedded(metrics, settings) };
  logger ??= new Logger({ serviceName: 'parlour', logLevel: 'INFO' });
  if (faults.length === 0) logger.info('request', line);
  else logger.error('request', { ...line, faults: faults.slice(0, MAX_FAULTS_LOGGED).map(describe) });
}

/** CloudWatch's embedded metric format, on the log line itself so that a request writes only one. */
function embedded(metrics: Record<string, number>, { serviceName, stageName }: BasicSettings): Record<string, unknown> {
  const definitions = Object.keys(metrics).map((Name) => ({ Name, Unit: UNITS[Name] ?? 'Count' }));
  const directive = { Namespace: 'Parlour', Dimensions: [['Service', 'Stage']], Metrics: definitions };
  const _aws = { Timestamp: Date.now(), CloudWatchMetrics: [directive] };
  return { _aws, Service: serviceName, Stage: stageName, ...metrics };
}

/** Whoever reads a local log can read the data folder too. */
function describeLocally(fault: unknown): string {
  const cause = fault instanceof UnreadableGame && fault.secretCause;
  return cause ? `${describe(fault).error} (${describe(cause).error})` : describe(fault).error;
}

/** Names and messages only: an error's other fields can hold the request that failed. */
function describe(fault: unknown): { error: string; stack?: string } {
  const text = typeof fault === 'string' ? fault : 'It has no message.';
  const { name = typeof fault, message = text, stack, cause } = Object(fault) as Partial<Error>;
  const because = cause ? ` (${describe(cause).error})` : '';
  return { error: `${name}: ${message}${because}`, stack };
}
