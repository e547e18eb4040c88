// A cursor is a place in a list, signed for the list's owner so that nobody can alter it or use another's.
import type { Context } from './context.ts';
import { Refusal } from './refusals.ts';
import { asText, sign, signaturesMatch } from './signatures.ts';

/** Null with no rank, which is for the last page. */
export async function writeCursor(context: Context, owner: string, rank?: string): Promise<string | null> {
  if (rank === undefined) return null;
  return `${Buffer.from(rank).toString('base64url')}.${asText(await sign(context, ['cursor', owner, rank]))}`;
}

export async function readCursor(context: Context, owner: string, cursor?: string): Promise<string | undefined> {
  if (cursor === undefined) return undefined;
  const rank = Buffer.from(cursor.split('.')[0] ?? '', 'base64url').toString();
  if (signaturesMatch(cursor, (await writeCursor(context, owner, rank)) as string)) return rank;
  throw new Refusal('invalid-request', '"cursor" is not one that this list gave you. Start again without it.');
}

/** `read` gives the first `count` rows that follow a rank. One more than the page holds shows whether it is the last. */
export async function pageOf<Row extends { rank: string }>(
  context: Context,
  owner: string,
  { limit, cursor }: { limit: number; cursor?: string },
  read: (count: number, after?: string) => Promise<Row[]>,
): Promise<{ rows: Row[]; cursor: string | null }> {
  const rows = await read(limit + 1, await readCursor(context, owner, cursor));
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), cursor: await writeCursor(context, owner, last?.rank) };
}
