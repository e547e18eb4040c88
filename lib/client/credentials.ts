import { clientError } from './error.ts';
import { parseJson, type Send } from './transport.ts';
import type { Session } from './types.ts';

/** A function is asked before each call, which suits a provider whose tokens are short-lived. */
export type TokenSource = string | null | (() => string | null | undefined | Promise<string | null | undefined>);

export interface Credentials {
  /** The token that was last given or used. */
  latest(): string | undefined;
  /** Tells one player's tokens from another's. Undefined with no token. */
  subject(): string | undefined;
  /** False if the token comes from a sign-in, for which a new guest is no substitute. True with no token. */
  isGuest(): boolean;
  /** Each is called when the token is replaced. */
  readonly listeners: Set<() => void>;
  /** The token to send now. An old one is renewed first. */
  current(signal?: AbortSignal): Promise<string | undefined>;
  replace(source: TokenSource | undefined): void;
  setSession(session: Session): Session;
}

const BASE64_URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const HOUR_MS = 3_600_000;
/** Early in a token's year, so that a player who comes back now and then never loses their games. */
const RENEW_AFTER_MS = 30 * 24 * HOUR_MS;

export async function tokenFrom(source: TokenSource): Promise<string | undefined> {
  try {
    return (typeof source === 'function' ? await source() : source) ?? undefined;
  } catch (cause) {
    throw clientError('network', 'The sign-in provider gave no token. Try again.', 0, cause);
  }
}

export function createCredentials(send: Send, onToken?: (session: Session) => void): Credentials {
  const listeners = new Set<() => void>();
  let source: TokenSource | undefined;
  let latest: string | undefined;
  let renewAt = Infinity;

  const subject = (): string | undefined => claimsOf(latest).sub;

  function isGuest(): boolean {
    const { iss, guest = true } = claimsOf(latest);
    return typeof source !== 'function' && !iss && guest;
  }

  function replace(next: TokenSource | undefined, issuedAt?: number): void {
    source = next;
    latest = typeof next === 'string' ? next : undefined;
    renewAt = (issuedAt ?? guestIssuedAt(latest)) + RENEW_AFTER_MS;
    for (const listener of listeners) listener();
  }

  function setSession(session: Session): Session {
    // Its age counts from this machine's own time. If that clock is wrong, `iat` could make a new token look old.
    replace(session.token, Date.now());
    onToken?.(session);
    return session;
  }

  async function current(signal?: AbortSignal): Promise<string | undefined> {
    if (typeof source === 'function') {
      const [asked, before] = [source, subject()];
      const given = await tokenFrom(asked);
      if (source === asked) latest = given;
      // The provider has signed somebody in or out.
      if (before !== subject()) for (const listener of [...listeners]) listener();
    } else if (Date.now() > renewAt) {
      await renew(latest, signal);
    }
    return latest;
  }

  /** A failure is ignored: either the old token still works, or the next call reports why it does not. */
  async function renew(token: string | undefined, signal?: AbortSignal): Promise<void> {
    renewAt = Date.now() + HOUR_MS;
    const call = { path: '/players/me/token', body: {}, token, signal, noRetry: true };
    const answer = await send<Session>(call).catch(() => null);
    if (answer && token === latest) setSession(answer.body);
  }

  return { latest: () => latest, subject, isGuest, listeners, current, replace, setSession };
}

/** Infinity for a token that is not a guest's. A sign-in provider's token has an `iss`, and only it can renew that. */
function guestIssuedAt(token?: string): number {
  const { iss, iat = Infinity } = claimsOf(token);
  return iss ? Infinity : iat * 1000;
}

function claimsOf(token = ''): { sub?: string; iss?: string; iat?: number; guest?: boolean } {
  return parseJson(fromBase64Url(token.split('.')[1] ?? '')) ?? {};
}

/** A character for each byte. Older releases of React Native have no `atob`. */
function fromBase64Url(digits: string): string {
  const bits = digits.replace(/./g, (digit) => BASE64_URL.indexOf(digit).toString(2).padStart(6, '0'));
  return String.fromCharCode(...(bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
}
