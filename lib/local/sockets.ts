// API Gateway's WebSocket API: a socket's life becomes events, and the management API sends down the socket.
import { randomUUID } from 'node:crypto';
import { STATUS_CODES, type IncomingMessage, type RequestListener } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { addressOf, isLoopback, OpenByAddress, type IsProxy } from './addresses.ts';
import { bodyReader, refuse } from './http.ts';
import type { Invoke, LocalFunction, Outcome } from './lambda.ts';
import type { Limits } from './limits.ts';

/** What all the events of one socket have in common. */
interface Connection {
  readonly connectionId: string;
  readonly identity: { readonly sourceIp: string };
}

const GOING_AWAY = 1001;

/** The open sockets, by connection id. */
export class Sockets {
  readonly #open = new Map<string, WebSocket>();
  readonly #byAddress = new OpenByAddress();
  /** Those that watched nothing at the last check. */
  readonly #unused = new WeakSet<WebSocket>();
  readonly #limits: Limits;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** False if the address has too many. A socket counts from its handshake on. */
  reserve(address: string, stream: Duplex): boolean {
    const { socketsOnLoopback, socketsPerAddress } = this.#limits;
    return this.#byAddress.admit(address, stream, isLoopback(address) ? socketsOnLoopback : socketsPerAddress);
  }

  add(id: string, socket: WebSocket): void {
    this.#open.set(id, socket);
    socket.on('close', () => this.#open.delete(id));
    // Each ping is answered, so pongs too can pile up.
    socket.on('ping', () => this.#reachable(id));
  }

  /** False if the socket is gone. */
  post(id: string, text: string): boolean {
    const socket = this.#reachable(id);
    socket?.send(text);
    return socket !== undefined;
  }

  /** The first check spares a socket, since it may be about to watch. So does a table that fails. */
  async closeUnused(isWatching: (id: string) => Promise<boolean>): Promise<void> {
    for (const [id, socket] of [...this.#open]) {
      if (await isWatching(id).catch(() => true)) this.#unused.delete(socket);
      else if (this.#unused.has(socket)) socket.close(GOING_AWAY, 'This socket watches nothing.');
      else this.#unused.add(socket);
    }
  }

  closeAll(): void {
    for (const socket of this.#open.values()) socket.close(GOING_AWAY);
  }

  /** Drops a socket whose other end has stopped reading. */
  #reachable(id: string): WebSocket | undefined {
    const socket = this.#open.get(id);
    if (socket && socket.bufferedAmount > this.#limits.unreadBytesPerSocket) socket.terminate();
    return socket?.readyState === WebSocket.OPEN ? socket : undefined;
  }
}

/** `POST /@connections/{id}`. It asks nobody who they are, so it must be kept under a secret path. */
export function managementApi(sockets: Sockets, { messageBytes }: Limits): RequestListener {
  const readBody = bodyReader({ bodyBytes: messageBytes, smallBodyBytes: messageBytes, largeBodies: 0 });
  return async (request, response) => {
    const body = await readBody(request, response);
    if (typeof body === 'number') return refuse(response, body);
    const [, id] = /^POST \/@connections\/([^/?]+)/.exec(`${request.method} ${request.url}`) ?? [];
    if (!id) return refuse(response, 404);
    if (sockets.post(id, body.toString())) response.end();
    else refuse(response, 410, { 'x-amzn-errortype': 'GoneException' });
  };
}

/** Gives the listener for a server's `upgrade` event. */
export function webSocketApi(
  functions: readonly LocalFunction[],
  invoke: Invoke,
  sockets: Sockets,
  limits: Limits,
  isProxy: IsProxy,
): (request: IncomingMessage, stream: Duplex, head: Buffer) => void {
  const target = functions.find(({ name }) => name === 'socket');
  const connections = new WeakMap<IncomingMessage, Connection>();

  async function call(connection: Connection, eventType: string, body?: string): Promise<Outcome> {
    if (!target) return { failure: 503 };
    const requestContext = { ...connection, eventType, requestTimeEpoch: Date.now() };
    return invoke(target, { requestContext, body }, limits.answerMs);
  }

  /** As on AWS, the handshake waits for the function. */
  async function admit(request: IncomingMessage): Promise<number> {
    const sourceIp = addressOf(request, isProxy);
    if (!sockets.reserve(sourceIp, request.socket)) return 429;
    const connection = { connectionId: randomUUID(), identity: { sourceIp } };
    connections.set(request, connection);
    const outcome = await call(connection, 'CONNECT');
    return 'failure' in outcome ? outcome.failure : 200;
  }

  function serve(socket: WebSocket, request: IncomingMessage): void {
    const connection = connections.get(request) as Connection;
    const { connectionId } = connection;
    const idle = setTimeout(() => socket.close(GOING_AWAY), limits.socketIdleMs);
    const life = setTimeout(() => socket.close(GOING_AWAY), limits.socketLifeMs);
    let running = 0;

    async function deliver(body: string): Promise<Outcome> {
      if (running >= limits.runningMessagesPerSocket) return { failure: 429 };
      running++;
      const outcome = await call(connection, 'MESSAGE', body);
      running--;
      return outcome;
    }

    sockets.add(connectionId, socket);
    // ws closes the socket itself, with the code that names the fault.
    socket.on('error', () => undefined);
    socket.on('ping', () => idle.refresh());
    socket.on('message', async (data) => {
      idle.refresh();
      const outcome = await deliver(data.toString());
      if (!('failure' in outcome)) return;
      sockets.post(connectionId, JSON.stringify({ message: STATUS_CODES[outcome.failure], connectionId }));
    });
    socket.on('close', () => {
      clearTimeout(idle);
      clearTimeout(life);
      void call(connection, 'DISCONNECT');
    });
  }

  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: limits.messageBytes,
    verifyClient: ({ req }, decide) => void admit(req).then((status) => decide(status < 300, status)),
  });
  return (request, stream, head) => server.handleUpgrade(request, stream, head, serve);
}
