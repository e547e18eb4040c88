// Messages lie beside their game and never in its item. They are numbered with no gaps, so a reader misses none.
import { keys } from './keys.ts';
import { getItem, insertItem, putItem, queryLast, queryRange, type Item, type Table } from './table.ts';

/** The keys have room for this many. */
const LAST_ID = 99_999;

export interface StoredMessage {
  readonly id: number;
  readonly at: number;
  readonly playerId: string;
  readonly name: string;
  readonly text: string;
  /** A hash of what was sent, if `beforeChat` changed it. */
  readonly typed?: string;
  /** Tells the request that sent it, and its repeats, from any other. */
  readonly request: string;
  /** At an open table, its version then. Those who sat down later do not hear it. */
  readonly version?: number;
}

/** Oldest first, without those that were erased. `lastId` counts those too. */
export async function readMessages(
  table: Table,
  gameId: string,
  after: number,
): Promise<{ messages: StoredMessage[]; lastId: number }> {
  const items = await queryRange(table, keys.message(gameId, after + 1), keys.message(gameId, LAST_ID));
  const messages = items.filter((item): item is Item & StoredMessage => Boolean(item.text));
  return { messages, lastId: Number(items.at(-1)?.id ?? after) };
}

export async function readLastMessageId(table: Table, gameId: string): Promise<number> {
  const last = await queryLast(table, keys.message(gameId, 1), keys.message(gameId, LAST_ID));
  return Number(last?.id ?? 0);
}

/** False if its number is taken, which may be by this very message. */
export function insertMessage(table: Table, gameId: string, message: StoredMessage): Promise<boolean> {
  return insertItem(table, { ...keys.message(gameId, message.id), ...message });
}

/** Their numbers stay, so that none is given out again. Gives how many of all the game's messages are then gone. */
export async function eraseMessages(
  table: Table,
  gameId: string,
  picks: (message: StoredMessage) => boolean,
): Promise<number> {
  const { messages, lastId } = await readMessages(table, gameId, 0);
  const picked = messages.filter(picks);
  if (picked.length === 0) return lastId - messages.length;
  for (const { id } of picked) await putItem(table, { ...keys.message(gameId, id), id });
  // Counted afresh, since another erasure may be under way in this game too.
  return eraseMessages(table, gameId, picks);
}

/** The last message that there was when this request was first seen, or null. Its own can only come after that. */
export async function readSending(table: Table, gameId: string, request: string): Promise<number | null> {
  const item = await getItem(table, keys.sending(gameId, request));
  return item ? Number(item.after) : null;
}

/** False if another copy of the request was first. */
export function insertSending(table: Table, gameId: string, request: string, after: number): Promise<boolean> {
  return insertItem(table, { ...keys.sending(gameId, request), after });
}
