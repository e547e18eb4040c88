// Puts the local server together: the stage, the functions and the gateway, all in this process.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { isIPv6 } from 'node:net';
import { openStage, type Stage } from '../api/stage.ts';
import { ownStack, tableOf } from '../build/stack.ts';
import type { Table } from '../store/table.ts';
import { isWatching } from '../store/watchers.ts';
import { trustedProxies } from './addresses.ts';
import type { Deployment } from './deployment.ts';
import { startGateway } from './gateway.ts';
import { createInvoke, everyMinute } from './lambda.ts';
import { LIMITS } from './limits.ts';
import type { ProjectTables } from './projectNeeds.ts';
import { managementPathOf, onlyUnder } from './secretPath.ts';
import { managementApi, Sockets } from './sockets.ts';
import { provideStage, reachDatabase } from './stage.ts';
import { listen, LOOPBACK } from './startup.ts';
import { followStream } from './stream.ts';
import { wakeWhenDue } from './wakeUps.ts';

export interface ServerOptions {
  readonly port: number;
  readonly host: string;
  readonly data: string;
  readonly dynamodb?: string;
  readonly quotas?: boolean;
  readonly trustProxy?: string;
  readonly devEvents?: RequestListener;
  readonly projectTables?: ProjectTables;
}

export interface LocalServer {
  readonly url: string;
  readonly socketUrl: string;
  readonly database: string;
  readonly isOnEveryAddress: boolean;
  readonly table: Table;
  /** Takes the place of what was served. The table and the sockets stay. */
  deploy(next: Deployment): void;
  stop(): Promise<void>;
}

export async function startServer(deployment: Deployment, options: ServerOptions): Promise<LocalServer> {
  const { host, port, devEvents } = options;
  let { functions } = deployment;
  const isProxy = trustedProxies(options.trustProxy);
  // Before the data folder is touched, and so that a second `npm start` hears of the port and not of the folder.
  await checkFree(port, host);
  const isOnEveryAddress = host === '0.0.0.0' || host === '::';
  const name = isOnEveryAddress ? LOOPBACK : isIPv6(host) ? `[${host}]` : host;

  const database = await reachDatabase(options);
  const sockets = new Sockets(LIMITS);
  const managementPath = managementPathOf(database.endpoint);
  const management = createServer(onlyUnder(managementPath, managementApi(sockets, LIMITS))).unref();
  const socketEndpoint = `http://${LOOPBACK}:${await listen(management, 0, LOOPBACK)}${managementPath}`;
  const socketUrl = `ws://${isOnEveryAddress ? '{host}' : name}:${port}`;
  const { settings, table } = await provideStage(database, {
    ...options,
    definition: tableOf(ownStack()),
    socketUrl,
    socketEndpoint,
  });

  const plain = openStage(deployment.games, settings, { table });
  let stage: Stage = {
    ...plain,
    async post({ socketId, gateway = socketEndpoint }, text) {
      if (gateway === socketEndpoint) return sockets.post(socketId, text);
      // A watcher's row can outlive its server, whose port may be a stranger's by now. serverless-offline has no path.
      const isOfThisRun = [managementPath, '/'].includes(new URL(gateway).pathname);
      return isOfThisRun && plain.post({ socketId, gateway }, text);
    },
  };
  // An address that the user set is the last word.
  const stageFor = settings.socketUrl === socketUrl ? behindAnyProxy : () => stage;

  const invoke = createInvoke((event) => ({ stage: stageFor(stage, event) }), LIMITS.runningCalls);
  const gateway = await startGateway({
    host,
    port,
    functions,
    invoke,
    sockets,
    limits: LIMITS,
    isProxy,
    devEvents,
    isWatching: (socketId) => isWatching(table, socketId, Date.now()),
  });
  // Counted apart, so that a listener which hangs cannot use up the players' calls.
  const invokeInBackground = createInvoke(() => ({ stage }), LIMITS.runningCalls);
  function start(name: string, event: object): void {
    const target = functions.find((each) => each.name === name);
    if (target) void invokeInBackground(target, event);
  }
  const endStream = followStream((event) => start('courier', event));
  const endWakeUps = wakeWhenDue((event) => start('sweep', event));
  const endSweeps = everyMinute(() => start('sweep', {}));
  return {
    url: `http://${name}:${port}`,
    socketUrl: `ws://${name}:${port}`,
    database: database.endpoint,
    isOnEveryAddress,
    table,
    deploy(next) {
      stage = { ...stage, games: next.games };
      functions = next.functions;
      gateway.route(functions);
    },
    stop() {
      endSweeps();
      endWakeUps();
      endStream();
      return gateway.stop();
    },
  };
}

/**
 * A player who came through a reverse proxy is told to open sockets through it too. Anyone can send these headers, but
 * they change only the sender's own answer, which is never cached.
 */
function behindAnyProxy(stage: Stage, { headers = {} }: { headers?: Record<string, string> }): Stage {
  const forwarded = (name: string): string | undefined => headers[`x-forwarded-${name}`]?.split(',')[0]?.trim();
  const protocol = forwarded('proto');
  if (!protocol) return stage;
  const address = `${protocol}://${forwarded('host') ?? headers.host}${forwarded('prefix') ?? ''}`;
  if (!/^https?:\/\/(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?(\/[\w./~-]*)?$/.test(address)) return stage;
  const socketUrl = address.replace('http', 'ws').replace(/\/?$/, '/');
  return { ...stage, settings: { ...stage.settings, socketUrl } };
}

async function checkFree(port: number, host: string): Promise<void> {
  const probe = createServer().on('connection', (socket) => socket.destroy());
  await listen(probe, port, host);
  await once(probe.close(), 'close');
}
