import type { Store } from './store.ts';

/** The whole seconds that are left until a time of the server's, or null if there is no such time. */
export function countdownStore(now: () => number, until?: string | null): Store<number | null> {
  const msLeft = (): number => Math.max(Date.parse(until ?? '') - now(), 0);
  const secondsLeft = (): number | null => (until ? Math.ceil(msLeft() / 1000) : null);
  let seconds = secondsLeft();
  return {
    initial: null,
    getSnapshot: () => seconds,
    subscribe(listener) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      function tick(): void {
        seconds = secondsLeft();
        if (seconds) timer = setTimeout(() => (tick(), listener()), msLeft() % 1000 || 1000);
      }
      tick();
      return () => clearTimeout(timer);
    },
  };
}
