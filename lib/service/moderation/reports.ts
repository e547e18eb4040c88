// A player reports another, and an operator reads that and closes it.
import { timestamp } from '../../engine/event.ts';
import { findPerson } from '../../engine/setup.ts';
import * as store from '../../store/reports.ts';
import type { Report, ReportReason, SentReport } from '../answers.ts';
import type { Caller, Context } from '../context.ts';
import { pageOf } from '../cursors.ts';
import { deriveGameId, newGameId, readGameId } from '../ids.ts';
import { postReport } from '../outbox/mailboxes.ts';
import { findGame, retryOnConflict } from '../play/change.ts';
import { keyReused } from '../play/requestKeys.ts';
import { findPlayer, requireGoodStanding } from '../players/profiles.ts';
import { spend } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';
import { gatherEvidence, requireHasSat } from './evidence.ts';

interface ReportRequest {
  /** Of the player who is reported. */
  readonly id: string;
  readonly caller: Caller;
  readonly key?: string;
  readonly reason: ReportReason;
  readonly gameId?: string;
  readonly text?: string;
}

/** With a `key`, sending it again gives the same report, and is not counted. */
export async function reportPlayer(context: Context, request: ReportRequest): Promise<{ report: SentReport }> {
  const { table } = context;
  const { caller, key, reason, text = null } = request;
  const [name, player] = await Promise.all([requireGoodStanding(context, caller), findPlayer(context, request.id)]);
  if (player.id === caller.id) throw new Refusal('invalid-request', 'You cannot report yourself.');
  const id = key === undefined ? newGameId() : await deriveGameId(context, 'report', caller.id, key);
  const gameId = request.gameId === undefined ? null : (readGameId(request.gameId) ?? request.gameId);

  const report = await retryOnConflict(context, async () => {
    const { report: earlier, revision } = await store.readReport(table, id, context.now());
    if (earlier) return earlier;
    const game = gameId === null ? null : (await findGame(context, { id: gameId, caller })).game;
    if (game) await requireHasSat(context, game, caller.id);
    await spend(context, 'reports', caller.id);
    const messages = game ? await gatherEvidence(context, game, caller.id, player.id) : [];
    const reporter = { id: caller.id, name };
    // A seat keeps its name, so a player can show one at the table and have another by the time of the report.
    const satAs = game && findPerson(game.match.setup, player.id)?.name;
    const seatName = satAs && satAs !== player.name ? satAs : null;
    const made = { id, at: context.now(), reporter, player, seatName, reason, text, gameId, messages, closedAt: null };
    await store.listReportUnderPlayers(table, made);
    return (await store.writeReport(table, made, revision)) ? made : null;
  });
  if (report.player.id !== player.id || report.reason !== reason || report.text !== text || report.gameId !== gameId)
    throw keyReused();
  await postReport(context, report);
  return { report: { id, at: timestamp(report.at) } };
}

/** The newest first. */
export async function listReports(
  context: Context,
  { closed, ...paging }: { closed: boolean; limit: number; cursor?: string },
): Promise<{ reports: Report[]; cursor: string | null }> {
  const { rows, cursor } = await pageOf(context, `reports ${closed}`, paging, (count, below) =>
    store.readReportIds(context.table, { closed, count, below }, context.now()),
  );
  // One call each, since a few long ones would fill a batch.
  const found = await Promise.all(rows.map(({ id }) => findReport(context, id)));
  // The index lags, so the items have the last word.
  return {
    reports: found.flatMap((report) => (report && (report.closedAt !== null) === closed ? report : [])),
    cursor,
  };
}

/** One that is closed already is left as it is. */
export function closeReport(context: Context, typed: string): Promise<Report> {
  const { table } = context;
  return retryOnConflict(context, async () => {
    const { report, revision } = await store.readReport(table, readGameId(typed) ?? '', context.now());
    if (!report)
      throw new Refusal('not-found', `There is no report ${JSON.stringify(typed)} in the table ${table.name}.`);
    const closed = { ...report, closedAt: report.closedAt ?? context.now() };
    return (await store.writeReport(table, closed, revision)) ? presentReport(closed) : null;
  });
}

export async function findReport({ table, now }: Context, id: string): Promise<Report | null> {
  const { report } = await store.readReport(table, id, now());
  return report && presentReport(report);
}

function presentReport({ at, reason, messages, closedAt, ...rest }: store.StoredReport): Report {
  return {
    ...rest,
    at: timestamp(at),
    reason: reason as ReportReason,
    messages: messages.map((message) => ({ ...message, at: timestamp(message.at) })),
    closedAt: closedAt === null ? null : timestamp(closedAt),
  };
}
