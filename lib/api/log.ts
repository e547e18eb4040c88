import { randomUUID } from 'node:crypto';
import { Logger } from '@aws-lambda-powertools/logger';
import type { Context as LambdaContext } from 'aws-lambda';
import { setting } from './settings.ts';

/** All that is logged of a request. Bodies, headers and refusals' details are not in it: they hold tokens and cards. */
export interface Trace {
  readonly requestId: string;
  readonly route: string;
  readonly startedAt: number;
  readonly faults: unknown[];
  game?: string;
}

export interface Ending {
  /** `ok`, or a problem's code. */
  readonly outcome: string;
  readonly status?: number;
  /** Counted beside those of every request. */
  readonly metrics?: Record<string, number>;
  readonly notes?: Record<string, number>;
}

const MAX_FAULTS_LOGGED = 10;
const UNITS: Record<string, string> = { Latency: 'Milliseconds', SweepLagSeconds: 'Seconds' };

let logger: Logger | undefined;

export function startTrace(route: string, lambda?: Partial<LambdaContext>): Trace {
  return { requestId: lambda?.awsRequestId ?? randomUUID(), route, startedAt: performance.now(), faults: [] };
}

/** Writes the request's one line. */
export function endTrace(trace: Trace, ending: Ending): void {
  const style = setting('LOG') ?? 'json';
  const ms = Math.round((performance.now() - trace.startedAt) * 10) / 10;
  if (style === 'text') logText(trace, ending, ms);
  else if (style !== 'off') logJson(trace, ending, ms);
}

function logText({ route, game = '', faults }: Trace, { status, outcome, notes }: Ending, ms: number): void {
  const isIdleSweep = notes?.looked === 0 && faults.length === 0;
  if (isIdleSweep) return;
  const time = new Date().toTimeString().slice(0, 8);
  const remarks = [
    ...Object.entries(notes ?? {}).map(([name, value]) => `${name} ${value}`),
    ...faults.slice(0, MAX_FAULTS_LOGGED).map((fault) => describe(fault).error.replace(/\s+/g, ' ')),
  ];
  const columns = [time, route.padEnd(23), game.padEnd(12), status ?? '   ', outcome, `${ms} ms`, ...remarks];
  process.stdout.write(`${columns.join('  ')}\n`);
}

function logJson({ requestId, route, game, faults }: Trace, ending: Ending, ms: number): void {
  const { outcome, status, notes } = ending;
  const metrics = {
    Requests: 1,
    Latency: ms,
    Errors: Number(outcome === 'internal'),
    Unavailable: Number(outcome === 'unavailable'),
    ...ending.metrics,
  };
  const line = { requestId, route, game, outcome, status, ms, ...notes, ...embedded(metrics) };
  logger ??= new Logger({ serviceName: 'parlour', logLevel: 'INFO' });
  if (faults.length === 0) logger.info('request', line);
  else logger.error('request', { ...line, faults: faults.slice(0, MAX_FAULTS_LOGGED).map(describe) });
}

/** CloudWatch's embedded metric format, on the log line itself so that a request writes only one. */
function embedded(metrics: Record<string, number>): Record<string, unknown> {
  const definitions = Object.keys(metrics).map((Name) => ({ Name, Unit: UNITS[Name] ?? 'Count' }));
  const directive = { Namespace: 'Parlour', Dimensions: [['Stage']], Metrics: definitions };
  const _aws = { Timestamp: Date.now(), CloudWatchMetrics: [directive] };
  return { _aws, Stage: setting('STAGE') ?? 'local', ...metrics };
}

/** Names and messages only: an error's other fields can hold the request that failed. */
function describe(fault: unknown): { error: string; stack?: string } {
  const { name, message, stack, cause } = Object(fault) as Partial<Error>;
  const because = cause ? ` (${describe(cause).error})` : '';
  return { error: `${name}: ${message}${because}`, stack };
}
