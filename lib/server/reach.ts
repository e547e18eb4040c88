// A stage as it is seen from outside its own functions, by `connect` and by the operator's commands.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Run } from '../api/backend/server.ts';
import { startTrace } from '../api/log.ts';
import { readSettings } from '../api/settings.ts';
import { openContext, openStage, type RequestContext, type Stage } from '../api/stage.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import { LOCAL_TABLE, StartFailure } from '../local/startup.ts';
import { Refusal } from '../service/refusals.ts';
import { localConnection, sdkConnection, type Connection } from '../store/connection.ts';
import { directConnection } from '../store/direct.ts';
import { lists } from '../store/keys.ts';
import { readListings } from '../store/listings.ts';
import { isTableFailure, openTable, TableUnavailable, type Table } from '../store/table.ts';

export interface ReachOptions {
  readonly table?: string;
  readonly dynamodb?: string;
  readonly data?: string;
  /** Without it, only a local server's watchers are pushed to. */
  readonly socketEndpoint?: string;
  /** What to do about a data folder that a server has open. */
  readonly ifInUse: string;
  /** For each call, if not the time of a request. */
  readonly allowedMs?: number;
  /** Hears of a failure that a call outlives. */
  report?(fault: unknown): void;
}

export interface ReachedStage {
  /** A failure of the table is an `unavailable` refusal that names it. */
  readonly run: Run;
  close(): Promise<void>;
}

interface Opened {
  readonly connection: Connection;
  close(): unknown;
}

export function reachStage(games: Catalogue, where: ReachOptions): ReachedStage {
  const { table: name = LOCAL_TABLE } = where;
  const calls = new Set<Promise<unknown>>();
  let opening: Promise<Opened> | undefined;

  async function attempt<T>(call: (context: RequestContext) => Promise<T>): Promise<T> {
    // A failure is not kept, so that a warm function outlives an outage.
    opening ??= open(name, where).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    try {
      return await call(contextOn(openTable(name, (await opening).connection), games, where));
    } catch (error) {
      if (!isTableFailure(error)) throw error;
      const cause = ((error as Error).cause ?? error) as Error;
      throw new Refusal('unavailable', `Cannot use the table ${name} (${reasonOf(cause)}).`, { cause });
    }
  }

  return {
    run(call) {
      const result = attempt(call);
      calls.add(result);
      return result.finally(() => calls.delete(result));
    },
    async close() {
      await Promise.allSettled(calls);
      const opened = opening;
      opening = undefined;
      await (await opened)?.close();
    },
  };
}

function reasonOf({ name, message }: Error): string {
  if (name === 'ResourceNotFoundException') return 'there is none of that name: check it, the region and the account';
  return name === 'AbortError' ? 'it did not answer in time' : message || name;
}

async function open(name: string, { dynamodb, data, ifInUse }: ReachOptions): Promise<Opened> {
  const opened = data ? await openFolder(data, ifInUse) : overHttp(dynamodb);
  try {
    // A project's own table may have the same keys, and must not be written to by a slip. It would not have this index.
    await readListings(openTable(name, opened.connection), [lists.player('nobody')], 1);
  } catch (error) {
    const isOthers = (error as Error).name === 'ValidationException';
    // A role that may not read the index may still do its own work.
    if (isTableFailure(error) && !(error instanceof TableUnavailable)) return opened;
    await opened.close();
    throw isOthers ? new StartFailure(`${name} is not a Parlour stage's table (${(error as Error).message}).`) : error;
  }
  return opened;
}

function overHttp(dynamodb?: string): Opened {
  const connection = dynamodb ? localConnection(dynamodb) : sdkConnection();
  return { connection, close: connection.close };
}

async function openFolder(data: string, ifInUse: string): Promise<Opened> {
  const { databaseIn, startDatabase } = await import('../local/database.ts');
  // Opening a folder makes it.
  if (!existsSync(databaseIn(data))) throw new StartFailure(`${resolve(data)} is not a server's data folder.`);
  const { transport, thread } = await startDatabase(data, ifInUse);
  // Each call has a timer, which keeps the process alive for as long as it needs to be.
  thread.unref();
  return { connection: directConnection(transport), close: () => (thread.ref(), thread.terminate()) };
}

/**
 * The stage's settings are not known here. So no game counts as expired, and a notice is queued for every listener that
 * there could be: the stage strikes out those that it does not want.
 */
function contextOn(table: Table, games: Catalogue, where: ReachOptions): RequestContext {
  const { data, socketEndpoint, allowedMs, report } = where;
  const settings = readSettings({ PARLOUR_TABLE: table.name, PARLOUR_SOCKET_ENDPOINT: socketEndpoint });
  const stage = openStage(games, settings, { table });
  const post: Stage['post'] = async (socket, text) => {
    // A stopped server has no sockets, and its ports may be another program's by now.
    if (data) return false;
    return (socket.gateway ?? settings.socketEndpoint) ? stage.post(socket, text) : true;
  };
  return {
    ...openContext({ ...stage, post }, startTrace('operator', undefined, allowedMs)),
    limits: { ...settings.limits, retentionMs: Infinity },
    audience: { listeners: ['onEvent', 'webhook'], types: settings.events, isTentative: true },
    ...(report && { report }),
  };
}
