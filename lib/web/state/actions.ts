// What the player has asked for and the server has not yet confirmed. It is kept outside any component, so it is still
// sent after an outage of any length, wherever in the app the player has gone meanwhile.
import { ParlourError, type Game } from 'parlour/client';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { confirmation, hasCode, isOutage, refusal } from './errors.ts';
import { createStore, useStore } from './store.ts';

export interface Action<Answer> {
  /** Completes "Sending …". */
  readonly what: string;
  /** Called until there is an answer, so a repeat must do nothing more: it needs a version, a key or a seat. */
  send(signal: AbortSignal): Promise<Answer>;
  /** Skipped if the player has left the page on which they asked. */
  done?(answer: Answer): void;
  /** The game that it acts on, as the player saw it. */
  readonly on?: Pick<Game, 'id' | 'version'>;
  /** Whether this newer state of that game shows that the answer is no longer needed. */
  isSettledBy?(game: Game): boolean;
  /** Whether the rules' refusal is still worth showing in this newer state, in which only others have moved. */
  refusalHoldsIn?(game: Game): boolean;
}

interface Pending extends Action<unknown> {
  readonly key: string;
  readonly controller: AbortController;
}

const FIRST_PAUSE_MS = 500;
const MAX_PAUSE_MS = 5000;

export const pending = createStore<readonly Pending[]>([]);

/** One action under a key is under way at a time. A refusal is shown in the server's words. */
export function useAction(key: string): [run: <Answer>(action: Action<Answer>) => void, busy: boolean] {
  const isBusy = (): boolean => pending.get().some((each) => each.key === key);
  const isMounted = useRef(true);
  useStore(pending);
  useLayoutEffect(() => () => void (isMounted.current = false), []);

  function run<Answer>(action: Action<Answer>): void {
    if (isBusy()) return;
    const entry = { ...action, key, controller: new AbortController() };
    const { signal } = entry.controller;
    refusal.set(null);
    confirmation.set(null);
    pending.set([...pending.get(), entry]);
    sendUntilAnswered(action.send, signal)
      .then((answer) => isMounted.current && action.done?.(answer))
      .catch((error: Error) => signal.aborted || refuse(entry, error))
      .finally(() => end(entry));
  }
  return [run, isBusy()];
}

/** Ends the actions that this state of a game settles. It can arrive before their answers, or instead of them. */
export function settleActions(game: Game): void {
  for (const action of pending.get()) if (action.on?.id === game.id && action.isSettledBy?.(game)) end(action);
  const { about, holdsIn } = refusal.get() ?? {};
  if (about?.id === game.id && about.version < game.version && !holdsIn?.(game)) refusal.set(null);
}

/** Retries through an outage of any length. A refusal counts as an answer, and is thrown. */
export async function sendUntilAnswered<Answer>(send: Action<Answer>['send'], signal: AbortSignal): Promise<Answer> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
    try {
      return await send(signal);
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

function end(action: Pending): void {
  action.controller.abort();
  pending.set(pending.get().filter((each) => each !== action));
}

function refuse({ what, on, refusalHoldsIn }: Pending, error: Error): void {
  const text = hasCode(error, 'stale-version') ? `The game moved on before ${what} arrived.` : error.message;
  const version = error instanceof ParlourError ? error.problem.version : undefined;
  const holdsIn = hasCode(error, 'illegal-move', 'too-large') ? refusalHoldsIn : undefined;
  refusal.set({ text, about: on && { id: on.id, version: version ?? on.version }, holdsIn });
}
