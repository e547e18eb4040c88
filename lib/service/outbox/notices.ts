// What a listener is told. A notice is written when it is sent, from the game or the report as that is then.
import { timestamp } from '../../engine/event.ts';
import type { Seat } from '../../engine/rules.ts';
import type { Person } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import type { Job } from '../../game/outbox.ts';
import { UnreadableGame } from '../../store/envelope.ts';
import { loadGame } from '../../store/games.ts';
import type { Letter } from '../../store/mailboxes.ts';
import { readProfile } from '../../store/players.ts';
import type { Notice } from '../answers.ts';
import type { Context } from '../context.ts';
import { findReport } from '../moderation/reports.ts';
import { hostOf } from '../play/people.ts';
import { presentSummary } from '../play/present.ts';
import { recordPath } from '../play/queries.ts';
import { isNoShow } from '../players/absences.ts';
import { hasBlocked } from '../players/blocks.ts';

type Released = Extract<Notice, { type: 'seat.released' }>['data'];

/** Null if it invites a player who has been erased, or has blocked the host. */
export async function noticeOfJob(context: Context, game: Game, job: Job): Promise<Notice | null> {
  const { type, version, at } = job;
  const invited = type === 'game.invited' && job.playerId ? await readProfile(context.table, job.playerId) : null;
  if (invited && (invited.erasedAt !== undefined || (await hasBlocked(context, invited.id, hostOf(game))))) return null;
  const data = { game: presentSummary(game, undefined, context.now()) };
  // The time is in it because a game's id can come round again, and a restore takes its version back.
  const id = [game.id, type.replace('game.', ''), version, job.seat ?? [], at.toString(36)].flat().join('_');
  const heading = { id, timestamp: timestamp(at) };
  if (type === 'game.started') return { ...heading, type, data };
  if (type === 'game.finished')
    return { ...heading, type, data: { ...data, recordPath: await recordPath(context, game) } };
  const seat = job.seat as Seat;
  const { playerId = (game.match.setup.seats[seat] as Person).playerId } = job;
  if (type === 'game.declined') return { ...heading, type, data: { ...data, playerId } };
  return { ...heading, type: type as 'game.invited' | 'game.turn', data: { ...data, playerId, seat } };
}

/** Null if it is of a report that is gone. */
export async function noticeOfLetter(context: Context, { id, at, type, data }: Letter): Promise<Notice | null> {
  const heading = { id, timestamp: timestamp(at) };
  if (type === 'seat.released') return { ...heading, type, data: await withNoShow(context, data as Released) };
  if (type !== 'player.reported') return { ...heading, type, data } as Notice;
  const report = await findReport(context, (data as { reportId: string }).reportId);
  return report && { ...heading, type, data: { report } };
}

/** A stake depends on this notice, so it goes out even if its game is gone or no longer replays. */
async function withNoShow(context: Context, data: Released): Promise<Released> {
  if (!data.played || data.rank !== null) return data;
  const stored = await loadGame(context, data.gameId).catch((error: unknown) => {
    if (error instanceof UnreadableGame) return null;
    throw error;
  });
  return stored && isNoShow(stored.game, data.playerId) ? { ...data, noShow: true } : data;
}
