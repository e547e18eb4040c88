// The one item that says when the stage was last up, and lists its recent outages.
import { keys } from './keys.ts';
import { getItem, putRevised, type Table } from './table.ts';

export interface Outage {
  readonly from: number;
  readonly until: number;
}

export interface Heartbeat {
  readonly revision: number;
  /** When the stage was last known to be up. */
  readonly at: number;
  /** Oldest first. */
  readonly outages: readonly Outage[];
}

/** Null until the first sweep. */
export async function readHeartbeat(table: Table): Promise<Heartbeat | null> {
  return ((await getItem(table, keys.heartbeat())) as Heartbeat | undefined) ?? null;
}

/** False if it has changed since `before` was read. */
export async function replaceHeartbeat(
  table: Table,
  before: Heartbeat | null,
  next: Omit<Heartbeat, 'revision'>,
): Promise<boolean> {
  return (await putRevised(table, keys.heartbeat(), next, before?.revision ?? null)) !== null;
}
