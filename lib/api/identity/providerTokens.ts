import { createHash } from 'node:crypto';
import { createRemoteJWKSet, errors, jwtVerify, type JWSHeaderParameters, type JWTPayload } from 'jose';
import type { Table } from '../../store/table.ts';
import type { Caller, Context } from '../../service/context.ts';
import { Refusal } from '../../service/refusals.ts';
import type { Provider } from '../settings.ts';
import { discover, FETCH_MS } from './discovery.ts';
import { forceName, isVisible, passesForDeleted } from './names.ts';

/** Public-key algorithms only: with a shared-secret one, a published key would be enough to sign. */
const ALGORITHMS = ['RS', 'PS', 'ES'].flatMap((kind) => [256, 384, 512].map((bits) => kind + bits));
const NAME_CLAIMS = ['name', 'preferred_username', 'nickname', 'cognito:username', 'username'];

/** The first of these that a token has says whom it is for. Clerk's have only `azp`, Cognito's access tokens `client_id`. */
const AUDIENCE_CLAIMS = ['aud', 'azp', 'client_id'];

/** For a token that holds no name. */
export const NAMELESS = 'Player';

const FRESH_MS = 10 * 60_000;

/** After a fetch that failed, or that lacked the key it was made for, a function leaves the provider alone this long. */
const PAUSE_MS = 5000;

type KeySet = ReturnType<typeof createRemoteJWKSet>;
type Key = Awaited<ReturnType<KeySet>>;

/** What one function knows of one provider's keys. */
interface KnownKeys {
  keySet?: KeySet;
  freshUntil: number;
  pausedUntil: number;
  /** Why the last fetch failed, if it did. */
  failure?: unknown;
  /** Settles when the latest fetch has. */
  fetched?: Promise<unknown>;
}

/** Apart for each stage in a process, since the times in them are of that stage's clock. */
const knownByStage = new WeakMap<Table['connection'], Map<string, KnownKeys>>();

export async function verifyProviderToken(context: Context, provider: Provider, token: string): Promise<Caller> {
  const now = context.now();
  const known = knownKeysOf(context.table, provider);
  const { payload } = await jwtVerify(token, (header) => findKey(provider, known, header, now), {
    algorithms: [...ALGORITHMS, 'EdDSA', 'Ed25519'],
    requiredClaims: ['iss', 'sub', 'exp'],
    currentDate: new Date(now),
  });
  requireAmong(provider.issuers, 'issuer', 'iss', payload);
  requireAmong(provider.audiences, 'audience', AUDIENCE_CLAIMS.find((claim) => claim in payload) ?? 'aud', payload);

  // Hashed, because a subject can be long or be an email address, and other players see the id.
  const id = createHash('sha256').update(`${provider.issuers[0]} ${payload.sub}`).digest('base64url').slice(0, 22);
  const name = nameIn(payload, provider.nameClaims ?? NAME_CLAIMS);
  return { id, name, tokenExpiresAt: Number(payload.exp) * 1000, guest: false };
}

/** The provider did sign this token, so the likely fault is in the settings, and the log is told as well. */
function requireAmong(accepted: readonly string[], what: string, claim: string, payload: JWTPayload): void {
  const given = payload[claim];
  const values: unknown[] = claim === 'aud' ? [given].flat() : [given];
  if (accepted.some((value) => values.includes(value))) return;

  const found = given === undefined ? `it names no ${what}` : `its ${what} (${claim}) is ${JSON.stringify(given)}`;
  const mismatch = `${found}, and this server takes ${accepted.map((value) => `"${value}"`).join(' or ')}`;
  const cause = new Error(`A token of the provider's does not fit PARLOUR_OIDC_${what.toUpperCase()}: ${mismatch}.`);
  throw new Refusal('unauthenticated', `This token is not valid: ${mismatch}.`, { cause });
}

function nameIn(payload: JWTPayload, claims: readonly string[]): string {
  const texts = claims.map((claim) => payload[claim]).filter((text) => typeof text === 'string');
  const names = texts
    .filter((text) => !holdsEmailAddress(text))
    .map(forceName)
    .filter((name) => !passesForDeleted(name));
  return names.find(isVisible) ?? NAMELESS;
}

/** Many providers fill a name with the address. It is looked for before the name is cut short, which could hide it. */
function holdsEmailAddress(text: string): boolean {
  return /\S@\S/.test(text.normalize('NFKC').replace(/[\p{C}\p{Zl}\p{Zp}]/gu, ''));
}

/**
 * The key that a token's header names. A key is called unknown only by a fetch that was made for this very token:
 * the provider may have rotated since any other, and a 401 would sign a real player out.
 */
async function findKey(provider: Provider, known: KnownKeys, header: JWSHeaderParameters, now: number): Promise<Key> {
  const cached = await lookUp(known, header, now);
  if (cached) return cached;

  if (now < known.pausedUntil) {
    await known.fetched;
    const arrived = await lookUp(known, header, now);
    if (arrived) return arrived;
    throw unavailable(known, now);
  }

  known.pausedUntil = now + PAUSE_MS;
  await (known.fetched = refresh(known, provider, now));
  if (known.failure) throw unavailable(known, now);
  const fetched = await lookUp(known, header, now);
  if (!fetched) throw new errors.JWKSNoMatchingKey();
  // Only the provider can bring this about, so it needs no pause.
  known.pausedUntil = 0;
  return fetched;
}

async function lookUp(known: KnownKeys, header: JWSHeaderParameters, now: number): Promise<Key | undefined> {
  if (now >= known.freshUntil) return undefined;
  return known.keySet?.(header).catch((cause: unknown) => {
    if (cause instanceof errors.JWKSNoMatchingKey) return undefined;
    if (cause instanceof errors.JWKSMultipleMatchingKeys) throw cause;
    throw new Refusal('unavailable', "The sign-in provider's key cannot be read.", { retryAfterSeconds: 1, cause });
  });
}

async function refresh(known: KnownKeys, { issuers, jwksUrl }: Provider, now: number): Promise<void> {
  // The library would fetch by itself, and without a pause when it fails.
  const onDemand = { timeoutDuration: FETCH_MS, cooldownDuration: Infinity, cacheMaxAge: Infinity };
  try {
    known.keySet ??= createRemoteJWKSet(new URL(jwksUrl ?? (await discover(issuers[0])).jwks_uri), onDemand);
    await known.keySet.reload();
    known.freshUntil = now + FRESH_MS;
    known.failure = undefined;
  } catch (error) {
    known.failure = error;
  }
}

function unavailable({ failure, pausedUntil }: KnownKeys, now: number): Refusal {
  const why = failure ? "The sign-in provider's keys could not be fetched" : "This token's key is not known here yet";
  const retryAfterSeconds = Math.max(1, Math.ceil((pausedUntil - now) / 1000));
  return new Refusal('unavailable', `${why}. Try again in a moment.`, { retryAfterSeconds, cause: failure });
}

function knownKeysOf({ connection }: Table, provider: Provider): KnownKeys {
  const byAddress = knownByStage.get(connection) ?? new Map<string, KnownKeys>();
  const address = provider.jwksUrl ?? provider.issuers[0];
  const known = byAddress.get(address) ?? { freshUntil: 0, pausedUntil: 0 };
  knownByStage.set(connection, byAddress.set(address, known));
  return known;
}
