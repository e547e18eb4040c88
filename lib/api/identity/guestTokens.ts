import { jwtVerify, SignJWT } from 'jose';
import { DAY_MS } from '../../game/clock.ts';
import { timestamp } from '../../engine/event.ts';
import type { Player } from '../../service/answers.ts';
import type { Caller, Context } from '../../service/context.ts';
import { Refusal } from '../../service/refusals.ts';
import { ensureKeyring, isOwnKeyId, readKeyring, type Keyring } from '../../store/keyring.ts';
import type { Table } from '../../store/table.ts';
import type { Session } from '../answers.ts';

export const GUEST_ALGORITHM = 'HS256';
export const TOKEN_LIFE_MS = 365 * DAY_MS;

/** How long a function goes on accepting a key after it is revoked. */
const KEYS_KEPT_MS = 300_000;
const MAX_TOKENS_KEPT = 1000;

interface KnownKeys {
  readonly readAt: number;
  readonly keyring: Keyring | null;
  readonly byId: Map<string, CryptoKey>;
  readonly revoked: Set<string>;
  /** Tokens that these keys have passed. Checking a signature costs more than playing a move. */
  readonly verified: Map<string, Caller>;
}

const knownKeys = new WeakMap<Table['connection'], KnownKeys>();

/** One that is not a guest's stands for the studio's own sign-in, which alone can give the next. */
export async function issueToken({ table, now }: Context, player: Player, guest = true): Promise<Session> {
  const [key] = (await ensureKeyring(table)).signingKeys;
  const issuedAt = Math.floor(now() / 1000);
  const expiry = issuedAt + (guest ? TOKEN_LIFE_MS : DAY_MS) / 1000;
  const token = await new SignJWT({
    sub: player.id,
    name: player.name,
    iat: issuedAt,
    exp: expiry,
    ...(!guest && { guest }),
  })
    .setProtectedHeader({ alg: GUEST_ALGORITHM, kid: key.id })
    .sign(await importKey(key.secret));
  return { player, token, expiresAt: timestamp(expiry * 1000) };
}

export async function verifyGuestToken(context: Context, token: string, kid: unknown): Promise<Caller> {
  const keyId = typeof kid === 'string' ? kid : '';
  const { byId, verified } = await keysWith(context, keyId);
  const remembered = verified.get(token);
  if (remembered && context.now() < remembered.tokenExpiresAt) return remembered;

  const key = byId.get(keyId);
  if (!key)
    throw new Refusal('unauthenticated', "This token is not valid: it is not one of this server's. Sign up again.");
  const { payload } = await jwtVerify<{ sub: string; name: string; exp: number; guest?: false }>(token, key, {
    algorithms: [GUEST_ALGORITHM],
    currentDate: new Date(context.now()),
  });
  const caller = {
    id: payload.sub,
    name: payload.name,
    tokenExpiresAt: payload.exp * 1000,
    guest: payload.guest ?? true,
  };
  verified.set(token, caller);
  // A Map keeps its order, so this forgets the oldest.
  if (verified.size > MAX_TOKENS_KEPT) verified.delete(verified.keys().next().value as string);
  return caller;
}

async function keysWith({ table, now }: Context, keyId: string): Promise<KnownKeys> {
  const known = knownKeys.get(table.connection);
  if (known && now() < known.readAt + KEYS_KEPT_MS && !mayBeNew(known, keyId)) return known;

  const readAt = now();
  const keyring = await readKeyring(table);
  const byId = new Map<string, CryptoKey>();
  for (const { id, secret } of keyring?.signingKeys ?? []) byId.set(id, await importKey(secret));
  const noneRevoked = known && [...known.byId.keys()].every((id) => byId.has(id));
  const verified = noneRevoked ? known.verified : new Map();
  const revoked = known?.revoked ?? new Set();
  if (keyring && isOwnKeyId(keyring, keyId) && !byId.has(keyId)) revoked.add(keyId);
  const fresh = { readAt, keyring, byId, revoked, verified };
  knownKeys.set(table.connection, fresh);
  return fresh;
}

/** Another function may already sign with a new key. Every new id carries the stage's signature, and no made-up one does. */
function mayBeNew({ keyring, byId, revoked }: KnownKeys, keyId: string): boolean {
  return !keyring || (!byId.has(keyId) && !revoked.has(keyId) && isOwnKeyId(keyring, keyId));
}

function importKey(secret: string): Promise<CryptoKey> {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  return crypto.subtle.importKey('raw', Buffer.from(secret, 'base64url'), algorithm, false, ['sign', 'verify']);
}
