// What the player has asked for and the server has not yet confirmed. It is kept outside any component, so it is still
// sent after an outage of any length, wherever in the app the player has gone meanwhile.
import { ParlourError, type Client, type Game } from 'parlour/client';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { inPlayersWords } from '../ui/refusals.ts';
import { confirmation, hasCode, isOutage, refusal } from './errors.ts';
import { openGame, route } from './route.ts';
import { asPlayer, dropRefusedToken, parlour, tokenSubject } from './session.ts';
import { createStore, useStore } from './store.ts';
import { draft } from './stored.ts';

const SITTING_DOWN = ['startGame', 'joinGame', 'rematch'] as const;
type Method = (typeof SITTING_DOWN)[number] | 'move' | 'undo' | 'resign' | 'leave' | 'addBot' | 'unseat' | 'startPlay';

/** A method of the client that changes a game, and its arguments. The last is its options, even if they are empty. */
export type Call = { [M in Method]: [method: M, ...Required<Parameters<Client[M]>>] }[Method];

type NewBot = Parameters<Client['addBot']>[1] & { seat: number };

export interface Action<Answer> {
  /** Completes "Sending …". */
  readonly what: string;
  /** Called until there is an answer, so a repeat must do nothing more: it needs a version, a key or a seat. */
  send(signal: AbortSignal): Promise<Answer>;
  /** What `send` does, as data. With it, the action outlasts a reload. */
  readonly call?: Call;
  /** Those that `send` then adds to the game. They outlast a reload with `call`. */
  readonly bots?: readonly NewBot[];
  /** It is sent with no token, so `unauthenticated` is not about the player's own. */
  readonly isAnonymous?: boolean;
  /** Skipped if the player has left the page on which they asked. */
  done?(answer: Answer): void;
  /** Called however it ends, and at once if another is under way in its place. */
  onEnd?(): void;
  /** The game that it acts on, as the player saw it. */
  readonly on?: Pick<Game, 'id' | 'version'>;
  /** Whether this newer state of that game shows that the answer is no longer needed. */
  isSettledBy?(game: Game): boolean;
  /** Whether the rules' refusal is still worth showing in this newer state, in which only others have moved. */
  refusalHoldsIn?(game: Game): boolean;
}

interface Pending<Answer = unknown> extends Action<Answer> {
  readonly key: string;
  /** Who asked for it. Empty for a visitor, whose action goes on as whoever they become. */
  readonly owner: string;
  readonly controller: AbortController;
}

const FIRST_PAUSE_MS = 500;
const MAX_PAUSE_MS = 5000;

export const pending = createStore<readonly Pending[]>([]);

/** An action on a game. The client's stores show its answer. */
export function calling(what: string, ...call: Call): Action<Game> {
  const [method, ...args] = call;
  async function send(signal: AbortSignal): Promise<Game> {
    const request = (): Promise<Game> =>
      Reflect.apply(parlour[method], parlour, [...args.slice(0, -1), { ...(args.at(-1) as object), signal }]);
    try {
      return await (sitsDown(call) ? asPlayer(request) : request());
    } catch (error) {
      const [subject] = args;
      const id = typeof subject === 'string' ? subject : 'id' in subject ? subject.id : null;
      // A refusal often means that this page is behind.
      if (!signal.aborted) parlour.gameStore(id).refresh();
      throw error;
    }
  }
  return { what, call, send };
}

/** Each bot names its seat, so all of it can be sent again. */
export function withBots(action: Action<Game>, bots: readonly NewBot[] = []): Action<Game> {
  async function send(signal: AbortSignal): Promise<Game> {
    const game = await action.send(signal);
    for (const bot of bots) await calling('', 'addBot', game.id, bot, {}).send(signal);
    return game;
  }
  return { ...action, bots, send };
}

function sitsDown([method]: Call): boolean {
  return SITTING_DOWN.some((each) => each === method);
}

/** One action under a key is under way at a time. */
export function act<Answer>(key: string, action: Action<Answer>, owner = tokenSubject()): void {
  if (pending.get().some((each) => each.key === key)) return action.onEnd?.();
  const entry = { ...action, key, owner, controller: new AbortController() };
  const { signal } = entry.controller;
  refusal.set(null);
  confirmation.set(null);
  pending.set([...pending.get(), entry]);
  sendUntilAnswered(entry)
    .then(action.done)
    .catch((error: unknown) => signal.aborted || refuse(entry, error))
    .finally(() => end(entry));
}

export function useAction(key: string): [run: <Answer>(action: Action<Answer>) => void, busy: boolean] {
  const isMounted = useRef(true);
  useLayoutEffect(() => () => void (isMounted.current = false), []);
  return [
    (action) => act(key, { ...action, done: (answer) => isMounted.current && action.done?.(answer) }),
    useStore(pending).some((each) => each.key === key),
  ];
}

export function cancel(key: string): void {
  for (const action of pending.get()) if (action.key === key) end(action);
}

/** Sends again what was on its way when the page was reloaded, and from then on keeps what is. */
export function resumeActions(): void {
  const kept = draft<Pick<Pending, 'key' | 'owner' | 'what' | 'call' | 'bots' | 'on'>[]>('actions', []);
  const [interrupted, page] = [kept.get(), route.get()];
  pending.subscribe(() => {
    const calls = pending.get().filter(({ call }) => call);
    kept.set(
      calls.map(({ key, owner, what, call, bots, on }) => ({
        key,
        owner,
        what,
        call,
        bots,
        on: on && { id: on.id, version: on.version },
      })),
    );
  });
  for (const { key, owner, what, call, bots, on } of interrupted) {
    if (!call) continue;
    const done = (game: Game): void => void (sitsDown(call) && !game.result && route.get() === page && openGame(game));
    act(key, { ...withBots(calling(what, ...call), bots), on, done }, owner);
  }
}

/** Ends the actions that this state of a game settles. It can arrive before their answers, or instead of them. */
export function settleActions(game: Game): void {
  for (const action of pending.get()) if (action.on?.id === game.id && action.isSettledBy?.(game)) end(action);
  const { about, holdsIn } = refusal.get() ?? {};
  if (about?.id === game.id && about.version < game.version && !holdsIn?.(game)) refusal.set(null);
}

/** Retries through an outage of any length. A refusal counts as an answer, and is thrown. */
async function sendUntilAnswered<Answer>(action: Pending<Answer>): Promise<Answer> {
  const { signal } = action.controller;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
    if (isAnotherPlayers(action)) end(action);
    signal.throwIfAborted();
    try {
      return await action.send(signal);
    } catch (error) {
      if (signal.aborted || !isOutage(error)) throw error;
    }
    const waiting = new AbortController();
    await new Promise((wake) => {
      setTimeout(wake, pause);
      addEventListener('online', wake, { signal: waiting.signal });
    });
    waiting.abort();
  }
}

/** A link code or a deletion, in any tab, can change the player while an action waits. */
function isAnotherPlayers({ owner, isAnonymous }: Pending): boolean {
  return !isAnonymous && !!owner && owner !== tokenSubject();
}

function end(action: Pending): void {
  action.controller.abort();
  pending.set(pending.get().filter((each) => each !== action));
  action.onEnd?.();
}

function refuse(action: Pending, error: unknown): void {
  const { what, on, refusalHoldsIn, isAnonymous } = action;
  // The token that was refused is not the one that the browser has now.
  if (hasCode(error, 'unauthenticated') && isAnotherPlayers(action)) return;
  if (!isAnonymous && dropRefusedToken(error)) return;
  const text = hasCode(error, 'stale-version') ? `The game moved on before ${what} arrived.` : inPlayersWords(error);
  if (!(error instanceof ParlourError)) reportError(error);
  const version = error instanceof ParlourError ? error.problem.version : undefined;
  const holdsIn = hasCode(error, 'illegal-move', 'too-large') ? refusalHoldsIn : undefined;
  refusal.set({ text, about: on && { id: on.id, version: version ?? on.version }, holdsIn });
}
