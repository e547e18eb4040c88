import { randomBytes } from 'node:crypto';
import type { Context } from './context.ts';
import { sign } from './signatures.ts';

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

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => CROCKFORD.charAt(byte % CROCKFORD.length)).join('');
}
