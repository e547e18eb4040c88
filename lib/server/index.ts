// `parlour/server`: a stage's `server`, for a script or for a function of the project's own.
import { serverOf } from '../api/backend/server.ts';
import { catalogueOf, type Config } from '../engine/catalogue.ts';
import type { Server } from '../service/backend/types.ts';
import { reachStage } from './reach.ts';

export type { Server };

export interface ConnectOptions {
  /** A deployed stage's table, reached with this process's AWS credentials and region. */
  readonly table?: string | undefined;
  /** A running local server's Database address, in place of AWS. */
  readonly dynamodb?: string | undefined;
  /** A stopped server's data folder. */
  readonly data?: string | undefined;
}

export interface ConnectedServer extends Server {
  /** Waits for the calls that are under way, and lets go of a data folder. A process can end without it. */
  close(): Promise<void>;
}

/**
 * The table is reached by the first call, and each call has the time of one request.
 *
 * @example
 * const server = connect(config, { table: process.env.PARLOUR_TABLE });
 * await server.createGame({ rules: 'pig', seats: [ada, bo] });
 */
export function connect(config: Config<unknown>, { table, dynamodb, data }: ConnectOptions = {}): ConnectedServer {
  if (!Array.isArray(config?.games) || !config.games.every((game) => game?.id && game.rules))
    throw new TypeError('connect takes what defineConfig gives, such as the default export of parlour.config.ts.');
  if (!(table || dynamodb || data)) throw new TypeError('connect needs `table`, `dynamodb` or `data`, and got none.');
  if (dynamodb && data) throw new TypeError('connect takes `dynamodb` or `data`, and not both.');

  // A stage tells its own functions where its database and its sockets are. That says nothing of any other table.
  const own = table && !data && table === process.env.PARLOUR_TABLE ? process.env : {};
  const { run, close } = reachStage(catalogueOf(config as Config), {
    table: table || undefined,
    dynamodb: dynamodb || own.PARLOUR_DYNAMODB_URL,
    data,
    socketEndpoint: own.PARLOUR_SOCKET_ENDPOINT,
    ifInUse: 'Stop it, or give `dynamodb` the Database address that it printed.',
    report: (fault) => console.error(`parlour: the call went on after ${String(fault)}`),
  });
  return { ...serverOf(run, () => Date.now()), close };
}
