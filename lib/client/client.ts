import { appCall, type AppAnswer, type AppArguments, type AppInput, type RoutesIn } from './app.ts';
import { createCredentials, tokenFrom, type TokenSource } from './credentials.ts';
import type { WebSocketClass } from './socket.ts';
import { countdownStore } from './stores/countdown.ts';
import { gameStores, type ChatStore, type GameOptions, type GameStore } from './stores/game.ts';
import { myGamesStore, type MyGamesState } from './stores/myGames.ts';
import type { Store, StoreContext } from './stores/store.ts';
import { createTransport, gamePath, segment, type Call, type RetryPolicy } from './transport.ts';
import type {
  Analysis,
  BuiltInGames,
  ChatMessage,
  Game,
  GameList,
  GameRecord,
  Health,
  Hint,
  Leaderboard,
  Level,
  Link,
  ListQuery,
  Move,
  NewGame,
  Opponent,
  Player,
  PlayerProfile,
  ReportReason,
  RulesId,
  RulesList,
  SeatOptions,
  SentReport,
  Session,
} from './types.ts';
import { watchGame, type Watch, type WatchOptions } from './watch.ts';

export interface ClientOptions extends Partial<RetryPolicy> {
  /** Where Parlour is, such as `http://localhost:3000`. */
  url: string | URL;
  token?: TokenSource;
  /** Gets each new guest token, from signing up or from renewal. Keep it: the token is the account. */
  onToken?(session: Session): void;
  fetch?: typeof fetch;
  /** The global one unless given. With none, or with null, watching polls. */
  WebSocket?: WebSocketClass | null;
}

export interface CallOptions {
  signal?: AbortSignal;
}

type Nonce = { nonce?: string };

/** Where only an id says which game is meant, its rules can be stated: `getGame<'some-rules'>(id)`. */
export interface Client<P = BuiltInGames> {
  /** Setting it changes the player, for running watches too. */
  get token(): string | undefined;
  set token(source: TokenSource | undefined);
  health(options?: CallOptions): Promise<Health>;
  rules(options?: CallOptions): Promise<RulesList>;

  signUp(player?: { name?: string }, options?: CallOptions): Promise<Session>;
  me(options?: CallOptions): Promise<{ player: Player }>;
  renewToken(player?: { name?: string }, options?: CallOptions): Promise<Session>;
  /** A code that takes this guest to another device. It works once, within ten minutes, and ends any earlier one. */
  createLink(options?: CallOptions): Promise<Link>;
  /** Becomes the player who made the code. A key of your own must be secret, and of 16 characters or more. */
  redeemLink(code: string, options?: CallOptions & { idempotencyKey?: string }): Promise<Session>;
  /**
   * Makes the identity in this provider's token the guest's own, with all that the guest has. The client then uses that
   * token. After a refusal, such as `identity-taken`, it is still the guest.
   */
  claimIdentity(token: NonNullable<TokenSource>, options?: CallOptions): Promise<{ player: Player }>;
  /** Erases the player for good. The client then has no token. */
  deleteMe(options?: CallOptions): Promise<void>;

  /** They can no longer invite the player, join their games or be matched with them, and their messages are hidden. */
  block(playerId: string, options?: CallOptions): Promise<void>;
  unblock(playerId: string, options?: CallOptions): Promise<void>;
  blocks(options?: CallOptions): Promise<{ players: Player[] }>;

  profile(playerId: string, options?: CallOptions): Promise<PlayerProfile>;
  /** The last 50 people whom the player played, the latest first. */
  opponents(options?: CallOptions): Promise<{ opponents: Opponent[] }>;
  /** Tells the operator. With a game that the player sat in, its recent messages go along. */
  report(
    playerId: string,
    report: { reason: ReportReason; gameId?: string; text?: string },
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<{ report: SentReport }>;
  leaderboard(rules: RulesId<P>, query?: Omit<ListQuery, 'status'>, options?: CallOptions): Promise<Leaderboard>;

  /** With `turn: 'mine'`, every game that awaits the player, soonest deadline first. */
  myGames<R extends RulesId<P> = RulesId<P>>(
    query?: ListQuery & { turn?: 'mine' },
    options?: CallOptions,
  ): Promise<GameList<R, P>>;
  /** With `open: true`, only those that have a seat to take. */
  publicGames<R extends RulesId<P> = RulesId<P>>(
    query?: ListQuery<'waiting' | 'active'> & { rules?: R; open?: boolean },
    options?: CallOptions,
  ): Promise<GameList<R, P>>;

  startGame<R extends RulesId<P>>(
    game: NewGame<R, P> & { rules: R },
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<Game<R, P>>;
  /**
   * A table of `players`, which is the game's smallest, and at least 2, unless given. The seat is kept for `waitSeconds`,
   * 60 unless given. Ask again within that time to go on waiting, and follow the game of the latest answer.
   * At an open table it answers at once, with a seat.
   */
  quickMatch<R extends RulesId<P>>(
    request: Nonce & {
      rules: R;
      queue?: string;
      players?: number;
      waitSeconds?: number;
      seatOptions?: NoInfer<SeatOptions<R, P>>;
    },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  getGame<R extends RulesId<P> = RulesId<P>>(
    id: string,
    query?: { since?: number },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /** Takes `seat`, or the lowest empty one. While a game waits, asking again moves the player or changes their options. */
  joinGame<R extends RulesId<P> = RulesId<P>>(
    id: string,
    request?: Nonce & { seat?: number; seatOptions?: NoInfer<SeatOptions<R, P>> },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /** Retried only with a `seat`, because without one a repeat would add a second bot. */
  addBot<R extends RulesId<P> = RulesId<P>>(
    id: string,
    bot: { level: Level; seat?: number; seatOptions?: NoInfer<SeatOptions<R, P>> },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /** Retried only with a `version`, because without one a repeat could remove whoever sat down next. */
  unseat<R extends RulesId<P> = RulesId<P>>(
    id: string,
    request: { seat: number; version?: number },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  startPlay<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Game<R, P>>;
  leave<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Game<R, P>>;
  resign<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Game<R, P>>;
  rematch<R extends RulesId<P> = RulesId<P>>(
    id: string,
    request?: Nonce,
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<Game<R, P>>;

  /** Answers the decision that was open at `game.version`, so it happens once however often it is sent. */
  move<R extends RulesId<P>>(
    game: { id: string; rules: R; version: number },
    move: NoInfer<Move<R, P>>,
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /** Takes back the player's last move, where `game.canUndo`. It too happens once however often it is sent. */
  undo<R extends RulesId<P>>(
    game: { id: string; rules: R; version: number },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  watch<R extends RulesId<P> = RulesId<P>>(id: string, options: WatchOptions<R, P>): Watch<P>;

  /** A game as a store, with `move`. With no id it stays empty. */
  gameStore<R extends RulesId<P> = RulesId<P>>(
    id: string | null | undefined,
    options?: GameOptions<R, P>,
  ): GameStore<R, P>;
  chatStore(id: string | null | undefined): ChatStore;
  myGamesStore(): Store<MyGamesState<P>>;
  /** The whole seconds until a time of the server's, such as a game's `deadline`. */
  countdownStore(until: string | null | undefined): Store<number | null>;
  /** The server's time in milliseconds, going by the last game that it sent. */
  now(): number;

  sendChat(
    id: string,
    text: string,
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<{ message: ChatMessage }>;
  /** Oldest first. A watch with `onChat` gets them as they come. */
  chat(id: string, query?: { after?: number }, options?: CallOptions): Promise<{ messages: ChatMessage[] }>;

  record<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<GameRecord<R, P>>;
  hint<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Hint<R, P>>;
  analysis(id: string, options?: CallOptions): Promise<Analysis>;

  /** One of the project's own routes, by its key in the config. Only a GET is retried, unless `retry` says. */
  app<Key extends keyof RoutesIn<P> & string>(
    key: Key,
    ...rest: AppArguments<AppInput<Key, RoutesIn<P>[Key]>>
  ): Promise<AppAnswer<RoutesIn<P>[Key]>>;
}

/** For a project's own games: `createClient<typeof config>(…)`, with `import type config`. */
export function createClient<P = BuiltInGames>(settings: ClientOptions): Client<P>;
// Last, so that `ReturnType<typeof createClient>` is the client of the built-in games.
export function createClient(settings: ClientOptions): Client;
export function createClient(settings: ClientOptions): Client {
  const { retries = 5, backoffMs = 250, timeoutMs = 15_000, WebSocket = globalThis.WebSocket } = settings;
  const retry = { retries, backoffMs, timeoutMs };
  const send = createTransport(settings.url, retry, settings.fetch);
  const credentials = createCredentials(send, settings.onToken);
  credentials.replace(settings.token);
  let clockOffset = 0;
  const now = (): number => Date.now() + clockOffset;
  const noteTime = (game: { now: string }): void => void (clockOffset = Date.parse(game.now) - Date.now());
  const context: StoreContext = {
    send,
    credentials,
    retry,
    WebSocket,
    noteTime,
    sockets: new Set(),
    running: new Set(),
  };
  const mine = myGamesStore(context);

  /** For the calls that must work even when the token is bad, such as signing up again. */
  async function withoutToken<Body>(call: Call, options?: CallOptions): Promise<Body> {
    return (await send<Body>({ ...call, signal: options?.signal })).body;
  }

  async function withToken<Body>(call: Call, options?: CallOptions): Promise<Body> {
    const token = await credentials.current(options?.signal);
    const player = credentials.subject();
    const body = await withoutToken<Body>({ ...call, token }, options);
    const game = body as Game | undefined;
    // The stores show an answer at once, unless it is the last player's.
    if (!call.anyJson && game?.legalMoves && player === credentials.subject()) {
      noteTime(game);
      for (const store of [...context.running]) store.onAnswer(game);
    }
    return body;
  }

  async function onGame<Body>(id: string, action: string, call: Partial<Call>, options?: CallOptions): Promise<Body> {
    return withToken({ ...call, path: gamePath(id, action) }, options);
  }

  async function setBlock(method: string, id: string, options?: CallOptions): Promise<void> {
    await withToken({ path: `/players/me/blocks/${segment(id, 'player')}`, method }, options);
    for (const store of [...context.running]) store.onBlock();
  }

  const client: Client = {
    get token(): string | undefined {
      return credentials.latest();
    },
    set token(token: TokenSource | undefined) {
      credentials.replace(token);
    },
    health: (options) => withoutToken({ path: '/health' }, options),
    rules: (options) => withoutToken({ path: '/rules' }, options),

    signUp: (body = {}, options) =>
      withoutToken<Session>({ path: '/players', body }, options).then(credentials.setSession),
    me: (options) => withToken({ path: '/players/me' }, options),
    renewToken: (body = {}, options) =>
      withToken<Session>({ path: '/players/me/token', body }, options).then(credentials.setSession),
    createLink: (options) => withToken({ path: '/players/me/link', body: {} }, options),
    redeemLink: (code, options) =>
      withoutToken<Session>(
        { path: '/players/link', body: { code }, headers: idempotencyHeader(options) },
        options,
      ).then(credentials.setSession),
    async claimIdentity(source, options) {
      const body = { token: await tokenFrom(source) };
      const answer = await withToken<{ player: Player }>({ path: '/players/me/identity', body }, options);
      credentials.replace(source);
      return answer;
    },
    deleteMe: (options) =>
      withToken({ path: '/players/me', method: 'DELETE' }, options).then(() => credentials.replace(undefined)),

    block: (id, options) => setBlock('PUT', id, options),
    unblock: (id, options) => setBlock('DELETE', id, options),
    blocks: (options) => withToken({ path: '/players/me/blocks' }, options),

    profile: async (id, options) => withoutToken({ path: `/players/${segment(id, 'player')}` }, options),
    opponents: (options) => withToken({ path: '/players/me/opponents' }, options),
    report: async (id, body, options) =>
      withToken(
        { path: `/players/${segment(id, 'player')}/reports`, body, headers: idempotencyHeader(options) },
        options,
      ),
    leaderboard: async (rules, query, options) =>
      withoutToken({ path: `/leaderboards/${segment(rules, 'game')}`, query }, options),

    myGames: (query, options) => withToken({ path: '/players/me/games', query }, options),
    publicGames: (query, options) => withToken({ path: '/games', query }, options),

    startGame: (body, options) => withToken({ path: '/games', body, headers: idempotencyHeader(options) }, options),
    quickMatch: (body, options) => withToken({ path: '/quick-match', body }, options),
    getGame: (id, query, options) => onGame(id, '', { query }, options),
    joinGame: (id, body = {}, options) => onGame(id, 'join', { body }, options),
    addBot: (id, body, options) => onGame(id, 'bots', { body, noRetry: body.seat == null }, options),
    unseat: (id, body, options) => onGame(id, 'unseat', { body, noRetry: body.version == null }, options),
    startPlay: (id, options) => onGame(id, 'start', { body: {} }, options),
    leave: (id, options) => onGame(id, 'leave', { body: {} }, options),
    resign: (id, options) => onGame(id, 'resign', { body: {} }, options),
    rematch: (id, body = {}, options) => onGame(id, 'rematch', { body, headers: idempotencyHeader(options) }, options),

    move: async ({ id, version }, move: { move: string }, options) => {
      const call = { body: { ...move, version }, noRetry: version == null };
      return onGame(id, `moves/${encodeURIComponent(move.move)}`, call, options);
    },
    undo: async ({ id, version }, options) => onGame(id, 'undo', { body: { version } }, options),
    watch: (id, options) => watchGame(context, id, options as WatchOptions),

    ...(gameStores(context, {
      move: (game, move) => client.move(game, move),
      sendChat: (id, text) => client.sendChat(id, text),
    }) as Pick<Client, 'gameStore' | 'chatStore'>),
    myGamesStore: () => mine,
    countdownStore: (until) => countdownStore(now, until),
    now,

    async sendChat(id, text, options) {
      const player = credentials.subject();
      const call = { body: { text }, headers: idempotencyHeader(options) };
      const answer = await onGame<{ message: ChatMessage }>(id, 'chat', call, options);
      if (player === credentials.subject()) for (const store of context.running) store.onMessage?.(id, answer.message);
      return answer;
    },
    chat: (id, query, options) => onGame(id, 'chat', { query }, options),

    record: (id, options) => onGame(id, 'record', {}, options),
    hint: (id, options) => onGame(id, 'hint', {}, options),
    analysis: (id, options) => onGame(id, 'analysis', {}, options),

    app: async (key: string, request?: object, options?: CallOptions) =>
      withToken(appCall(key, request, options), options),
  };
  return client;
}

function idempotencyHeader(options?: { idempotencyKey?: string }): Record<string, string> {
  return { 'idempotency-key': options?.idempotencyKey || newIdempotencyKey() };
}

let keysMade = 0;

/**
 * React Native has no `crypto`, and a key need only differ from the same player's others, and withstand the ten
 * guesses at a link code. The count tells apart the keys of one program, and the time and the random numbers those of several.
 */
function newIdempotencyKey(): string {
  return [Date.now(), keysMade++, Math.random(), Math.random()].join('-');
}
