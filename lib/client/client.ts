import { appCall } from './app.ts';
import { createCredentials, tokenFrom, type TokenSource } from './credentials.ts';
import type { ParlourError } from './error.ts';
import type { CallOptions, Client, ClientOptions } from './methods.ts';
import { countdownStore } from './stores/countdown.ts';
import { gameStores } from './stores/game.ts';
import { myGamesStore } from './stores/myGames.ts';
import type { StoreContext } from './stores/store.ts';
import { createTransport, gamePath, segment, type Call } from './transport.ts';
import type { BuiltInGames, ChatMessage, Game, Player, Session } from './types.ts';
import { watchGame, type WatchOptions } from './watch.ts';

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
  /** Calls that overlap share it, or each would make a guest. */
  let ensuring: Promise<void> | undefined;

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

  /** Only the server's own word counts against a token. An outage, or a proxy's 401, says nothing of it. */
  async function isTokenRefused(): Promise<boolean> {
    return withToken({ path: '/players/me', noRetry: true }).then(
      () => false,
      ({ code }: ParlourError) => code === 'unauthenticated',
    );
  }

  async function ensureGuest(player: { name?: string } = {}): Promise<void> {
    const token = credentials.latest();
    const isStillDue = (): boolean => credentials.isGuest() && token === credentials.latest();
    if (!isStillDue() || (token && !(await isTokenRefused())) || !isStillDue()) return;
    const session = await withoutToken<Session>({ path: '/players', body: player });
    // A token that came meanwhile, from a link or a sign-in, is an account. The new guest has nothing to lose.
    if (isStillDue()) credentials.setSession(session);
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
    ensureGuest: (player) => (ensuring ??= ensureGuest(player).finally(() => (ensuring = undefined))),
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
