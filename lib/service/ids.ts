import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { stageSecret } from '../store/keyring.ts';
import type { Context } from './context.ts';
import { Refusal } from './refusals.ts';

const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const GAME_ID_LENGTH = 12;
const GAME_ID = new RegExp(`^[${CROCKFORD}]{${GAME_ID_LENGTH}}$`);

/** Reads an id as people type it. Null if it cannot be one. */
export function readGameId(typed: string): string | null {
  const id = typed
    .toUpperCase()
    .replace(/[\s\p{Dash}]/gu, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
  return GAME_ID.test(id) ? id : null;
}

/** Null if it is the id of neither a guest nor a provider's player. A guest's may be in any case. */
export function readPlayerId(typed: string): string | null {
  const id = typed.trim();
  if (/^[\da-z]{16}$/i.test(id)) return id.toUpperCase();
  return /^[\w-]{22}$/.test(id) ? id : null;
}

export function newGameId(): string {
  return spell(randomBytes(GAME_ID_LENGTH));
}

export function newPlayerId(): string {
  return spell(randomBytes(16));
}

export function newSeed(): string {
  return randomBytes(32).toString('hex');
}

/** The same parts always give the same id, which makes creating repeatable, and nobody outside can work it out. */
export async function deriveGameId(context: Context, ...parts: (string | number)[]): Promise<string> {
  return spell((await sign(context, parts)).subarray(0, GAME_ID_LENGTH));
}

/** Text that only this stage can make for those parts. */
export async function signatureOf(context: Context, ...parts: (string | number)[]): Promise<string> {
  return (await sign(context, parts)).subarray(0, 16).toString('base64url');
}

/** How long it takes does not tell how much of a guess was right. */
export function isGenuine(sent: string, genuine: string): boolean {
  const [a, b] = [Buffer.from(sent), Buffer.from(genuine)];
  return a.length === b.length && timingSafeEqual(a, b);
}

async function sign({ table }: Context, parts: (string | number)[]): Promise<Buffer> {
  const secret = await stageSecret(table);
  return createHmac('sha256', secret).update(JSON.stringify(parts)).digest();
}

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => CROCKFORD.charAt(byte % CROCKFORD.length)).join('');
}

/** A place in a list, signed for the list's owner so that nobody can alter it or use another's. */
export async function writeCursor(context: Context, owner: string, rank: string): Promise<string> {
  return `${Buffer.from(rank).toString('base64url')}.${await signatureOf(context, 'cursor', owner, rank)}`;
}

export async function readCursor(context: Context, owner: string, cursor: string): Promise<string> {
  const rank = Buffer.from(cursor.split('.')[0] ?? '', 'base64url').toString();
  if (isGenuine(cursor, await writeCursor(context, owner, rank))) return rank;
  throw new Refusal('invalid-request', '"cursor" is not one that this list gave you. Start again without it.');
}
