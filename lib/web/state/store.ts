import type { Store as ClientStore } from 'parlour/client';
import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside any component, and that components can follow. */
export interface Store<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<T>(value: T): Store<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(store.get);
  useLayoutEffect(() => store.subscribe(() => setSeen(store.get)), [store]);
  return store.get();
}

/** The same for one of the client's stores, which runs for as long as some component follows it. */
export function useSnapshot<T>(store: ClientStore<T>): T {
  const [, redraw] = useState({});
  useLayoutEffect(() => store.subscribe(() => redraw({})), [store]);
  return store.getSnapshot();
}
