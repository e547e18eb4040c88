import { createClient, type Client, type Player, type TokenSource } from 'parlour/client';
import type { VNode } from 'preact';
import { confirmation, hasCode, refusal } from './errors.ts';
import { createStore, type Store } from './store.ts';
import { draft, readJson, readMarks, readStored, writeStored } from './stored.ts';

export const MAX_NAME_LENGTH = 32;
const MAX_REFUSED_TOKENS = 5;
const FORGOTTEN = 'The server no longer knows you, so your earlier games are out of reach. You can start afresh.';

/** With a player's id after it, it is the `token` of one who is signed in. The provider's tokens come and go behind it. */
export const SIGNED_IN = '@';

interface Account {
  currentToken(): Promise<string>;
  checkToken(): Promise<void>;
}

/** Signing in is part of the second load, which fills in these three. */
export let provideAccount: (account: Account) => void;
export const signInSlot = createStore<VNode | null>(null);
export const mayChooseName = createStore(true);
const account = new Promise<Account>((provide) => (provideAccount = provide));

/** Whatever depends on who the player is follows this, and asks again when it changes. */
export const token = createStore(readStored('token'));

/** The player in the token, as the server last told it. */
export const me = createStore<Player | undefined>(undefined);

/** A name that the server does not have yet. Only this ever renames the player. */
export const typedName = ownDraft<string | null>('name', null);

export const parlour = createClient({
  url: new URL('.', document.baseURI),
  token: sourceOf(token.get()),
  // One retry hides a brief failure. The app itself reports a longer outage, and waits for it to end.
  retries: 1,
  // A seat is given up as the page closes, so that request must outlive it.
  fetch: (address, init) => fetch(address, { ...init, keepalive: String(address).endsWith('/leave') }),
  onToken({ token: issued, player }) {
    me.set(player);
    saveToken(issued);
  },
});

/** Refused since the page loaded. Only a press tries them again, or a server in two minds would cause a loop. */
const refusedNow = new Set<string>();

// Another tab may sign up or rename the player.
addEventListener('storage', () => {
  const stored = readStored('token');
  if (stored !== token.get()) switchTo(stored);
});

export function isSignedIn(held = token.get()): boolean {
  return held?.[0] === SIGNED_IN;
}

/** The player's id. Empty for a visitor. */
export function tokenSubject(): string {
  if (isSignedIn()) return (token.get() as string).slice(1);
  try {
    const payload = token.get()?.split('.')[1] ?? '';
    return (JSON.parse(atob(payload.replaceAll('-', '+').replaceAll('_', '/'))) as { sub: string }).sub;
  } catch {
    return '';
  }
}

/** A draft that is emptied when the browser becomes another player, even if this tab was elsewhere at the time. */
export function ownDraft<T>(key: string, empty: T): Store<T> {
  const [store, owner] = [draft(key, empty), draft(`${key}.owner`, '')];
  const follow = (): void => {
    if (owner.get() !== tokenSubject()) store.set(empty);
    owner.set(tokenSubject());
  };
  follow();
  token.subscribe(follow);
  return store;
}

/** Signs the visitor up first if need be, so that only those who take a seat get an account. */
export async function asPlayer<T>(act: () => Promise<T>): Promise<T> {
  try {
    await saveName();
    return await act();
  } catch (error) {
    if (!dropRefusedToken(error)) throw error;
    refusal.set({ text: FORGOTTEN, outlastsPage: true });
    await saveName();
    return act();
  }
}

/** Null for a visitor who has never sat down. */
export async function loadMe(): Promise<Player | null> {
  const asked = token.get();
  if (!asked) return null;
  const { player } = await parlour.me();
  if (token.get() === asked) me.set(player);
  return player;
}

/** Leaves the browser a newcomer's, but for such tastes as its theme. */
export async function deletePlayer(signal: AbortSignal): Promise<void> {
  await parlour.deleteMe({ signal });
  switchTo(undefined);
  for (const key of ['name', 'muted', 'refused']) writeStored(key, undefined);
  readMarks.set('');
  confirmation.set('Your data has been deleted.');
}

/** A deleted player's token is refused, as is any after a new database. Returns whether that caused the error. */
export function dropRefusedToken(error: unknown): boolean {
  if (!hasCode(error, 'unauthenticated')) return false;
  if (isSignedIn()) {
    void account.then((loaded) => loaded.checkToken());
    return false;
  }
  const refused = token.get();
  if (refused) {
    refusedNow.add(refused);
    keepRefused([refused, ...refusedTokens()]);
  }
  // The same person goes on as a new guest, and so keeps the name that they have just typed.
  const typed = typedName.get();
  switchTo(undefined);
  typedName.set(typed);
  refusal.set({ text: FORGOTTEN });
  recoverGuestQuietly();
  return true;
}

/** Makes a visitor the guest that they were. A restored table, or another data folder, may know a refused token again. */
export async function recoverGuest(candidates = refusedTokens()): Promise<void> {
  for (const kept of candidates) {
    if (token.get() || !(await isKnown(kept)) || token.get()) continue;
    keepRefused(refusedTokens().filter((each) => each !== kept));
    switchTo(kept);
    if (refusal.get()?.text === FORGOTTEN) refusal.set(null);
  }
}

/** A failure needs no word, since signing up and signing in try again first. */
export function recoverGuestQuietly(): void {
  recoverGuest(refusedTokens().filter((kept) => !refusedNow.has(kept))).catch(() => undefined);
}

async function isKnown(bearer: string): Promise<boolean> {
  try {
    await clientWith(bearer).me();
    return true;
  } catch (error) {
    if (hasCode(error, 'unauthenticated', 'not-allowed')) return false;
    throw error;
  }
}

function refusedTokens(): string[] {
  return readJson('refused', []);
}

function keepRefused(tokens: string[]): void {
  writeStored('refused', JSON.stringify([...new Set(tokens)].slice(0, MAX_REFUSED_TOKENS)));
}

export function clientWith(bearer: string): Client {
  return createClient({ url: new URL('.', document.baseURI), token: bearer, retries: 3 });
}

/** Counts characters as the server does, which an input's `maxLength` does not. */
export function clipName(name: string): string {
  return [...name].slice(0, MAX_NAME_LENGTH).join('');
}

/** Gives the server the name that was typed, if any, which signs a visitor up. */
export async function saveName(): Promise<void> {
  if (!token.get()) await recoverGuest();
  const typed = typedName.get();
  const name = typed?.trim() || undefined;
  const forget = (): void => void (typedName.get() === typed && typedName.set(null));
  try {
    if (!token.get()) await parlour.signUp({ name });
    else if (name) await parlour.renewToken({ name });
    forget();
  } catch (cause) {
    if (!hasCode(cause, 'invalid-request', 'not-allowed')) throw cause;
    // It would keep a player out of games on pages that have no field in which to mend it.
    if (token.get()) forget();
    throw cause;
  }
}

export function switchTo(next: string | undefined): void {
  me.set(undefined);
  parlour.token = sourceOf(next);
  saveToken(next);
}

function sourceOf(held = ''): TokenSource {
  return isSignedIn(held) ? async () => (await account).currentToken() : held || null;
}

function saveToken(next: string | undefined): void {
  writeStored('token', next);
  token.set(next);
}

/** This player's share in a game's randomness. Unlike `randomUUID`, `getRandomValues` also works over plain HTTP. */
export function newNonce(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
