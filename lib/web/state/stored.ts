// What the browser keeps between visits.
import { createStore, type Store } from './store.ts';

type Area = 'localStorage' | 'sessionStorage';

/** A browser may forbid storage altogether. The app then works until the page is closed. */
export function readStored(key: string, area: Area = 'localStorage'): string | undefined {
  try {
    return window[area].getItem(`parlour.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: string | undefined, area: Area = 'localStorage'): void {
  try {
    if (value === undefined) window[area].removeItem(`parlour.${key}`);
    else window[area].setItem(`parlour.${key}`, value);
  } catch {
    return;
  }
}

export function readJson<T>(key: string, fallback: T, area?: Area): T {
  const text = readStored(key, area);
  return text === undefined ? fallback : (JSON.parse(text) as T);
}

function preference(key: string, fallback = ''): Store<string> {
  const store = createStore(readStored(key) ?? fallback);
  store.subscribe(() => writeStored(key, store.get()));
  return store;
}

/** What the player has typed or chosen and not yet sent. The tab keeps it through a reload. */
export function draft<T>(key: string, empty: T): Store<T> {
  const store = createStore(readJson(`draft.${key}`, empty, 'sessionStorage'));
  store.subscribe(() => writeStored(`draft.${key}`, JSON.stringify(store.get()), 'sessionStorage'));
  return store;
}

/** Follows the other tabs too, so that none writes an old list over theirs. */
function sharedList(key: string): Store<string> {
  const store = preference(key);
  addEventListener('storage', (event) => {
    if (event.key === `parlour.${key}`) store.set(readStored(key) ?? '');
  });
  return store;
}

/** `GAME:MESSAGE` for the last message that was seen in each recent game, with spaces between. */
export const readMarks = sharedList('read');

export const preferredRules = preference('rules');
export const preferredLevel = preference('level', 'medium');
/** Empty while the system's own choice is followed. */
export const preferredTheme = preference('theme');
/** How a hand is ordered in a game with runs: by `suit` or by `rank`. */
export const preferredSort = preference('sort', 'suit');

/** A game's code or link. It stays in its field until it has led to a game. */
export const typedCode = draft('code', '');
