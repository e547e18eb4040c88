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

const knownKeys = new WeakMap<Table, { readAt: number; byId: Map<string, CryptoKey> }>();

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
  const key = await findKey(context, keyId);
  if (!key)
    throw new Refusal('unauthenticated', 'This token is not valid: this server has no key for it. Sign up again.');
  const { payload } = await jwtVerify<{ sub: string; name: string; exp: number }>(token, key, {
    algorithms: [GUEST_ALGORITHM],
    currentDate: new Date(context.now()),
  });
  return { id: payload.sub, name: payload.name, tokenExpiresAt: payload.exp * 1000, guest: true };
}

/** An unknown id is looked up again, because another function may already sign with a new key. */
async function findKey({ table, now }: Context, keyId: string): Promise<CryptoKey | undefined> {
  const known = knownKeys.get(table);
  if (known?.byId.has(keyId) && now() < known.readAt + KEYS_KEPT_MS) return known.byId.get(keyId);
  const byId = new Map<string, CryptoKey>();
  for (const { id, secret } of (await readKeyring(table))?.signingKeys ?? []) byId.set(id, await importKey(secret));
  knownKeys.set(table, { readAt: now(), byId });
  return byId.get(keyId);
}

function importKey(secret: string): Promise<CryptoKey> {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  return crypto.subtle.importKey('raw', Buffer.from(secret, 'base64url'), algorithm, false, ['sign', 'verify']);
}
