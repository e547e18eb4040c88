import { createClient, type Player } from 'parlour/client';
import { confirmation, hasCode, refusal } from './errors.ts';
import { createStore, mutedPlayers, preferredName, readMarks, readStored, writeStored } from './store.ts';

export const MAX_NAME_LENGTH = 32;
const FORGOTTEN = 'The server no longer knows you, so your earlier games are out of reach. You can start afresh.';

/** Whatever depends on who the player is follows this, and asks again when it changes. */
export const token = createStore(readStored('token'));

/** The player in the token, once the server has told it. */
let known: Player | undefined;

export const parlour = createClient({
  url: new URL('.', document.baseURI),
  token: token.get(),
  // One retry hides a brief failure. The app itself reports a longer outage, and waits for it to end.
  retries: 1,
  // A seat is given up as the page closes, so that request must outlive it.
  fetch: (address, init) => fetch(address, { ...init, keepalive: String(address).endsWith('/leave') }),
  onToken({ token: issued, player }) {
    known = player;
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
    refusal.set({ text: FORGOTTEN, outlastsPage: true });
    await ensurePlayer();
    return act();
  }
}

/** Null for a visitor who has never sat down. */
export async function currentPlayer(): Promise<Player | null> {
  const asked = parlour.token;
  if (!asked) return null;
  const player = known ?? (await parlour.me()).player;
  if (parlour.token === asked) known = player;
  return player;
}

/** The name comes along, or the next game would rename the player to whatever this browser had. */
export async function redeemLink(code: string, signal: AbortSignal): Promise<void> {
  const { player } = await parlour.redeemLink(code, { signal });
  preferredName.set(player.name);
}

/** Leaves the browser a newcomer's, but for such tastes as its theme. */
export async function deletePlayer(signal: AbortSignal): Promise<void> {
  try {
    await parlour.deleteMe({ signal });
  } catch (error) {
    if (dropRefusedToken(error)) return;
    throw error;
  }
  switchTo(undefined);
  for (const store of [preferredName, mutedPlayers, readMarks]) store.set('');
  confirmation.set('Your data has been deleted.');
}

/** A deleted player's token is refused, as is any after a new database. Returns whether that caused the error. */
export function dropRefusedToken(error: unknown): boolean {
  if (!hasCode(error, 'unauthenticated')) return false;
  switchTo(undefined);
  refusal.set({ text: FORGOTTEN });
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
    const player = await currentPlayer();
    if (name && name.normalize() !== player?.name) await parlour.renewToken({ name });
  } catch (cause) {
    if (!hasCode(cause, 'invalid-request')) throw cause;
    throw new Error('That name cannot be shown. Choose one with letters or digits in it.', { cause });
  }
}

function switchTo(next: string | undefined): void {
  known = undefined;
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
