// Where the player was in a page. It is kept in the page's entry in the history, so Back and a reload return to it.
import { useLayoutEffect, useState } from 'preact/hooks';

const OWN_SCROLLING = ['wheel', 'pointerdown', 'keydown'];
/** Long enough for a page's lists to come. */
const RESTORE_MS = 10_000;

export function recall<T>(name: string): T | undefined {
  return (history.state as Record<string, T> | null)?.[name];
}

export function remember(name: string, value: unknown): void {
  history.replaceState({ ...(history.state as object), [name]: value }, '');
}

export function useHistoryState<T>(name: string, first: T): [T, (value: T) => void] {
  const [value, setValue] = useState(recall<T>(name) ?? first);
  return [value, (next) => (remember(name, next), setValue(next))];
}

/** The browser gives up on the old position before a list has loaded, so this goes back to it as the page grows. */
export function useKeptScroll(): void {
  useLayoutEffect(() => {
    const top = recall<number>('scroll');
    const growth = new ResizeObserver(() => scrollTo({ top, behavior: 'instant' }));
    const letGo = (): void => growth.disconnect();
    const timer = setTimeout(letGo, RESTORE_MS);
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    if (top) growth.observe(document.body);
    for (const type of OWN_SCROLLING) addEventListener(type, letGo, options);
    for (const type of ['click', 'pagehide']) addEventListener(type, () => remember('scroll', scrollY), options);
    return () => {
      clearTimeout(timer);
      letGo();
      listening.abort();
    };
  }, []);
}
