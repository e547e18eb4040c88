// Leaving for the provider, and coming back. The browser's guest is left alone until the server has said who the player is.
import { ParlourError, type Player } from 'parlour/client';
import { confirmation, hasCode } from '../state/errors.ts';
import { clientWith, isSignedIn, recoverGuest, token } from '../state/session.ts';
import { createStore } from '../state/store.ts';
import { readJson, readStored, writeStored } from '../state/stored.ts';
import { inPlayersWords } from '../ui/refusals.ts';
import { askWhoNextTime, becomePlayer, discard, settings } from './account.ts';
import type { Secrets, Tokens } from './provider.ts';

export type Step =
  | { readonly at: 'finishing' }
  | { readonly at: 'failed'; readonly why: string }
  | { readonly at: 'taken'; readonly player: Player; choose(switches: boolean): void };

type Attempt = Secrets & { readonly page: string };

const NO_PROVIDER = 'The sign-in provider did not answer, or reported a fault.';

export const step = createStore<Step | null>(null);

export async function signIn(): Promise<void> {
  if (!settings) return;
  step.set(null);
  if (!isSecureContext) return fail('Signing in needs an address that starts with https.');
  try {
    const { begin } = await import('./provider.ts');
    const { address, secrets } = await begin(settings, !!readStored('signedOut'));
    writeStored('attempt', JSON.stringify({ ...secrets, page: location.hash }), 'sessionStorage');
    if (readStored('attempt', 'sessionStorage')) location.assign(address);
    else fail('Signing in needs this browser to let the page store data.');
  } catch {
    fail(NO_PROVIDER);
  }
}

/** Does nothing unless the address holds the provider's answer. */
export async function finishSigningIn(): Promise<void> {
  const answer = new URLSearchParams(location.search);
  if (!settings || !(answer.has('code') || answer.has('error'))) return;
  const attempt = readJson<Attempt | null>('attempt', null, 'sessionStorage');
  if (!attempt && !answer.has('state')) return;
  // A code works once, so neither a reload nor the history may bring it back.
  writeStored('attempt', undefined, 'sessionStorage');
  history.replaceState(null, '', location.pathname);

  let news: string | null = null;
  if (attempt?.state !== answer.get('state')) fail('The answer is not to a sign-in that this tab began.');
  else {
    step.set({ at: 'finishing' });
    try {
      const tokens = await (await import('./provider.ts')).finish(settings, answer, attempt);
      news = tokens ? await enter(tokens) : 'Signing in was cancelled.';
      step.set(null);
    } catch (error) {
      fail(error instanceof ParlourError ? reasonFor(error) : NO_PROVIDER);
    }
  }
  // Only now, since a page such as quick match acts at once, as whoever the player then is.
  history.replaceState(null, '', location.pathname + (attempt?.page ?? ''));
  dispatchEvent(new HashChangeEvent('hashchange'));
  confirmation.set(news);
}

/** Gives what to tell the player. */
async function enter(tokens: Tokens): Promise<string> {
  const outcome = await offerGuest(tokens);
  const { player } = await clientWith(tokens.idToken).me();
  if (outcome === 'taken' && !(await new Promise((choose) => step.set({ at: 'taken', player, choose })))) {
    discard(tokens);
    askWhoNextTime();
    return 'You are still a guest.';
  }
  becomePlayer(player.id, tokens);
  return `You are signed in as ${player.name}.${outcome === 'kept' ? ' Your games and ratings came with you.' : ''}`;
}

/** It comes before any other use of the token, which would make the identity a player of its own. */
async function offerGuest({ idToken }: Tokens): Promise<'kept' | 'taken' | 'no guest'> {
  await recoverGuest();
  const guest = token.get();
  if (!guest || isSignedIn()) return 'no guest';
  try {
    await clientWith(guest).claimIdentity(idToken);
    return 'kept';
  } catch (error) {
    // The second is for a token from the studio's own sign-in.
    if (hasCode(error, 'unauthenticated', 'not-allowed')) return 'no guest';
    if (hasCode(error, 'identity-taken')) return 'taken';
    throw error;
  }
}

function reasonFor(error: ParlourError): string {
  const isAboutToken = hasCode(error, 'unauthenticated', 'invalid-request');
  return isAboutToken ? 'This server does not accept what the sign-in provider gave.' : inPlayersWords(error);
}

function fail(why: string): void {
  step.set({ at: 'failed', why });
}
