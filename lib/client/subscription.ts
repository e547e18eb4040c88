// Keeps one topic on a socket, and says when to try again once that has dropped.
import { openSocket, PING_MS, type Message, type Socket, type SocketContext, type Topic } from './socket.ts';
import { backoff } from './transport.ts';

/** `polling` from a failure to connect until a socket works. */
type State = 'connecting' | 'live' | 'polling';

type Request = { gameId?: string; token?: string } & Record<string, unknown>;

interface Subscription {
  state(): State;
  /** When to try to connect next. Infinity if it is connected, or can never be. */
  retryAt(): number;
  /** Connects if it is time to, or if it is connected under another token. */
  connect(request: Request): void;
  /** Drops the socket unless the server answers in time. */
  ping(): void;
  disconnect(): void;
}

interface Listeners {
  onMessage(message: Message): void;
  /** The socket has begun to deliver, and may have missed what came before. */
  onLive(): void;
  onDrop(): void;
}

/** The types of message with which the server confirms a subscription. */
const CONFIRMATIONS = ['game', 'changed', 'listening'];

export function createSubscription(context: SocketContext, topic: Topic, listeners: Listeners): Subscription {
  const { retry, sockets, WebSocket } = context;
  let state: State = WebSocket ? 'connecting' : 'polling';
  let retryAt = WebSocket ? 0 : Infinity;
  let drops = 0;
  let socket: Socket | undefined;
  let sent: Request = {};

  function connect(request: Request): void {
    if (request.token !== sent.token) disconnect();
    if (!WebSocket || Date.now() < retryAt) return;
    retryAt = Infinity;
    socket = [...sockets].find(({ subscribers }) => !subscribers.has(topic)) ?? openSocket(context, WebSocket);
    socket.subscribers.set(topic, { receive, onClose: (forGood) => drop(forGood ? Infinity : undefined) });
    socket.ask({ action: topic, ...(sent = request) });
  }

  function receive(message: Message): void {
    const about = message.type === 'game' ? message.game.id : 'gameId' in message && message.gameId;
    // A shared socket may still bring news of the game that it watched before.
    if (about && about !== sent.gameId) return;
    // No refusal is final here. The GET that follows tells whether it stands.
    if (message.type === 'error') return drop(message.problem.code === 'too-many-watchers' ? PING_MS : undefined);
    const isFirst = state !== 'live' && CONFIRMATIONS.includes(message.type);
    if (isFirst) [state, drops] = ['live', 0];
    listeners.onMessage(message);
    if (isFirst) listeners.onLive();
  }

  function drop(waitMs?: number): void {
    const next = state === 'live' && !waitMs ? 'connecting' : 'polling';
    disconnect();
    state = next;
    retryAt = Date.now() + (waitMs ?? backoff(retry, drops++));
    listeners.onDrop();
  }

  function disconnect(): void {
    if (!socket) return;
    socket.leave(topic);
    socket = undefined;
    if (state === 'live') state = 'connecting';
    retryAt = 0;
  }

  return { state: () => state, retryAt: () => retryAt, connect, ping: () => socket?.ping(), disconnect };
}

/** In a browser. A phone that wakes up has often lost its socket without being told. Gives a function that stops it. */
export function onWake(listener: () => void): () => void {
  const types = ['online', 'visibilitychange'];
  for (const type of types) globalThis.addEventListener?.(type, listener);
  // One by one, because React Native passes over a listener's `signal` option.
  return () => types.forEach((type) => globalThis.removeEventListener?.(type, listener));
}
