// What the stage signs with its secret, so that it can hand it out and know it again without storing it.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { stageSecret } from '../store/keyring.ts';
import type { Context } from './context.ts';
import { Refusal } from './refusals.ts';

export async function sign({ table }: Context, parts: (string | number)[]): Promise<Buffer> {
  const secret = await stageSecret(table);
  return createHmac('sha256', secret).update(JSON.stringify(parts)).digest();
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

/** A place in a list, signed for the list's owner so that nobody can alter it or use another's. */
export async function writeCursor(context: Context, owner: string, rank: string): Promise<string> {
  return `${Buffer.from(rank).toString('base64url')}.${await signatureOf(context, 'cursor', owner, rank)}`;
}

export async function readCursor(context: Context, owner: string, cursor: string): Promise<string> {
  const rank = Buffer.from(cursor.split('.')[0] ?? '', 'base64url').toString();
  if (isGenuine(cursor, await writeCursor(context, owner, rank))) return rank;
  throw new Refusal('invalid-request', '"cursor" is not one that this list gave you. Start again without it.');
}
