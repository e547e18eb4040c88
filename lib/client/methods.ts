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
  /** The player's token, or a function that gives one before each call. */
  token?: TokenSource;
  /** Gets each new guest token, from signing up or from renewal. Keep it: the token is the account. */
  onToken?(session: Session): void;
  /** The global one unless given. */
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
  /** Gives `{ok, socketUrl}`. */
  health(options?: CallOptions): Promise<Health>;
  /** Lists the server's games, with their options and queues. */
  rules(options?: CallOptions): Promise<RulesList>;

  /** Makes a guest, from `{name?}`, and uses their token. */
  signUp(player?: { name?: string }, options?: CallOptions): Promise<Session>;
  /**
   * Signs up if there is no token, or if the server refuses the guest's.
   *
   * It asks the server once. After any other failure it keeps the token and resolves, so it rejects only if signing up
   * fails. It never replaces a token from a sign-in. Another stage refuses this one's tokens, so store each apart.
   * So does a stage that is given another table, and then the token is replaced.
   */
  ensureGuest(player?: { name?: string }): Promise<void>;
  /** Gives `{player}`. */
  me(options?: CallOptions): Promise<{ player: Player }>;
  /**
   * Gets a fresh guest token. With `{name}` it renames the player.
   *
   * The client does this by itself before a call, once a guest's token is 30 days old.
   */
  renewToken(player?: { name?: string }, options?: CallOptions): Promise<Session>;
  /**
   * Gives a `code` that takes this guest to another device.
   *
   * It works once, within ten minutes, and ends any earlier one.
   */
  createLink(options?: CallOptions): Promise<Link>;
  /**
   * Becomes the player who made the code.
   *
   * A key of your own must be secret, and of 16 characters or more.
   */
  redeemLink(code: string, options?: CallOptions & { idempotencyKey?: string }): Promise<Session>;
  /**
   * Signs the guest in with a provider's token, keeping all that they have.
   *
   * The client then uses that token. After a refusal, such as `identity-taken`, it is still the guest.
   */
  claimIdentity(token: NonNullable<TokenSource>, options?: CallOptions): Promise<{ player: Player }>;
  /** Erases the player for good. The client then has no token. */
  deleteMe(options?: CallOptions): Promise<void>;

  /** Keeps a player away, and hides their messages. */
  block(playerId: string, options?: CallOptions): Promise<void>;
  /** Lifts a block. */
  unblock(playerId: string, options?: CallOptions): Promise<void>;
  /** Gives the blocked `{players}`. */
  blocks(options?: CallOptions): Promise<{ players: Player[] }>;

  /** Gives `{player, ratings}`. */
  profile(playerId: string, options?: CallOptions): Promise<PlayerProfile>;
  /** The last 50 people whom the player played, the latest first. */
  opponents(options?: CallOptions): Promise<{ opponents: Opponent[] }>;
  /** Tells the operator, with `{reason, gameId?, text?}`. */
  report(
    playerId: string,
    report: { reason: ReportReason; gameId?: string; text?: string },
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<{ report: SentReport }>;
  /** Gives `{players, cursor}`. */
  leaderboard(rules: RulesId<P>, query?: Omit<ListQuery, 'status'>, options?: CallOptions): Promise<Leaderboard>;

  /** Gives `{games, cursor}`. With `{turn: 'mine'}`, those that await the player. */
  myGames<R extends RulesId<P> = RulesId<P>>(
    query?: ListQuery & { turn?: 'mine' },
    options?: CallOptions,
  ): Promise<GameList<R, P>>;
  /** Gives `{games, cursor}`. With `{open: true}`, those with a seat to take. */
  publicGames<R extends RulesId<P> = RulesId<P>>(
    query?: ListQuery<'waiting' | 'active'> & { rules?: R; open?: boolean },
    options?: CallOptions,
  ): Promise<GameList<R, P>>;

  /** Creates a game, and seats the player. */
  startGame<R extends RulesId<P>>(
    game: NewGame<R, P> & { rules: R },
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<Game<R, P>>;
  /**
   * Looks for strangers, with `{rules, queue?, players?, seatOptions?}`.
   *
   * The seat is kept for `waitSeconds`, 60 unless given. Ask again within that time to go on waiting, and follow the
   * game of the latest answer. At an open table it answers at once, with a seat.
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
  /** With `{since}`, it has the events after that version. */
  getGame<R extends RulesId<P> = RulesId<P>>(
    id: string,
    query?: { since?: number },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /**
   * Sits down, with `{seat?, seatOptions?}`.
   *
   * While a game waits, asking again moves the player or changes their options.
   */
  joinGame<R extends RulesId<P> = RulesId<P>>(
    id: string,
    request?: Nonce & { seat?: number; seatOptions?: NoInfer<SeatOptions<R, P>> },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /**
   * Takes `{level, seat?, seatOptions?}`. It is retried only with a `seat`.
   *
   * Without one, a repeat would add a second bot.
   */
  addBot<R extends RulesId<P> = RulesId<P>>(
    id: string,
    bot: { level: Level; seat?: number; seatOptions?: NoInfer<SeatOptions<R, P>> },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /**
   * Frees `{seat, version?}`. It is retried only with a `version`.
   *
   * Without one, a repeat could remove whoever sat down next.
   */
  unseat<R extends RulesId<P> = RulesId<P>>(
    id: string,
    request: { seat: number; version?: number },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /** Starts with those who came. */
  startPlay<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Game<R, P>>;
  /** Leaves a waiting game or an open table, or declines an invitation. */
  leave<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Game<R, P>>;
  /** Gives up a game in play. */
  resign<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Game<R, P>>;
  /** Asks for a rematch or accepts one, and gives the next game. */
  rematch<R extends RulesId<P> = RulesId<P>>(
    id: string,
    request?: Nonce,
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<Game<R, P>>;

  /**
   * Plays a move, such as one of `game.legalMoves`.
   *
   * It answers the decision that was open at `game.version`, so it happens once however often it is sent.
   */
  move<R extends RulesId<P>>(
    game: { id: string; rules: R; version: number },
    move: NoInfer<Move<R, P>>,
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /**
   * Takes back the player's last move, while `game.canUndo`.
   *
   * It happens once however often it is sent.
   */
  undo<R extends RulesId<P>>(
    game: { id: string; rules: R; version: number },
    options?: CallOptions,
  ): Promise<Game<R, P>>;
  /** Follows a game until `stop()`, past its end too. */
  watch<R extends RulesId<P> = RulesId<P>>(id: string, options: WatchOptions<R, P>): Watch<P>;

  /**
   * The store of `useGame`.
   *
   * With no id it stays empty. The stores of one game share a watch.
   */
  gameStore<R extends RulesId<P> = RulesId<P>>(
    id: string | null | undefined,
    options?: GameOptions<R, P>,
  ): GameStore<R, P>;
  /** The store of `useChat`. */
  chatStore(id: string | null | undefined): ChatStore;
  /** The store of `useMyGames`. */
  myGamesStore(): Store<MyGamesState<P>>;
  /**
   * The store of `useCountdown`.
   *
   * It has the whole seconds until a time of the server's, such as a game's `deadline`.
   */
  countdownStore(until: string | null | undefined): Store<number | null>;
  /** The server's time in milliseconds, going by the last game that it sent. */
  now(): number;

  /** Gives `{message}`. */
  sendChat(
    id: string,
    text: string,
    options?: CallOptions & { idempotencyKey?: string },
  ): Promise<{ message: ChatMessage }>;
  /** Gives `{messages}`, oldest first. */
  chat(id: string, query?: { after?: number }, options?: CallOptions): Promise<{ messages: ChatMessage[] }>;

  /** Gives the Record of a finished game. */
  record<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<GameRecord<R, P>>;
  /** Gives `{move, winChance?}`, in a game with `hints`. */
  hint<R extends RulesId<P> = RulesId<P>>(id: string, options?: CallOptions): Promise<Hint<R, P>>;
  /** Compares a finished, solved game with perfect play. */
  analysis(id: string, options?: CallOptions): Promise<Analysis>;

  /**
   * Calls one of your own routes, with `{params?, query?, body?}`. Only a GET is retried, unless `options` has `retry`.
   */
  app<Key extends keyof RoutesIn<P> & string>(
    key: Key,
    ...rest: AppArguments<AppInput<Key, RoutesIn<P>[Key]>>
  ): Promise<AppAnswer<RoutesIn<P>[Key]>>;
}
