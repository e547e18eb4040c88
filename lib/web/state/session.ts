import { createClient } from 'parlour/client';
import { hasCode, refusal } from './errors.ts';
import { createStore, preferredName, readStored, writeStored } from './store.ts';

export const MAX_NAME_LENGTH = 32;

/** Whatever depends on who the player is follows this, and asks again when it changes. */
export const token = createStore(readStored('token'));

/** The name in the token, once the server has told it. */
let knownName: string | undefined;

export const parlour = createClient({
  url: new URL('.', document.baseURI),
  token: token.get(),
  // One retry hides a brief failure. The app itself reports a longer outage, and waits for it to end.
  retries: 1,
  // A seat is given up as the page closes, so that request must outlive it.
  fetch: (address, init) => fetch(address, { ...init, keepalive: String(address).endsWith('/leave') }),
  onToken({ token: issued, player }) {
    knownName = player.name;
    if (!preferredName.get().trim()) preferredName.set(player.name);
    saveToken(issued);
  },
});

// Another tab may sign up or rename the player.
addEventListener('storage', ({ key }) => {
  if (key === 'parlour.name') preferredName.set(readStored('name') ?? '');
  const stored = readStored('token');
  if (stored !== token.get()) switchTo(stored);
});

/** Signs the visitor up first if need be, so that only those who take a seat get an account. */
export async function asPlayer<T>(act: () => Promise<T>): Promise<T> {
  try {
    await ensurePlayer();
    return await act();
  } catch (error) {
    if (!dropRefusedToken(error)) throw error;
    await ensurePlayer();
    return act();
  }
}

/** A server with a new database knows none of the old tokens. Returns whether that caused the error. */
export function dropRefusedToken(error: unknown): boolean {
  if (!hasCode(error, 'unauthenticated')) return false;
  switchTo(undefined);
  refusal.set({
    text: 'The server no longer knows you, so your earlier games are out of reach. You can start afresh.',
  });
  return true;
}

/** Counts characters as the server does, which an input's `maxLength` does not. */
export function clipName(name: string): string {
  return [...name].slice(0, MAX_NAME_LENGTH).join('');
}

async function ensurePlayer(): Promise<void> {
  const name = clipName(preferredName.get().trim()).trim() || undefined;
  try {
    if (!parlour.token) await parlour.signUp({ name });
    knownName ??= (await parlour.me()).player.name;
    if (name && name.normalize() !== knownName) await parlour.renewToken({ name });
  } catch (cause) {
    if (!hasCode(cause, 'invalid-request')) throw cause;
    throw new Error('That name cannot be shown. Choose one with letters or digits in it.', { cause });
  }
}

function switchTo(next: string | undefined): void {
  knownName = undefined;
  parlour.token = next;
  saveToken(next);
}

function saveToken(next: string | undefined): void {
  writeStored('token', next);
  token.set(next);
}

/** This player's share in a game's randomness. Unlike `randomUUID`, `getRandomValues` also works over plain HTTP. */
export function newNonce(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
