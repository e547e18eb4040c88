import { DAY_MS } from '../engine/clock.ts';
import { keys, type Key } from './keys.ts';
import { getItem, putItem, ttlAt, type Item, type Table } from './table.ts';

/** Longer than any quick match can last, which is 20,000 turns of a minute. */
const TICKET_MS = 30 * DAY_MS;

/** Every quick match of these rules with a lower number is closed. */
export async function readFront(table: Table, rules: string): Promise<number> {
  return (await readPlace(table, keys.queue(rules))) ?? 0;
}

export function raiseFront(table: Table, rules: string, place: number): Promise<void> {
  return raisePlace(table, keys.queue(rules), place);
}

/** The number of the last quick match in which the player tried for a seat. */
export function readTicket(table: Table, rules: string, playerId: string): Promise<number | null> {
  return readPlace(table, keys.ticket(rules, playerId));
}

export function raiseTicket(table: Table, rules: string, playerId: string, place: number, now: number): Promise<void> {
  return raisePlace(table, { ...keys.ticket(rules, playerId), ttl: ttlAt(now + TICKET_MS) }, place);
}

async function readPlace(table: Table, key: Key): Promise<number | null> {
  const item = await getItem(table, key);
  return item ? Number(item.place) : null;
}

/** Never lowers it, so a slow request cannot undo a quicker one. */
async function raisePlace(table: Table, item: Key & Item, place: number): Promise<void> {
  const condition = {
    ConditionExpression: 'attribute_not_exists(pk) OR place <= :place',
    ExpressionAttributeValues: { ':place': place },
  };
  await putItem(table, { ...item, place }, condition);
}
