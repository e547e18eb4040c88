import { jwtVerify, SignJWT } from 'jose';
import { DAY_MS } from '../../engine/clock.ts';
import type { Caller, Context } from '../../service/context.ts';
import { Refusal } from '../../service/refusal.ts';
import { ensureKeyring, readKeyring } from '../../store/keyring.ts';
import type { Table } from '../../store/table.ts';
import type { Player, Session } from '../answers.ts';

export const GUEST_ALGORITHM = 'HS256';
export const TOKEN_LIFE_MS = 365 * DAY_MS;

/** How long a function goes on accepting a key after it is revoked. */
const KEYS_KEPT_MS = 300_000;
const MAX_TOKENS_KEPT = 1000;

interface KnownKeys {
  readonly readAt: number;
  readonly byId: Map<string, CryptoKey>;
  /** Tokens that these keys have passed. Checking a signature costs more than playing a move. */
  readonly verified: Map<string, Caller>;
}

const knownKeys = new WeakMap<Table, KnownKeys>();

export async function issueToken({ table, now }: Context, player: Player): Promise<Session> {
  const [key] = (await ensureKeyring(table)).signingKeys;
  const issuedAt = Math.floor(now() / 1000);
  const expiry = issuedAt + TOKEN_LIFE_MS / 1000;
  const token = await new SignJWT({ sub: player.id, name: player.name, iat: issuedAt, exp: expiry })
    .setProtectedHeader({ alg: GUEST_ALGORITHM, kid: key.id })
    .sign(await importKey(key.secret));
  return { player, token, expiresAt: new Date(expiry * 1000).toISOString() };
}

export async function verifyGuestToken(context: Context, token: string, keyId = ''): Promise<Caller> {
  const { byId, verified } = await keysWith(context, keyId);
  const remembered = verified.get(token);
  if (remembered && context.now() < remembered.tokenExpiresAt) return remembered;

  const key = byId.get(keyId);
  if (!key)
    throw new Refusal('unauthenticated', "This token is not valid: it is not one of this server's. Sign up again.");
  const { payload } = await jwtVerify<{ sub: string; name: string; exp: number }>(token, key, {
    algorithms: [GUEST_ALGORITHM],
    currentDate: new Date(context.now()),
  });
  const caller = { id: payload.sub, name: payload.name, tokenExpiresAt: payload.exp * 1000, guest: true };
  if (verified.size < MAX_TOKENS_KEPT) verified.set(token, caller);
  return caller;
}

/** An unknown id is looked up again, because another function may already sign with a new key. */
async function keysWith({ table, now }: Context, keyId: string): Promise<KnownKeys> {
  const known = knownKeys.get(table);
  if (known?.byId.has(keyId) && now() < known.readAt + KEYS_KEPT_MS) return known;
  const fresh: KnownKeys = { readAt: now(), byId: new Map(), verified: new Map() };
  for (const { id, secret } of (await readKeyring(table))?.signingKeys ?? [])
    fresh.byId.set(id, await importKey(secret));
  knownKeys.set(table, fresh);
  return fresh;
}

function importKey(secret: string): Promise<CryptoKey> {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  return crypto.subtle.importKey('raw', Buffer.from(secret, 'base64url'), algorithm, false, ['sign', 'verify']);
}
