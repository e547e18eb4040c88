// A report has a partition of its own, and a row in that of each player who is named in it, by which an erasure finds it.
import { DAY_MS } from '../game/clock.ts';
import { keys, lists, rankOf, type Key } from './keys.ts';
import { readList } from './listings.ts';
import { deleteItems, getItem, putItem, putRevised, queryPages, ttlAt, type Table } from './table.ts';

const KEPT_MS = 90 * DAY_MS;
const ERASED_AT_ONCE = 25;

type Named = { readonly id: string; readonly name: string };

export interface Evidence {
  readonly id: number;
  readonly at: number;
  readonly playerId: string;
  readonly name: string;
  readonly text: string;
}

export interface StoredReport {
  readonly id: string;
  readonly at: number;
  readonly reporter: Named;
  readonly player: Named;
  readonly seatName: string | null;
  readonly reason: string;
  readonly text: string | null;
  readonly gameId: string | null;
  readonly messages: readonly Evidence[];
  readonly closedAt: number | null;
}

interface Found {
  /** Null once it has expired too, since DynamoDB may take days to delete it. */
  readonly report: StoredReport | null;
  readonly revision: number | null;
}

export async function readReport(table: Table, id: string, now: number): Promise<Found> {
  const item = await getItem(table, keys.report(id));
  if (!item) return { report: null, revision: null };
  const report = item.report as StoredReport;
  return { report: now < report.at + KEPT_MS ? report : null, revision: Number(item.revision) };
}

/** Comes before the first `writeReport`, so that a crash leaves no report which an erasure cannot find. */
export async function listReportUnderPlayers(table: Table, report: StoredReport): Promise<void> {
  const parties = [report.reporter.id, report.player.id];
  const named = new Set([...parties, ...report.messages.map(({ playerId }) => playerId)]);
  const row = { reportId: report.id, ttl: ttlAt(report.at + KEPT_MS) };
  await Promise.all(
    [...named].map((id) => putItem(table, { ...keys.mention(id, report.id), ...row, isParty: parties.includes(id) })),
  );
}

/** False if the item has left that revision. */
export async function writeReport(table: Table, report: StoredReport, revision: number | null): Promise<boolean> {
  const { id, at, closedAt } = report;
  const fields = { report, list: lists.reports(closedAt !== null), rank: rankOf(at, id), ttl: ttlAt(at + KEPT_MS) };
  return (await putRevised(table, keys.report(id), fields, revision)) !== null;
}

/** The newest `count` below a rank. */
export async function readReportIds(
  table: Table,
  { closed, count, below }: { closed: boolean; count: number; below?: string },
  now: number,
): Promise<{ id: string; rank: string }[]> {
  const ranks = (await readList(table, lists.reports(closed), count, below)).map(({ rank }) => String(rank));
  const current = ranks.filter((rank) => rank >= rankOf(now - KEPT_MS + 1, ''));
  return current.map((rank) => ({ id: rank.split('#')[1] as string, rank }));
}

/** Deletes the reports by and of a player, and takes their messages out of other people's. */
export async function eraseFromReports(table: Table, playerId: string, now: number): Promise<void> {
  const { pk, sk } = keys.mention(playerId, '');
  const pages = queryPages(table, {
    KeyConditionExpression: 'pk = :pk AND begins_with(sk, :sk)',
    ExpressionAttributeValues: { ':pk': pk, ':sk': sk },
    ConsistentRead: true,
    Limit: ERASED_AT_ONCE,
  });
  for await (const page of pages) {
    const rows = page as (Key & { reportId: string; isParty: boolean })[];
    const erasing = rows.map(({ reportId, isParty }) => (isParty ? [] : eraseEvidence(table, reportId, playerId, now)));
    await Promise.all(erasing);
    await deleteItems(
      table,
      rows.flatMap(({ reportId, isParty }) => (isParty ? keys.report(reportId) : [])),
    );
    await deleteItems(table, rows);
  }
}

async function eraseEvidence(table: Table, id: string, playerId: string, now: number): Promise<void> {
  const { report, revision } = await readReport(table, id, now);
  if (!report) return revision === null ? undefined : deleteItems(table, [keys.report(id)]);
  const messages = report.messages.filter((message) => message.playerId !== playerId);
  if (!(await writeReport(table, { ...report, messages }, revision))) await eraseEvidence(table, id, playerId, now);
}
