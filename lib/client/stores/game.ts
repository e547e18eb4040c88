// The stores of a game and of its chat. However many a client has of one game, they share one watch.
import type { ParlourError } from '../error.ts';
import type { BuiltInGames, ChatMessage, Game, GameEvent, Move, RulesId, View } from '../types.ts';
import { emit, properId, watchGame, type Watch } from '../watch.ts';
import { soon, type Store, type StoreContext, type StoreStatus } from './store.ts';

export interface GameState<R extends RulesId<P> = RulesId, P = BuiltInGames> {
  /**
   * What to draw, or undefined until it has loaded.
   *
   * While a move is on its way, its `view` is the one that `predict` gave.
   */
  readonly game: Game<R, P> | undefined;
  /** The game as the server last sent it, with no prediction. */
  readonly confirmed: Game<R, P> | undefined;
  /** All that have come, oldest first. The option `history` begins with that many past ones. */
  readonly events: readonly GameEvent<R, P>[];
  /** Whether a move is on its way. */
  readonly pending: boolean;
  /** Why the last move failed, or why the game cannot be seen. */
  readonly error: ParlourError | undefined;
  /** `connecting`, `live`, `polling`, `offline` or `refused`. Of these, only `refused` sets `error`. */
  readonly status: StoreStatus;
  /** The seats whose players have the game open. Empty for a spectator, and unless `status` is `live`. */
  readonly online: readonly number[];
}

export interface GameOptions<R extends RulesId<P> = RulesId, P = BuiltInGames> {
  /** The view that the player expects after a move, or nothing if it cannot be known. It must not change `game`. */
  predict?(game: Game<R, P>, move: Move<R, P>): View<R, P> | null | undefined | false;
  /** How many past events to begin with. `Infinity` is all of them. */
  history?: number;
  /** Takes the place of the client's `move`, for an app that has its own way of retrying. */
  send?(game: Game<R, P>, move: Move<R, P>): Promise<Game<R, P> | undefined>;
}

export interface GameStore<R extends RulesId<P> = RulesId, P = BuiltInGames> extends Store<GameState<R, P>> {
  /** Plays a move, unless one is pending. It never rejects: a failure gives undefined and sets `error`. */
  move(move: Move<R, P>): Promise<Game<R, P> | undefined>;
  /** Asks for the game now, as after a refusal which suggests that it is behind. */
  refresh(): void;
}

export interface ChatState {
  /** Oldest first. */
  readonly messages: readonly ChatMessage[];
  /** Why the last message was not sent. */
  readonly error: ParlourError | undefined;
}

export interface ChatStore extends Store<ChatState> {
  /** Never rejects: a failure gives undefined, and is the snapshot's `error`. */
  send(text: string): Promise<ChatMessage | undefined>;
}

interface Subscriber {
  readonly listener: () => void;
  readonly history?: number;
  readonly chat?: boolean;
}

interface Shared {
  state: GameState;
  chat: ChatState;
  subscribe(subscriber: Subscriber): () => void;
  move(move: Move, options: GameOptions): Promise<Game | undefined>;
  refresh(): void;
  hear(news: { message?: ChatMessage; error?: ParlourError }): void;
}

interface Calls {
  move(game: Game, move: Move): Promise<Game>;
  sendChat(id: string, text: string): Promise<{ message: ChatMessage }>;
}

const NO_GAME: GameState = {
  game: undefined,
  confirmed: undefined,
  events: [],
  pending: false,
  error: undefined,
  status: 'connecting',
  online: [],
};
const NO_CHAT: ChatState = { messages: [], error: undefined };

export function gameStores(
  context: StoreContext,
  calls: Calls,
): { gameStore(id?: string | null, options?: GameOptions): GameStore; chatStore(id?: string | null): ChatStore } {
  const games = new Map<string, Shared>();
  const find = (id?: string | null): Shared | undefined => games.get(properId(id ?? ''));

  function subscribe(id: string | null | undefined, subscriber: Subscriber): () => void {
    if (!id) return () => {};
    const shared = find(id) ?? share(context, id, () => games.delete(properId(id)));
    games.set(properId(id), shared);
    return shared.subscribe(subscriber);
  }

  return {
    gameStore: (id, options = {}) => ({
      initial: NO_GAME,
      getSnapshot: () => find(id)?.state ?? NO_GAME,
      subscribe: (listener) => subscribe(id, { listener, history: options.history }),
      move: async (move) => find(id)?.move(move, { ...options, send: options.send ?? calls.move }),
      refresh: () => find(id)?.refresh(),
    }),
    chatStore: (id) => ({
      initial: NO_CHAT,
      getSnapshot: () => find(id)?.chat ?? NO_CHAT,
      subscribe: (listener) => subscribe(id, { listener, chat: true }),
      async send(text) {
        const player = context.credentials.subject();
        const outcome: { message?: ChatMessage; error?: ParlourError } = await calls
          .sendChat(id ?? '', text)
          .catch((error: ParlourError) => ({ error }));
        if (player === context.credentials.subject()) find(id)?.hear({ error: undefined, ...outcome });
        return outcome.message;
      },
    }),
  };
}

function share(context: StoreContext, id: string, onEnd: () => void): Shared {
  const { credentials, running } = context;
  const subscribers = new Set<Subscriber>();
  let watch: Watch | undefined;
  /** What the watch was started for. It is only ever started again for more. */
  let watched = { history: 0, chat: false };
  let player = credentials.subject();
  /** The latest move, and the version that it was made on. */
  let attempt: { version: number } | undefined;
  let hasEnded = false;

  function update(changes: Partial<GameState>, chat?: Partial<ChatState>): void {
    shared.state = { ...shared.state, ...changes };
    if (chat) shared.chat = { ...shared.chat, ...chat };
    for (const { listener } of [...subscribers]) emit(listener, undefined);
  }

  /** Starts, restarts or ends the watch, to suit those who subscribe now. */
  function adjust(): void {
    if (hasEnded) return;
    if (subscribers.size === 0) return end();
    const history = Math.max(watched.history, ...[...subscribers].map((each) => each.history ?? 0));
    const chat = watched.chat || [...subscribers].some((each) => each.chat);
    if (watch && history === watched.history && chat === watched.chat) return;
    if (history > watched.history) update({ events: [] });
    watched = { history, chat };
    watch?.stop();
    const { events, confirmed } = shared.state;
    watch = watchGame(context, id, {
      since: events.at(-1)?.version ?? (history === Infinity ? 0 : -history || confirmed?.version),
      onGame,
      onChat: chat ? (message) => shared.hear({ message }) : undefined,
      onChatErased: (erased) => update({}, { messages: shared.chat.messages.filter((each) => each.id !== erased) }),
      onPresence: (online) => update({ online }),
      onStatus: (status) => update({ status, ...(status !== 'live' && { online: [] }) }),
      onError(error) {
        watch = undefined;
        update({ ...NO_GAME, error, status: 'refused' }, NO_CHAT);
      },
    });
  }

  function onGame(game: Game): void {
    const { state } = shared;
    const sentOn = attempt?.version ?? Infinity;
    // The move's own event can come before its answer, or instead of it.
    const isMade = game.events.some(({ seat, version }) => seat === game.you && version > sentOn);
    const pending = state.pending && !isMade;
    context.noteTime(game);
    update({
      game: pending && game.version === sentOn ? ({ ...game, view: state.game?.view } as Game) : game,
      confirmed: game,
      events: game.events.length > 0 ? [...state.events, ...game.events] : state.events,
      pending,
      ...((!state.confirmed || (isMade && state.error?.code === 'network')) && { error: undefined }),
      ...(game.you === null && { online: [] }),
    });
    for (const store of [...running]) store.onWatched?.(game);
  }

  function restart(): void {
    watch?.stop();
    watch = undefined;
    soon(adjust);
  }

  function onToken(): void {
    const before = player;
    player = credentials.subject();
    if (player === before) return void (watch ?? restart());
    attempt = undefined;
    restart();
    // What a visitor saw is no secret, so it stays until the player's own view comes.
    const { confirmed } = before ? NO_GAME : shared.state;
    update({ ...NO_GAME, game: confirmed, confirmed }, NO_CHAT);
  }

  function end(): void {
    hasEnded = true;
    watch?.stop();
    running.delete(runner);
    credentials.listeners.delete(onToken);
    onEnd();
  }

  const runner = {
    onAnswer(game: Game): void {
      // A game that was refused may be open to the player now, as after joining it.
      if (game.id === properId(id)) (watch?.offer ?? restart)(game);
    },
    onMessage(gameId: string, message: ChatMessage): void {
      if (watched.chat && properId(gameId) === properId(id)) shared.hear({ message });
    },
    onBlock(): void {
      if (!watched.chat) return;
      restart();
      update({}, NO_CHAT);
    },
  };

  const shared: Shared = {
    state: NO_GAME,
    chat: NO_CHAT,
    subscribe(subscriber) {
      subscribers.add(subscriber);
      soon(adjust);
      return () => void (subscribers.delete(subscriber) && subscribers.size === 0 && soon(adjust));
    },
    async move(move, { predict, send }) {
      const { confirmed: game, pending } = shared.state;
      if (!game || pending) return undefined;
      const view = predict?.(game, move) || game.view;
      const own = (attempt = { version: game.version });
      update({ game: { ...game, view } as Game, pending: true, error: undefined });
      let answer: Game | undefined;
      let failure: Partial<GameState> | undefined;
      try {
        answer = await send?.(game, move);
        if (answer && attempt === own) watch?.offer(answer);
      } catch (error) {
        failure = { error: error as ParlourError };
        // A refusal often means that this page is behind.
        watch?.refresh();
      }
      if (attempt === own) update({ game: shared.state.confirmed, pending: false, ...failure });
      return answer;
    },
    refresh: () => watch?.refresh(),
    hear({ message, ...rest }) {
      const others = shared.chat.messages.filter((each) => each.id !== message?.id);
      update({}, { ...rest, messages: others.concat(message ?? []).sort((a, b) => a.id - b.id) });
    },
  };
  running.add(runner);
  credentials.listeners.add(onToken);
  return shared;
}
