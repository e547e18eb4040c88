import { loadGame } from '../../lib/store/games.ts';
import { keys } from '../../lib/store/keys.ts';
import { deleteItems, openTable } from '../../lib/store/table.ts';
import { testStage } from '../../lib/testing/stage/testStage.ts';
import { startDatabase, testConnection } from './database.ts';
import { startDatabaseProxy } from './databaseProxy.ts';
import { gamesWith } from './games.ts';
import { inShape } from './gatewayEvents.ts';
import { startSocketGateway } from './socketGateway.ts';

/**
 * The stage of `startStage`, with sockets, and with its table behind a proxy that injects faults. Settings, faults and
 * the clock are put back after each test; the table is kept for the file unless a test calls `emptyTable`.
 */
export function useStage({ shape = 'aws', games = gamesWith() } = {}) {
  let gateway;
  let inner;
  let settings;
  let frozenAt;
  let sockets = 0;
  const environment = {
    table: null,
    now: () => frozenAt ?? Date.now(),
    reshape: (event) => inShape(stage.shape, event),
    hasOutages: true,
  };

  const stage = {
    database: null,
    proxy: null,
    games,
    shape,
    /** What the handlers logged as faults in this test. */
    errors: [],
    /** The table as the handlers reach it, through the proxy. */
    get table() {
      return environment.table;
    },

    get server() {
      return inner.server;
    },

    now: () => inner.now(),
    wait: (ms) => inner.wait(ms),
    fetch: (input, init?) => inner.fetch(input, init),
    deliver: () => inner.deliver(),
    invoke: (name, event, lambda?) => inner.handler(name)(event, lambda),

    /** The game as it is stored, read past the proxy. */
    load: (id) => loadGame({ table: stage.database.table, games }, id),

    /** `body` is sent as JSON with no content type, and `raw` as it is. */
    request: (method, path, { body, raw, ...rest } = {}) =>
      inner.request(method, path, { ...rest, body: raw ?? JSON.stringify(body) }),

    /** Someone who sends requests with this token, or with none. */
    caller: (token?) => ({
      token,
      get: (path, headers?) => stage.request('GET', path, { token, headers }),
      post: (path, body?, headers?) => stage.request('POST', path, { token, body, headers }),
      delete: (path) => stage.request('DELETE', path, { token }),
    }),

    async signUp(name?) {
      const { player, token } = ok(await stage.request('POST', '/v1/players', { body: { name } }));
      return { ...player, ...stage.caller(token) };
    },

    signUpMany: (count) => Promise.all(Array.from({ length: count }, (_, index) => stage.signUp(`Player ${index}`))),

    openSocket(sourceIp = `192.0.2.${++sockets % 256}`) {
      const socket = gateway.connect();
      const invoke = (eventType, body?, requestTimeEpoch = stage.now()) =>
        stage.invoke('socket', {
          requestContext: { eventType, connectionId: socket.id, requestTimeEpoch, identity: { sourceIp } },
          body,
        });
      return Object.assign(socket, {
        send: (message, arrivedAt?) =>
          invoke('MESSAGE', typeof message === 'string' ? message : JSON.stringify(message), arrivedAt),
        close: () => invoke('DISCONNECT'),
      });
    },

    /** The run that the schedule starts. Two minutes of `wait` after it are an outage. */
    scheduledSweep: (getRemainingTimeInMillis = () => 50_000) =>
      stage.invoke('sweep', {}, { getRemainingTimeInMillis }),

    /** Leaves no heartbeat behind, so that time can pass afterwards as it does on a stage that is up. */
    async sweep(getRemainingTimeInMillis?) {
      const report = await stage.scheduledSweep(getRemainingTimeInMillis);
      await deleteItems(stage.database.table, [keys.heartbeat()]);
      return report;
    },

    /** The DynamoDB calls that `action` makes. */
    async callsOf(action) {
      const from = stage.proxy.calls.length;
      await action();
      return stage.proxy.calls.slice(from);
    },

    /** Runs `action` to its end while the first call that fits `when` is held back. */
    interleave(when, action) {
      stage.proxy.intercept = async (call) => {
        if (!when(call)) return;
        stage.proxy.intercept = null;
        await action();
      };
    },

    freezeTime() {
      frozenAt = Date.now();
    },

    /** Such as `{ QUOTAS: 'on' }`. */
    configure(changes) {
      for (const [name, value] of Object.entries(changes)) settings[`PARLOUR_${name}`] = value;
    },

    async emptyTable() {
      await stop();
      stage.database = await startDatabase();
      const proxy = (stage.proxy = await startDatabaseProxy(stage.database.transport));
      // What a fault does depends on the SDK's retries and time limits.
      const connection = testConnection(proxy.url, proxy.transport, () => Boolean(proxy.intercept));
      environment.table = openTable(stage.database.table.name, connection);
    },
  };

  async function stop() {
    environment.table?.connection.close();
    await stage.proxy?.stop();
    await stage.database?.stop();
  }

  beforeAll(async () => {
    gateway = await startSocketGateway();
    await stage.emptyTable();
  });
  beforeEach(() => {
    settings = { PARLOUR_SOCKET_ENDPOINT: gateway.url };
    frozenAt = null;
    stage.errors = [];
    Object.assign(stage.proxy, { calls: [], intercept: null });
    inner = testStage(games, { settings, onError: (error) => stage.errors.push(error) }, environment);
  });
  afterAll(() => Promise.all([gateway.stop(), stop()]));
  return stage;
}

/** The body of an answer that must have succeeded. */
export function ok({ status, body }) {
  if (status >= 300) throw new Error(`Refused with ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** Such as `409 game-full`, or `200`. */
export function outcome({ status, body }) {
  return status < 400 ? String(status) : `${status} ${body.code}`;
}
