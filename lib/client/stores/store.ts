import type { WatchContext, WatchStatus } from '../watch.ts';
import type { ChatMessage, Game } from '../types.ts';

/** A value that changes by itself. It asks nothing of the server, and keeps no timer, while nobody subscribes. */
export interface Store<T> {
  /** Gives a function that unsubscribes. */
  subscribe(listener: () => void): () => void;
  /** The same object until something changes. */
  getSnapshot(): T;
  /** The snapshot before anything is known, which is what a server renders. */
  readonly initial: T;
}

/** `refused` is the server's answer, which the snapshot's `error` has. `offline` is the lack of one. */
export type StoreStatus = WatchStatus | 'refused';

export interface StoreContext extends WatchContext {
  /** The stores that run. They hear of what the client's own calls have changed. */
  readonly running: Set<{
    onAnswer(game: Game): void;
    /** A game's store has it from its watch. */
    onWatched?(game: Game): void;
    onMessage?(gameId: string, message: ChatMessage): void;
    onBlock(): void;
  }>;
  /** Takes the server's time from anything that it has just sent. */
  noteTime(game: { now: string }): void;
}

/** After the current task, so that an unsubscription and a subscription that come together cost nothing. */
export function soon(action: () => void): void {
  void Promise.resolve().then(action);
}
