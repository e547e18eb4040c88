// What a client takes and what it can do, as its users see it.
import type { AppAnswer, AppArguments, AppInput, RoutesIn } from './app.ts';
import type { TokenSource } from './credentials.ts';
import type { WebSocketClass } from './socket.ts';
import type { ChatStore, GameOptions, GameStore } from './stores/game.ts';
import type { MyGamesState } from './stores/myGames.ts';
import type { Store } from './stores/store.ts';
import type { RetryPolicy } from './transport.ts';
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
import type { Watch, WatchOptions } from './watch.ts';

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
