import { useEffect, useState } from 'preact/hooks';
import { dropRefusedToken, token } from './session.ts';
import { useStore } from './store.ts';
import { isFinal, isUnanswered, offline } from './trouble.ts';

const RETRY_MS = 3000;

/** Loads until it succeeds and then, if `everyMs` is given, again and again while the page is in sight. */
export function usePolled<T>(load: () => Promise<T>, everyMs?: number): T | undefined {
  const player = useStore(token);
  const [value, setValue] = useState<T>();

  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const askLater = (ms: number | undefined): void => {
      if (wanted && ms) timer = window.setTimeout(() => (document.hidden ? askLater(500) : ask()), ms);
    };
    const ask = async (): Promise<void> => {
      try {
        const answer = await load();
        if (!wanted) return;
        setValue(answer);
        offline.set(false);
        askLater(everyMs);
      } catch (error) {
        if (!wanted || dropRefusedToken(error)) return;
        offline.set(isUnanswered(error));
        askLater(isFinal(error) ? everyMs : RETRY_MS);
      }
    };
    void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [player, load, everyMs]);

  return value;
}
