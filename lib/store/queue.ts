import { DAY_MS } from '../game/clock.ts';
import { keys, type Key } from './keys.ts';
import { FORMAT, getItem, newRevision, putItem, ttlAt, updateItem, type Item, type Table } from './table.ts';

/** Longer than any quick match can last, which is 20,000 turns of a minute. */
const TICKET_MS = 30 * DAY_MS;

/** The smallest table, which keys, ids and tickets need not name. */
export const PAIR = 2;

/** Each game and table size has its own. */
export interface Queue {
  readonly rules: string;
  readonly players: number;
}

export interface QueueState {
  /** The place after a recent quick match that closed. It lags while a crowd comes, and is never lowered. */
  readonly front: number;
  /** The number that the next caller draws. Numbers count seats, from the first seat at place 0. */
  readonly next: number;
}

export async function readQueue(table: Table, queue: Queue): Promise<QueueState> {
  return stateOf(await getItem(table, keyOf(queue)));
}

/** Gives the queue as it was, so `next` is the number drawn. If the call is sent twice, a number goes unused. */
export async function drawNumber(table: Table, queue: Queue): Promise<QueueState> {
  const before = await updateItem(table, keyOf(queue), {
    UpdateExpression: 'ADD drawn :one SET place = if_not_exists(place, :zero), #format = :format',
    ExpressionAttributeNames: { '#format': 'format' },
    ExpressionAttributeValues: { ':one': 1, ':zero': 0, ':format': FORMAT },
    ReturnValues: 'ALL_OLD',
  });
  return stateOf(before);
}

export function raiseFront(table: Table, queue: Queue, place: number): Promise<void> {
  return setIf(table, queue, 'place', place, '<', place);
}

export function raiseNext(table: Table, queue: Queue, next: number): Promise<void> {
  return setIf(table, queue, 'drawn', next, '<', next);
}

/** Does nothing if somebody has drawn since it was `from`. */
export function correctNext(table: Table, queue: Queue, from: number, next: number): Promise<void> {
  return setIf(table, queue, 'drawn', next, '=', from);
}

/** The item calls the front `place`, and the next number `drawn`. */
async function setIf(
  table: Table,
  queue: Queue,
  name: 'place' | 'drawn',
  value: number,
  comparison: '<' | '=',
  other: number,
): Promise<void> {
  await updateItem(table, keyOf(queue), {
    UpdateExpression: `SET ${name} = :value`,
    ConditionExpression: `${name} ${comparison} :other`,
    ExpressionAttributeValues: { ':value': value, ':other': other },
  });
}

function keyOf({ rules, players }: Queue): Key {
  return keys.queue(players === PAIR ? rules : `${rules}#${players}`);
}

function stateOf(item: Item | null | undefined): QueueState {
  return { front: Number(item?.place ?? 0), next: Number(item?.drawn ?? 0) };
}

/** Names one quick match of a game: the table size, and its place in that queue. */
export interface Place {
  readonly players: number;
  readonly place: number;
}

/** A player has one for each game, whatever the table size. */
export interface Ticket {
  /** Changes with each draw, so that a game can turn away the requests that still hold an old ticket. */
  readonly id: number;
  /** The one quick match in which the queue may seat the player. Null while a request of theirs draws a number. */
  readonly current: Place | null;
  /** The last place to try with this draw. */
  readonly limit: number;
  /** Those that they were in when they joined another by its id, the oldest first. */
  readonly earlier: readonly Place[];
  /** The id of the open table that they were sent to. `current` is then its place, if they were to open it. */
  readonly tableId?: string;
}

export interface StoredTicket extends Ticket {
  readonly writtenAt: number;
  readonly revision?: number;
}

/** A stored ticket may have only its `place`. */
interface TicketItem extends Partial<Pick<StoredTicket, 'id' | 'limit' | 'writtenAt' | 'revision' | 'tableId'>> {
  readonly place: number;
  readonly earlier?: readonly number[];
  readonly players?: number;
  readonly earlierPlayers?: readonly number[];
}

const NO_PLACE = -1;

export async function readTicket(table: Table, rules: string, playerId: string): Promise<StoredTicket | null> {
  const item = (await getItem(table, keys.ticket(rules, playerId))) as TicketItem | undefined;
  if (!item) return null;
  const { id = 0, place, players = PAIR, limit = place, writtenAt = 0, revision, earlierPlayers, tableId } = item;
  const earlier = (item.earlier ?? []).map((each, at) => ({ players: earlierPlayers?.[at] ?? PAIR, place: each }));
  return { id, current: place === NO_PLACE ? null : { players, place }, limit, earlier, tableId, writtenAt, revision };
}

/** Null if the ticket has changed since `before` was read. */
export async function replaceTicket(
  table: Table,
  { rules, playerId }: { rules: string; playerId: string },
  before: StoredTicket | null,
  ticket: Ticket,
  now: number,
): Promise<StoredTicket | null> {
  const { id, current, limit, earlier, tableId } = ticket;
  const stamp = { writtenAt: now, revision: newRevision() };
  const fields: TicketItem = {
    id,
    limit,
    tableId,
    ...stamp,
    ...(current ?? { place: NO_PLACE }),
    earlier: earlier.map(({ place }) => place),
    earlierPlayers: earlier.map(({ players }) => players),
  };
  const revision = before?.revision;
  const isUnchanged = revision === undefined ? 'attribute_not_exists(revision)' : 'revision = :before';
  const condition = {
    ConditionExpression: `${isUnchanged} OR revision = :next`,
    ExpressionAttributeValues: { ...(revision !== undefined && { ':before': revision }), ':next': stamp.revision },
  };
  const item = { ...keys.ticket(rules, playerId), ...fields, ttl: ttlAt(now + TICKET_MS) };
  return (await putItem(table, item, condition)) && { ...ticket, ...stamp };
}
