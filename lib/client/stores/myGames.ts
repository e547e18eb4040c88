// The player's unfinished games: listed once, and then kept up by the socket, or by polls where there is none.
import { isTransient, type ParlourError } from '../error.ts';
import { createSubscription, onWake } from '../subscription.ts';
import { backoff } from '../transport.ts';
import type { BuiltInGames, GameList, RulesId, Summary } from '../types.ts';
import { emit } from '../watch.ts';
import { soon, type Store, type StoreContext, type StoreStatus } from './store.ts';

export interface MyGamesState<P = BuiltInGames> {
  /** Those that wait or are in play, invitations included. The most pressing come first. Undefined until they are known. */
  readonly games: readonly Summary<RulesId<P>, P>[] | undefined;
  /** The game that the server last had news of. It may have ended, and so not be among `games`. */
  readonly news: Summary<RulesId<P>, P> | undefined;
  readonly error: ParlourError | undefined;
  readonly status: StoreStatus;
}

const UNKNOWN: MyGamesState = { games: undefined, news: undefined, error: undefined, status: 'connecting' };
const POLL_MS = 15_000;
const MAX_PAGES = 5;
/** A list can lag behind the games, so one that it lacks is kept if it was heard of this lately. */
const LAG_MS = 5000;

export function myGamesStore(context: StoreContext): Store<MyGamesState> {
  const listeners = new Set<{ listener: () => void }>();
  let state = UNKNOWN;
  let stop: (() => void) | undefined;

  function update(changes: Partial<MyGamesState>): void {
    if (Object.entries(changes).every(([name, value]) => state[name as 'news'] === value)) return;
    state = { ...state, ...changes };
    for (const { listener } of [...listeners]) emit(listener, undefined);
  }

  function adjust(): void {
    if (listeners.size > 0) return void (stop ??= follow(context, update));
    stop?.();
    [stop, state] = [undefined, UNKNOWN];
  }

  return {
    initial: UNKNOWN,
    getSnapshot: () => state,
    subscribe(listener) {
      const own = { listener };
      listeners.add(own);
      soon(adjust);
      return () => void (listeners.delete(own) && soon(adjust));
    },
  };
}

/** Gives a function that stops it. */
function follow(context: StoreContext, update: (changes: Partial<MyGamesState>) => void): () => void {
  const { send, credentials, retry, running } = context;
  const known = new Map<string, { game: Summary; heardAt: number }>();
  let player = credentials.subject();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let request: AbortController | undefined;
  /** When the list is next read, unless the socket is live. */
  let pollAt = 0;
  let failures = 0;
  let isRefused = false;
  let isListed = false;

  const socket = createSubscription(context, 'watchMe', {
    onMessage: (message) => void (message.type === 'mine' && hear(message.game, { news: message.game })),
    onLive: () => void run(true),
    onDrop: () => void (request ?? schedule()),
  });

  function hear(game: Summary, news?: Pick<MyGamesState, 'news'>): void {
    context.noteTime(game);
    if (remember(game, Date.now())) update({ ...news, ...(isListed && { games: listed() }) });
  }

  /** False if a later state of the game is known. */
  function remember(game: Summary, heardAt: number): boolean {
    const before = known.get(game.id);
    if (before && before.game.version > game.version) return false;
    known.set(game.id, { game, heardAt: Math.max(heardAt, before?.heardAt ?? 0) });
    return true;
  }

  function listed(): Summary[] {
    const games = [...known.values()].map(({ game }) => game);
    return games.filter(({ you, status }) => you !== null && status !== 'finished').sort(mostPressingFirst);
  }

  /** Reads the list if that is due or asked for, and then connects if it is time to. */
  async function run(mustList = false): Promise<void> {
    request?.abort();
    clearTimeout(timer);
    const { signal } = (request = new AbortController());
    try {
      const token = await credentials.current(signal);
      const isLive = socket.state() === 'live';
      if (mustList || (!isLive && Date.now() >= pollAt)) await list(token, signal);
      if (signal.aborted) return;
      failures = 0;
      // A socket that has just come live is let be, or a provider with a new token each time would allow no rest.
      if (token && !(isLive && mustList)) socket.connect({ token, list: true });
    } catch (thrown) {
      if (signal.aborted) return;
      const error = thrown as ParlourError;
      const waitMs = backoff(retry, failures++, error);
      isRefused = !isTransient(error);
      pollAt = Date.now() + (isTransient(error) ? waitMs : POLL_MS);
      socket.ping();
      update({ error });
    }
    request = undefined;
    schedule();
  }

  async function list(token: string | undefined, signal: AbortSignal): Promise<void> {
    const askedAt = Date.now();
    const games: Summary[] = [];
    let cursor: string | null = null;
    for (let pages = 0; token && pages <= MAX_PAGES && (cursor || !pages); pages++) {
      // Of the games beyond the last page, those that await the player must not be missed.
      const query: object = pages < MAX_PAGES ? { status: 'waiting,active', limit: 100, cursor } : { turn: 'mine' };
      const { body } = await send<GameList>({ path: '/players/me/games', query, token, signal, noRetry: true });
      games.push(...body.games);
      body.games.forEach(context.noteTime);
      ({ cursor } = body);
    }
    if (signal.aborted) return;
    for (const [id, { heardAt }] of known) if (heardAt < askedAt - LAG_MS) known.delete(id);
    for (const game of games) remember(game, 0);
    [isListed, pollAt] = [true, Date.now() + POLL_MS];
    update({ games: listed(), error: undefined });
  }

  function schedule(): void {
    const state = credentials.latest() ? socket.state() : 'polling';
    const connectAt = failures || !credentials.latest() ? Infinity : socket.retryAt();
    const at = Math.min(state === 'live' && !failures ? Infinity : pollAt, connectAt);
    clearTimeout(timer);
    // Even while it is live: the server falls silent when a token expires, so a provider's next one must be noticed.
    timer = setTimeout(() => void run(at === pollAt), Math.min(at - Date.now(), POLL_MS));
    update({ status: failures ? (isRefused ? 'refused' : 'offline') : state });
  }

  function refresh(): void {
    socket.ping();
    void run(true);
  }

  function onToken(): void {
    socket.disconnect();
    if (player !== credentials.subject()) {
      [player, isListed] = [credentials.subject(), false];
      known.clear();
      update(UNKNOWN);
    }
    void run(true);
  }

  function onBlock(): void {
    known.clear();
    void run(true);
  }

  function onGame(game: Summary): void {
    if (game.you !== null || known.has(game.id)) hear(game);
  }

  // The socket tells only of turns and seats, so a game that the page follows is known better from its watch.
  const runner = { onAnswer: onGame, onWatched: onGame, onBlock };
  const stopWaking = onWake(refresh);
  running.add(runner);
  credentials.listeners.add(onToken);
  void run(true);
  return () => {
    request?.abort();
    clearTimeout(timer);
    socket.disconnect();
    stopWaking();
    running.delete(runner);
    credentials.listeners.delete(onToken);
  };
}

/** The player's turns with a deadline, the soonest first. Then their other turns, the oldest first. Then the newest game. */
function mostPressingFirst(a: Summary, b: Summary): number {
  const urgency = ({ you, awaiting, deadline, updatedAt }: Summary): string =>
    awaiting.includes(you as number) ? (deadline ? `1 ${deadline}` : `2 ${updatedAt}`) : '3';
  const isFirst = urgency(a) === urgency(b) ? a.createdAt > b.createdAt : urgency(a) < urgency(b);
  return isFirst ? -1 : 1;
}
