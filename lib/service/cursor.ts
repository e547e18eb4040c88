import { timingSafeEqual } from 'node:crypto';
import type { Context } from './context.ts';
import { sign } from './ids.ts';
import { Refusal } from './refusal.ts';

/** A place in a list, signed for the list's owner so that nobody can alter it or use another's. */
export async function writeCursor(context: Context, owner: string, rank: string): Promise<string> {
  const signature = (await sign(context, ['cursor', owner, rank])).subarray(0, 16);
  return `${Buffer.from(rank).toString('base64url')}.${signature.toString('base64url')}`;
}

export async function readCursor(context: Context, owner: string, cursor: string): Promise<string> {
  const rank = Buffer.from(cursor.split('.')[0] ?? '', 'base64url').toString();
  const [sent, genuine] = [Buffer.from(cursor), Buffer.from(await writeCursor(context, owner, rank))];
  if (sent.length === genuine.length && timingSafeEqual(sent, genuine)) return rank;
  throw new Refusal('invalid-request', '"cursor" is not one that this list gave you. Start again without it.');
}
