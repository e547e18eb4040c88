import { createHmac, randomBytes } from 'node:crypto';
import { stageSecret } from '../store/keyring.ts';
import type { Context } from './context.ts';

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

export async function sign({ table }: Context, parts: (string | number)[]): Promise<Buffer> {
  const secret = await stageSecret(table);
  return createHmac('sha256', secret).update(JSON.stringify(parts)).digest();
}

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => CROCKFORD.charAt(byte % CROCKFORD.length)).join('');
}
