import { useEffect, useState } from 'preact/hooks';
import { failures, hasCode, isFinal, reasonOf, reportFailure } from './errors.ts';
import { dropRefusedToken, token } from './session.ts';
import { useStore } from './store.ts';

/** For what others can change. */
export const REFRESH_MS = 15_000;
const RETRY_MS = 3000;
/** A tab that is out of sight shows only its title. */
const HIDDEN_MS = 120_000;

/**
 * Loads until it succeeds and then, if `everyMs` is given, again and again. While it fails, a notice says why `what`
 * could not be loaded.
 */
export function usePolled<T>(load: () => Promise<T>, what = 'part of this page', everyMs?: number): T | undefined {
  const player = useStore(token);
  const [value, setValue] = useState<T>();

  useEffect(() => {
    let isCurrent = true;
    let timer: number | undefined;
    let polledAt = 0;
    const pollLater = (ms: number | undefined): void => {
      const mayWait = (): boolean => document.hidden && Date.now() - polledAt < HIDDEN_MS;
      if (isCurrent && ms) timer = window.setTimeout(() => (mayWait() ? pollLater(500) : poll()), ms);
    };
    const poll = async (): Promise<void> => {
      polledAt = Date.now();
      try {
        const answer = await load();
        if (!isCurrent) return;
        setValue(answer);
        reportFailure(what, undefined);
        pollLater(everyMs);
      } catch (error) {
        if (!isCurrent || dropRefusedToken(error)) return;
        reportFailure(what, reasonOf(error));
        // A refused token that is not dropped is a provider's, and is being renewed.
        pollLater(isFinal(error) && !hasCode(error, 'unauthenticated') ? everyMs : RETRY_MS);
      }
    };
    void poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      reportFailure(what, undefined);
    };
  }, [player, load, everyMs, what]);

  return value;
}

/** Whether the last attempt to load `what` failed, so that its place does not go on saying that it is loading. */
export function useHasFailed(what: string): boolean {
  return useStore(failures).has(what);
}
