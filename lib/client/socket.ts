// One socket. It can carry a game and the player's own games together, so subscriptions share one where they can.
import type { ServerMessage } from '../api/answers.ts';
import { parseJson, type RetryPolicy, type Send } from './transport.ts';
import type { Game, Health, Summary } from './types.ts';

/** What the browser's WebSocket and that of the `ws` package have in common. */
export type WebSocketClass = new (url: string) => {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
};

export type Message = ServerMessage<Game, Summary>;
export type Topic = 'watch' | 'watchMe';

export interface Subscriber {
  receive(message: Message): void;
  /** `forGood` if the server has no sockets. */
  onClose(forGood?: boolean): void;
}

export interface Socket {
  readonly subscribers: Map<Topic, Subscriber>;
  /** Closes the socket unless the server says something in time. */
  ask(message: object): void;
  ping(): void;
  leave(topic: Topic): void;
}

export interface SocketContext {
  send: Send;
  retry: RetryPolicy;
  WebSocket: WebSocketClass | null | undefined;
  /** Those that are open or opening. */
  sockets: Set<Socket>;
}

/** API Gateway ends a connection that is idle for ten minutes. */
export const PING_MS = 300_000;

export function openSocket({ send, retry, sockets }: SocketContext, WebSocket: WebSocketClass): Socket {
  const subscribers = new Map<Topic, Subscriber>();
  const closer = new AbortController();
  const { signal } = closer;
  const pingTimer = setInterval(ping, PING_MS);
  let replyTimer: ReturnType<typeof setTimeout> | undefined;
  let socket: InstanceType<WebSocketClass> | undefined;
  /** What waits for it to open. */
  let unsent: string[] | undefined = [];

  async function connect(): Promise<void> {
    // Asked each time, because a server that was restarted may listen elsewhere.
    const { socketUrl } = (await send<Health>({ path: '/health', signal, noRetry: true })).body;
    if (!socketUrl || signal.aborted) return close(true);
    socket = new WebSocket(socketUrl);
    socket.addEventListener('open', () => {
      if (!signal.aborted) for (const text of unsent ?? []) socket?.send(text);
      unsent = undefined;
    });
    socket.addEventListener('close', drop);
    socket.addEventListener('error', drop);
    socket.addEventListener('message', ({ data }) => signal.aborted || receive(String(data)));
  }

  function receive(text: string): void {
    const message = parseJson(text) as Message | undefined;
    // Anything else is the gateway saying that the function failed.
    if (!message?.type) return drop();
    clearTimeout(replyTimer);
    replyTimer = undefined;
    const { type } = message;
    const isMine = type === 'mine' || type === 'listening' || (type === 'error' && message.gameId === null);
    subscribers.get(isMine ? 'watchMe' : 'watch')?.receive(message);
  }

  function post(message: object): void {
    if (unsent) unsent.push(JSON.stringify(message));
    else if (!signal.aborted) socket?.send(JSON.stringify(message));
  }

  function ask(message: object): void {
    replyTimer ??= setTimeout(drop, retry.timeoutMs);
    post(message);
  }

  function ping(): void {
    if (!replyTimer) ask({ action: 'ping' });
  }

  function leave(topic: Topic): void {
    subscribers.delete(topic);
    if (subscribers.size === 0) close();
    else if (topic === 'watch') post({ action: 'unwatch' });
  }

  function drop(): void {
    close();
  }

  function close(forGood?: boolean): void {
    if (signal.aborted) return;
    closer.abort();
    sockets.delete(opened);
    clearInterval(pingTimer);
    clearTimeout(replyTimer);
    socket?.close();
    for (const subscriber of subscribers.values()) subscriber.onClose(forGood);
  }

  const opened = { subscribers, ask, ping, leave };
  sockets.add(opened);
  connect().catch(drop);
  return opened;
}
