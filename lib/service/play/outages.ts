import type { Clock } from '../../engine/clock.ts';
import { readHeartbeat, replaceHeartbeat, type Heartbeat, type Outage } from '../../store/sweep.ts';
import type { Table } from '../../store/table.ts';
import type { Context } from '../context.ts';

/** The sweep beats once a minute, so a gap this long means that it, or the table, was down. */
const GAP_MS = 120_000;
/** Players need a moment to notice that the server is back. The client tries again at least every ten seconds. */
const RETURN_MS = 15_000;
/** An outage matters only until the sweep has been round the games that it left overdue. */
const OUTAGES_KEPT = 8;

/** The sweep's sign of life. It keeps any gap since the one before as an outage. */
export function writeHeartbeat(table: Table, now: number): Promise<void> {
  return record(table, now, (heartbeat) => outagesOf(heartbeat, now));
}

/** For a local server that starts: however short the time since the last heartbeat, it was down for some of it. */
export function noteRestart(table: Table, now: number): Promise<void> {
  return record(table, now, (heartbeat) => withOutage(heartbeat?.outages ?? [], heartbeat?.at ?? 0, now));
}

/** The outage in which one of the clocks ran out. It costs a read, but only once one has. */
export async function outageAt({ table }: Context, clocks: Clock[], now: number): Promise<Outage | undefined> {
  const overdue = clocks.filter(({ deadline }) => now >= deadline);
  if (overdue.length === 0) return undefined;
  return outagesOf(await readHeartbeat(table), now).findLast(({ from, until }) =>
    overdue.some(({ startedAt, deadline }) => startedAt < until && from < deadline && deadline <= until + RETURN_MS),
  );
}

/** With the one that is going on, since a player's request can be the first thing to get through after it. */
function outagesOf(heartbeat: Heartbeat | null, now: number): readonly Outage[] {
  if (!heartbeat) return [];
  const { at, outages } = heartbeat;
  return now - at < GAP_MS ? outages : withOutage(outages, at, now);
}

/** One that follows another with no beat between is the same outage, so a server that keeps crashing forgets none. */
function withOutage(outages: readonly Outage[], from: number, until: number): readonly Outage[] {
  const last = outages.at(-1);
  return last?.until === from ? outages.with(-1, { ...last, until }) : [...outages, { from, until }];
}

async function record(table: Table, at: number, outages: (last: Heartbeat | null) => readonly Outage[]): Promise<void> {
  const last = await readHeartbeat(table);
  const written = await replaceHeartbeat(table, last, { at, outages: outages(last).slice(-OUTAGES_KEPT) });
  // Two local servers can share a table.
  if (!written) await record(table, at, outages);
}
