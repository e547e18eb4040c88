// A queue's counters, and each player's ticket in it.
import { DAY_MS } from '../game/clock.ts';
import type { Skill } from '../game/rating.ts';
import { keys } from './keys.ts';
import { placesOf, type OldPlace } from './legacy.ts';
import { getItems, newRevision, putItem, ttlAt, updateItem, upsertItem, type Item, type Table } from './table.ts';

/** A player who is in one game for longer than this may then start a second. */
const TICKET_MS = 30 * DAY_MS;

/** One number for each seat, from 0. If the call is sent twice, a number goes unused. */
export async function drawNumber(table: Table, counter: string): Promise<number> {
  const before = await upsertItem(table, keys.queue(counter), {
    UpdateExpression: 'ADD drawn :one',
    ExpressionAttributeValues: { ':one': 1 },
    ReturnValues: 'ALL_OLD',
  });
  return Number(before?.drawn ?? 0);
}

/** False if somebody has drawn since. */
export function giveBack(table: Table, counter: string, number: number): Promise<boolean> {
  return setNext(table, counter, number, '=', number + 1);
}

export function skipTo(table: Table, counter: string, number: number): Promise<boolean> {
  return setNext(table, counter, number, '<', number);
}

async function setNext(table: Table, counter: string, next: number, is: '<' | '=', other: number): Promise<boolean> {
  const updated = await updateItem(table, keys.queue(counter), {
    UpdateExpression: 'SET drawn = :next',
    ConditionExpression: `drawn ${is} :other`,
    ExpressionAttributeValues: { ':next': next, ':other': other },
  });
  return updated !== null;
}

export interface TicketOwner {
  readonly playerId: string;
  readonly rules: string;
  readonly queue?: string;
}

export interface Ticket {
  /** Changes with the game that it leads to, so that a game can turn away the requests that still hold an old ticket. */
  readonly id: number;
  /** The games that the player may be in, the oldest first. The queue seats them only in the last. Empty during a draw. */
  readonly games: readonly string[];
  /** Set if the last game may not be there yet: its number of seats. */
  readonly players?: number;
}

export interface StoredTicket extends Ticket {
  readonly writtenAt: number;
  readonly revision?: number;
}

/** With the player's skill, in one call. `idOf` names the games of a ticket in an earlier format. */
export async function readTicket(
  table: Table,
  { playerId, rules, queue }: TicketOwner,
  idOf: (place: OldPlace) => Promise<string>,
): Promise<{ ticket: StoredTicket | null; skill?: Skill }> {
  const key = keys.ticket(rules, playerId, queue);
  const items = await getItems(table, [key, keys.rating(playerId, rules)]);
  const item = items.find(({ pk }) => pk === key.pk) as (Item & Partial<StoredTicket>) | undefined;
  const skill = items.find((each) => each !== item) as Skill | undefined;
  if (!item) return { ticket: null, skill };
  const { id = 0, games = await Promise.all(placesOf(item).map(idOf)), players, writtenAt = 0, revision } = item;
  return { ticket: { id, games, players, writtenAt, revision }, skill };
}

/** Null if the ticket has changed since `before` was read. */
export async function replaceTicket(
  table: Table,
  { playerId, rules, queue }: TicketOwner,
  before: StoredTicket | null,
  ticket: Ticket,
  now: number,
): Promise<StoredTicket | null> {
  const stored = { ...ticket, writtenAt: now, revision: newRevision() };
  const revision = before?.revision;
  const isUnchanged = revision === undefined ? 'attribute_not_exists(revision)' : 'revision = :before';
  const condition = {
    ConditionExpression: `${isUnchanged} OR revision = :next`,
    ExpressionAttributeValues: { ...(revision !== undefined && { ':before': revision }), ':next': stored.revision },
  };
  const item = { ...keys.ticket(rules, playerId, queue), ...stored, ttl: ttlAt(now + TICKET_MS) };
  return (await putItem(table, item, condition)) && stored;
}
