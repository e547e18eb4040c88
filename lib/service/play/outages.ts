// Nobody loses on time while the server is down. The heartbeat lists the outages, which are found in three ways: a gap
// between two sweeps, each start of a local server, and a function's own failed calls (store/downtime.ts).
import type { Seat } from '../../engine/rules.ts';
import { banksOf, turnClocksOf, type Countdown } from '../../game/clock.ts';
import type { Game } from '../../game/game.ts';
import { forgetDowntime, observedDowntime } from '../../store/downtime.ts';
import { readHeartbeat, replaceHeartbeat, type Heartbeat, type Outage } from '../../store/heartbeat.ts';
import type { Table } from '../../store/table.ts';
import type { Context } from '../context.ts';

/** The sweep beats once a minute, so a gap this long means that it, or the table, was down. */
const GAP_MS = 120_000;
/** Players need a moment to notice that the server is back. The client tries again at least every ten seconds. */
const RETURN_MS = 15_000;
const OUTAGES_KEPT = 8;
const FRESH_MS = 1000;
/** Looking for an outage costs a read, so a change does it only if a bank has lost more than this. */
const BANK_MS = 60_000;

/** The heartbeat as a request last read it. It is kept by connection, so that any request that records downtime drops it. */
const lastRead = new WeakMap<Table['connection'], { table: Table; at: number; heartbeat: Promise<Heartbeat | null> }>();

/** The sweep's sign of life. It keeps any gap since the one before as an outage. */
export async function writeHeartbeat(table: Table, now: number): Promise<void> {
  await beat(table, now, (last) => outagesOf(last, now));
  await recordDowntime(table, now);
}

/** For a local server that starts: however short the time since the last heartbeat, it was down for some of it. */
export function noteRestart(table: Table, now: number): Promise<void> {
  return beat(table, now, (last) => [...(last?.outages ?? []), { from: last?.at ?? 0, until: now }]);
}

/**
 * The outage in which one of the clocks or timers ran out. It costs a read, but only once one has. Every look at a game comes
 * here, so this is also where a function tells the others of the downtime that it has seen.
 */
export async function outageAt(
  { table, report }: Context,
  waits: Countdown[],
  now: number,
): Promise<Outage | undefined> {
  const seen = observedOutages(table, now);
  await recordDowntime(table, now).catch(report);
  const overdue = waits.filter(({ startedAt, deadline }) => now >= deadline && startedAt < deadline);
  if (overdue.length === 0) return undefined;
  return merged([...outagesOf(await recentHeartbeat(table, now), now), ...seen]).findLast((outage) =>
    overdue.some((wait) => endsIn(outage, wait, now)),
  );
}

/**
 * While the sweep is silent, no person loses on time. But a timer or a bot that started two minutes into the silence
 * shows that requests get through, and to start it again and again would stop the game.
 */
function endsIn({ from, until }: Outage, wait: Countdown, now: number): boolean {
  const { startedAt, deadline } = wait;
  if (!('seat' in wait) && until === now && startedAt >= from + GAP_MS) return false;
  return startedAt < until && from < deadline && deadline <= until + RETURN_MS;
}

/** Gives back what the change from `before` to `game` took from banks for time in which the server was down. */
export async function refundOutages({ table }: Context, before: Game, game: Game): Promise<Game> {
  const [had, banks] = [banksOf(before) ?? [], [...(game.banks ?? [])]];
  const lossOf = (seat: Seat): number => (had[seat] ?? 0) - (banks[seat] ?? 0);
  const charged = turnClocksOf(before).filter(({ seat }) => lossOf(seat) > BANK_MS);
  if (charged.length === 0) return game;
  const { at } = game.match.position;
  const outages = merged(outagesOf(await recentHeartbeat(table, at), at));
  for (const { seat, startedAt } of charged) {
    const downMs = outages.reduce((sum, { from, until }) => sum + Math.max(0, until - Math.max(from, startedAt)), 0);
    banks[seat] = (banks[seat] as number) + Math.min(downMs, lossOf(seat));
  }
  return { ...game, banks };
}

/** One item can be read 3,000 times a second, so a sweep that read it for each game could go no faster. */
function recentHeartbeat(table: Table, now: number): Promise<Heartbeat | null> {
  const last = lastRead.get(table.connection);
  if (last?.table === table && now - last.at < FRESH_MS) return last.heartbeat;
  const heartbeat = readHeartbeat(table);
  lastRead.set(table.connection, { table, at: now, heartbeat });
  heartbeat.catch(() => lastRead.delete(table.connection));
  return heartbeat;
}

/** Includes an outage that no sweep has recorded yet, since a player's request can get through before the sweep. */
function outagesOf(heartbeat: Heartbeat | null, now: number): readonly Outage[] {
  if (!heartbeat) return [];
  const { at, outages } = heartbeat;
  return now - at < GAP_MS ? outages : [...outages, { from: at, until: now }];
}

function observedOutages({ connection }: Table, now: number): Outage[] {
  return observedDowntime(connection, now).map(({ from, until }) => ({ from, until: Math.min(until, now) }));
}

/** Many functions come back at once, so one that loses the race leaves its write to its next request. */
async function recordDowntime(table: Table, now: number): Promise<void> {
  const [downtime, seen] = [observedDowntime(table.connection, now), observedOutages(table, now)];
  if (seen.length === 0) return;
  const last = await readHeartbeat(table);
  const { at = now, outages = [] } = last ?? {};
  const isWritten = await replaceHeartbeat(table, last, { at, outages: merged([...outages, ...seen]) });
  lastRead.delete(table.connection);
  if (isWritten) forgetDowntime(table.connection, downtime);
}

async function beat(table: Table, at: number, outages: (last: Heartbeat | null) => readonly Outage[]): Promise<void> {
  const last = await readHeartbeat(table);
  if (!(await replaceHeartbeat(table, last, { at, outages: merged(outages(last)) }))) await beat(table, at, outages);
}

/** Merges outages that overlap. Past the limit the oldest are merged too, as a game may be overdue from them. */
function merged(outages: readonly Outage[]): Outage[] {
  const sorted = outages.toSorted((a, b) => a.from - b.from);
  const apart: Outage[] = [];
  for (const { from, until } of sorted) {
    const last = apart.at(-1);
    if (last && from <= last.until) apart.splice(-1, 1, { from: last.from, until: Math.max(last.until, until) });
    else apart.push({ from, until });
  }
  const from = apart[0]?.from ?? 0;
  return apart.slice(-OUTAGES_KEPT).map((outage, index) => (index === 0 ? { ...outage, from } : outage));
}
