// The provider's tokens, which all of a browser's tabs share. The rest of the app knows only whose they are.
import { confirmation, hasCode, refusal } from '../state/errors.ts';
import { clientWith, isSignedIn, SIGNED_IN, switchTo, token, typedName } from '../state/session.ts';
import { createStore } from '../state/store.ts';
import { readJson, readStored, writeStored } from '../state/stored.ts';
import type { Provider, Tokens } from './provider.ts';

const written = document.querySelector<HTMLMetaElement>('meta[name=sign-in]')?.content;

/** Undefined on a stage that offers no sign-in. */
export const settings = written ? (JSON.parse(written) as Provider & { guests: boolean }) : undefined;

/** Set when the sign-in ends without the player's asking. */
export const hasRunOut = createStore(false);

let isChecking = false;

export function becomePlayer(id: string, tokens: Tokens): void {
  keep(tokens);
  writeStored('signedOut', undefined);
  switchTo(SIGNED_IN + id);
  typedName.set(null);
  refusal.set(null);
}

export function signOut(): void {
  switchTo(undefined);
  askWhoNextTime();
  confirmation.set('You have signed out.');
}

/** The provider still knows the player, and would otherwise sign the same one in without a word. */
export function askWhoNextTime(): void {
  writeStored('signedOut', 'yes');
}

/** However the player came to change, the tokens go with them. */
export function forgetUnusedTokens(): void {
  if (readStored('token')?.startsWith(SIGNED_IN)) return;
  const tokens = kept();
  keep(undefined);
  if (tokens) discard(tokens);
}

/** The browser has let go of them whether or not the provider hears of it. */
export function discard({ refreshToken }: Tokens): void {
  if (settings && refreshToken)
    import('./provider.ts').then(({ revoke }) => revoke(settings, refreshToken)).catch(() => undefined);
}

/** It throws once the sign-in has run out, so that the request is not sent as a visitor's. */
export async function currentToken(): Promise<string> {
  const tokens = kept();
  if (settings && tokens && Date.now() < tokens.renewAt) return tokens.idToken;
  const renewed = await renewAfter(tokens).catch((error: unknown) => {
    if (tokens && Date.now() < tokens.expiresAt) return tokens;
    throw error;
  });
  if (renewed) return renewed.idToken;
  throw new Error('The sign-in has run out.');
}

/** After a 401, which may have been about an earlier token, or about one that expired on its way. */
export async function checkToken(): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  try {
    const tokens = kept();
    if (tokens && !(await isRefused(tokens))) return;
    const renewed = await renewAfter(tokens);
    if (renewed && (await isRefused(renewed))) runOut();
    // Whatever was refused asks again.
    else if (renewed) switchTo(token.get());
  } catch {
    // The provider is out of reach. The next refusal checks again.
  } finally {
    isChecking = false;
  }
}

function isRefused({ idToken }: Tokens): Promise<boolean> {
  const asking = clientWith(idToken).me();
  return asking.then(
    () => false,
    (error: unknown) => hasCode(error, 'unauthenticated'),
  );
}

/** One at a time across the tabs, since a provider may end a sign-in whose refresh token is used twice. */
function renewAfter(old: Tokens | undefined): Promise<Tokens | undefined> {
  // Two ID tokens of the same second can be alike.
  const hasChanged = (): boolean => kept()?.expiresAt !== old?.expiresAt;
  return navigator.locks.request('parlour.tokens', async () => {
    if (hasChanged()) return kept();
    const { refreshToken } = old ?? {};
    const renewed = settings && refreshToken && (await (await import('./provider.ts')).renew(settings, refreshToken));
    // The player may have signed out meanwhile.
    if (hasChanged()) return kept();
    if (renewed) keep(renewed);
    else runOut();
    return kept();
  });
}

function runOut(): void {
  if (!isSignedIn()) return;
  switchTo(undefined);
  hasRunOut.set(true);
}

function kept(): Tokens | undefined {
  return readJson<Tokens | undefined>('tokens', undefined);
}

function keep(tokens: Tokens | undefined): void {
  writeStored('tokens', tokens && JSON.stringify(tokens));
}
