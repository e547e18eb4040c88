import { createChatFeed } from './chatFeed.ts';
import type { Credentials } from './credentials.ts';
import { isTransient, type ParlourError } from './error.ts';
import { createFeed } from './feed.ts';
import type { Message, SocketContext } from './socket.ts';
import { createSubscription, onWake } from './subscription.ts';
import { backoff, gamePath } from './transport.ts';
import type { BuiltInGames, ChatMessage, Game, RulesId } from './types.ts';

export type WatchStatus = 'connecting' | 'live' | 'polling' | 'offline';

export interface WatchOptions<R extends RulesId<P> = RulesId, P = BuiltInGames> {
  /** Delivers the events after this version. A negative number counts back; without it, only new events come. */
  since?: number;
  /** Gets the newest game. Its `events` are those not delivered before: each once, in order, none skipped. */
  onGame(game: Game<R, P>): void;
  /** Gets each chat message once, in order, while the player has a seat. */
  onChat?(message: ChatMessage): void;
  /** Gets the id of a message that has been erased. */
  onChatErased?(id: number): void;
  /**
   * Gets the seats whose players have the game open.
   *
   * It needs a seat and a socket.
   */
  onPresence?(online: number[]): void;
  /** Gets `connecting`, `live`, `polling` or `offline`. An offline watch keeps trying. */
  onStatus?(status: WatchStatus): void;
  /** Gets the refusal that ended the watch. Without it, that is thrown uncaught. */
  onError?(error: ParlourError): void;
  /**
   * The time between polls with no socket. 1,000 unless given.
   *
   * It grows while nothing happens, to ten times as long. A push can be lost, so a watch with a socket polls too, 15
   * times less often.
   */
  pollMs?: number;
  /** Stops the watch. */
  signal?: AbortSignal;
}

export interface Watch<P = BuiltInGames> {
  /** Takes the answer to a call, so that `onGame` has it without waiting for the socket or a poll. */
  offer(game: Game<RulesId<P>, P>): void;
  /** Asks for the game now, and checks that the socket is alive. */
  refresh(): void;
  stop(): void;
}

export interface WatchContext extends SocketContext {
  credentials: Credentials;
}

/** A push can be lost, so a watch with a socket still polls, this many times less often. */
const LIVE_SLOWDOWN = 15;
/** Polling slows down with each minute in which nothing happens, up to this many times. */
const MAX_QUIET_SLOWDOWN = 10;
/** About the time that a push takes. */
const DUE_STEP_MS = 100;
/** A timer that is set for longer fires at once. */
const MAX_WAIT_MS = 2 ** 31 - 1;

export function watchGame(context: WatchContext, id: string, options: WatchOptions): Watch {
  const { send, credentials, retry } = context;
  const { onGame, onChat, onPresence, onStatus, onError = throwLater, pollMs = 1000 } = options;
  const stopper = new AbortController();
  const { signal } = stopper;
  const onChatErased = (erased: number): void => tell(options.onChatErased, erased);
  const chat = onChat && createChatFeed(fetchChat, (message) => tell(onChat, message), onChatErased);
  const socket = createSubscription(context, 'watch', { onMessage, onLive: () => chat?.catchUp(), onDrop: schedule });
  const feed = createFeed(options.since, (game) => {
    changedAt = Date.now();
    tell(onGame, game);
    chat?.follow(game);
  });

  let status: WatchStatus | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Apart from the polls' timer, so that no reading of this device's clock comes into it. */
  let dueTimer: ReturnType<typeof setTimeout> | undefined;
  let etag: string | null = null;
  let changedAt = 0;
  let version = 0;
  /** How often the game has been asked for at this version because it was due. */
  let dueAsks = 0;
  let failures = 0;
  let isPolling = false;
  let pollAgain = false;

  function onMessage(message: Message): void {
    if (message.type === 'game') offer(message.game);
    if (message.type === 'changed') void poll();
    if (message.type === 'chat') chat?.add(message.message);
    if (message.type === 'presence') tell(onPresence, message.online);
  }

  function offer(game: Game): void {
    if (game.id !== properId(id)) return;
    receive(game);
    if (feed.hasGap()) void poll();
    else schedule();
  }

  function receive(game: Game): boolean {
    if (!feed.add(game)) return false;
    if (game.version !== version) dueAsks = 0;
    version = game.version;
    clearTimeout(dueTimer);
    if (game.dueAt && !signal.aborted) {
      // Both times are the server's, so a wrong clock here does no harm.
      const dueInMs = Math.max(Date.parse(game.dueAt) - Date.parse(game.now), 0);
      const waitMs = dueInMs + DUE_STEP_MS * placeInLine(game, socket.state() === 'live');
      // A game that stays due is asked for less and less often.
      dueTimer = setTimeout(askWhenDue, Math.min(Math.max(waitMs, DUE_STEP_MS * 2 ** dueAsks), MAX_WAIT_MS));
    }
    return true;
  }

  function askWhenDue(): void {
    dueAsks++;
    // If this is too early, a 304 would not say how long is left.
    etag = null;
    if (!failures) void poll();
  }

  /** One request at a time. A call during a request causes one more request after it. */
  async function poll(): Promise<void> {
    pollAgain = isPolling;
    if (isPolling || signal.aborted) return;
    isPolling = true;
    clearTimeout(timer);
    try {
      await fetchGame();
      failures = 0;
    } catch (thrown) {
      const error = thrown as ParlourError;
      if (!isTransient(error)) {
        tell(onError, error);
        return stop();
      }
      socket.ping();
      pollAgain = false;
      if (!signal.aborted) timer = setTimeout(poll, backoff(retry, failures++, error));
    }
    isPolling = false;
    if (pollAgain) void poll();
    else schedule();
  }

  async function fetchGame(): Promise<void> {
    const token = await credentials.current(signal);
    const since = feed.since();
    // The ETag goes in the query, because If-None-Match would make a browser send a preflight for every poll.
    const call = { path: gamePath(id), query: { since, etag }, token, signal, noRetry: true };
    const { body: game, etag: tag } = await send<Game | undefined>(call);
    if (game) {
      const before = feed.since();
      etag = receive(game) ? tag : null;
      if (feed.since() !== before) {
        pollAgain ||= feed.hasGap();
        // The socket should have delivered these events, so check that it is alive.
        socket.ping();
      }
    }
    if (signal.aborted) return;
    const wants = { chat: onChat && true, presence: onPresence && true };
    socket.connect({ gameId: properId(id), token, since: feed.since(), ...wants });
    chat?.catchUp();
  }

  async function fetchChat(after: number): Promise<ChatMessage[]> {
    const token = await credentials.current(signal);
    const call = { path: gamePath(id, 'chat'), query: { after }, token, signal, noRetry: true };
    return (await send<{ messages: ChatMessage[] }>(call)).body.messages;
  }

  /** Reports the status, and schedules the next poll unless a request or its retry is under way. */
  function schedule(): void {
    const state = socket.state();
    const next = failures && state !== 'live' ? 'offline' : changedAt ? state : 'connecting';
    if (next !== status) tell(onStatus, (status = next));
    if (isPolling || failures || signal.aborted) return;

    const now = Date.now();
    // This device's clock may have been put back since the change.
    const quietSlowdown = Math.min(1 + Math.max(now - changedAt, 0) / 60_000, MAX_QUIET_SLOWDOWN);
    const interval = pollMs * quietSlowdown * (state === 'live' ? LIVE_SLOWDOWN : 1);
    clearTimeout(timer);
    timer = setTimeout(poll, Math.max(0, Math.min(interval, socket.retryAt() - now, MAX_WAIT_MS)));
  }

  function tell<Value>(listener: ((value: Value) => void) | undefined, value: Value): void {
    if (!signal.aborted) emit(listener, value);
  }

  function refresh(): void {
    // Timers stand still while a device sleeps, and only a whole answer says how long is left.
    etag = null;
    socket.ping();
    void poll();
  }

  /** The old socket would tell a visitor who now sits down their first cards as it tells a spectator. */
  function changePlayer(): void {
    socket.disconnect();
    refresh();
  }

  function stop(): void {
    stopper.abort();
    clearTimeout(timer);
    clearTimeout(dueTimer);
    socket.disconnect();
    credentials.listeners.delete(changePlayer);
    options.signal?.removeEventListener('abort', stop);
    stopWaking();
  }

  const stopWaking = onWake(refresh);
  credentials.listeners.add(changePlayer);
  options.signal?.addEventListener('abort', stop);
  if (options.signal?.aborted) stop();
  void poll();
  // Later, so that the listener can use the Watch.
  void Promise.resolve().then(schedule);

  return { offer, refresh, stop };
}

/**
 * One request makes a due game change, and a push tells the other sockets. So those who have one take turns: the people
 * by seat, and then the spectators at random. Spectators who poll are only spread out a little.
 */
function placeInLine({ seats, you }: Game, isLive: boolean): number {
  const ahead = isLive
    ? seats.slice(0, you ?? seats.length).filter((seat) => seat && !seat.bot && !seat.out).length
    : 0;
  return 1 + ahead + (you === null ? Math.random() * (isLive ? 10 : 2) : 0);
}

/** A listener's own bug is reported as uncaught, as an event listener's is, and leaves the watch running. */
export function emit<Value>(listener: ((value: Value) => void) | undefined, value: Value): void {
  try {
    listener?.(value);
  } catch (error) {
    throwLater(error);
  }
}

function throwLater(error: unknown): void {
  setTimeout(() => {
    throw error;
  });
}

/** The server takes an id as people type it, and answers with the proper one. */
export function properId(typed: string): string {
  const characters = typed.toUpperCase().replace(/[^\dA-Z]/g, '');
  return characters.replaceAll('O', '0').replace(/[IL]/g, '1');
}
