import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import type { Caller } from '../../service/context.ts';
import { Refusal } from '../../service/refusal.ts';
import type { Provider } from '../settings.ts';
import { forceName, isVisible } from './names.ts';

/** Public-key algorithms only: with a shared-secret one, a published key would be enough to sign. */
const ALGORITHMS = ['RS', 'PS', 'ES'].flatMap((kind) => [256, 384, 512].map((bits) => kind + bits));
const NAME_CLAIMS = ['name', 'preferred_username', 'nickname', 'cognito:username', 'username'];
const FETCH_MS = 2000;

/** Tokens with unknown keys make one function ask the provider at most this often. */
const COOLDOWN_MS = 500;

type KeySet = ReturnType<typeof createRemoteJWKSet>;

const keySets = new Map<string, KeySet>();

export async function verifyProviderToken(provider: Provider, token: string, now: number): Promise<Caller> {
  const { payload } = await jwtVerify(token, keyFinder(provider), {
    issuer: provider.issuer,
    audience: provider.audience,
    algorithms: [...ALGORITHMS, 'EdDSA', 'Ed25519'],
    requiredClaims: ['sub', 'exp'],
    currentDate: new Date(now),
  });
  // Hashed, because a subject can be long or be an email address, and other players see the id.
  const id = createHash('sha256').update(`${provider.issuer} ${payload.sub}`).digest('base64url').slice(0, 22);
  return { id, name: nameIn(payload), tokenExpiresAt: Number(payload.exp) * 1000, guest: false };
}

function nameIn(payload: JWTPayload): string {
  const names = NAME_CLAIMS.map((claim) => payload[claim]).filter((name) => typeof name === 'string');
  return names.map(forceName).find(isVisible) ?? 'Player';
}

function keyFinder(provider: Provider): JWTVerifyGetKey {
  return async (header, token) => {
    try {
      const keySet = await keySetOf(provider);
      const mayBeStale = keySet.coolingDown;
      return await keySet(header, token).catch(async (error: unknown) => {
        if (!(error instanceof errors.JWKSNoMatchingKey && mayBeStale)) throw error;
        // The provider may have rotated a moment ago. Waiting is kinder than signing a player out.
        await sleep(COOLDOWN_MS);
        return keySet(header, token);
      });
    } catch (cause) {
      if (cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys) throw cause;
      const detail = "The sign-in provider's keys could not be fetched. Try again in a moment.";
      throw new Refusal('unavailable', detail, { retryAfterSeconds: 1, cause });
    }
  };
}

async function keySetOf({ issuer, jwksUrl }: Provider): Promise<KeySet> {
  const options = { timeoutDuration: FETCH_MS, cooldownDuration: COOLDOWN_MS };
  const keySet =
    keySets.get(jwksUrl ?? issuer) ?? createRemoteJWKSet(new URL(jwksUrl ?? (await discover(issuer))), options);
  keySets.set(jwksUrl ?? issuer, keySet);
  return keySet;
}

async function discover(issuer: string): Promise<string> {
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const response = await fetch(address, { signal: AbortSignal.timeout(FETCH_MS) });
  const configuration = response.ok ? ((await response.json()) as { jwks_uri?: string }) : {};
  if (!configuration.jwks_uri) throw new Error(`${address} answered ${response.status} and named no jwks_uri.`);
  return configuration.jwks_uri;
}
