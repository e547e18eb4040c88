// `parlour reports`, `players`, `silence`, `rename` and `delete-message`.
import type { Report } from '../service/answers.ts';
import type { Standing } from '../service/backend/types.ts';
import { findProfile } from '../service/players/profiles.ts';
import { counted, describeMessage, describePlayer, labelled, quoted } from './lines.ts';
import type { Operation, Output } from './operate.ts';

export async function reports({ server, flags: { close, closed, limit, cursor } }: Operation): Promise<Output> {
  if (close !== undefined) {
    const { id } = await server.closeReport(close);
    return { text: `Report ${id} is closed.`, json: { id, outcome: 'closed' } };
  }
  const json = await server.reports({ closed, limit, cursor });
  const text = json.reports.map(describeReport).join('\n\n') || `No ${closed ? 'closed' : 'open'} reports.`;
  return { text: text + nextPageHint(json.cursor), json };
}

export async function players({ server, id: name, flags: { limit, cursor } }: Operation): Promise<Output> {
  const json = await server.findPlayers(name, { limit, cursor });
  const text = json.players.map(describeStanding).join('\n') || `No name starts with ${quoted(name)}.`;
  return { text: text + nextPageHint(json.cursor), json };
}

export async function silence({ server, context, id, flags: { days = 0 }, confirm }: Operation): Promise<Output> {
  const player = await findProfile(context, id);
  const who = describePlayer(player);
  await confirm(days > 0 ? `Keep ${who} out of chat for ${counted(days, 'day')}?` : `Let ${who} chat again?`);
  const json = await server.silence(player.id, days);
  return {
    text: json.silencedUntil ? `${who} is silenced until ${json.silencedUntil}.` : `${who} may chat again.`,
    json,
  };
}

export async function rename({ server, context, id, second: name, confirm }: Operation): Promise<Output> {
  const player = await findProfile(context, id);
  const who = describePlayer(player);
  await confirm(
    name === undefined ? `Let ${who} choose a name again?` : `Rename ${who} to ${quoted(name)}, and lock that?`,
  );
  const json = await server.rename(player.id, name ?? null);
  return { text: json.nameLocked ? `${who} is now ${quoted(json.name)}.` : `${who} may choose a name again.`, json };
}

export async function deleteMessage({ server, id, second, confirm }: Operation): Promise<Output> {
  const messageId = Number(second);
  const message = (await server.chat(id)).find((each) => each.id === messageId);
  if (message)
    await confirm(`Delete ${quoted(message.text)} by ${describePlayer({ ...message, id: message.playerId })}?`);
  // Even if it is gone, since a run that was cut short may have left it on open pages.
  await server.deleteMessage(id, messageId);
  return { text: `Message ${messageId} is deleted.`, json: { id: messageId, outcome: 'deleted' } };
}

function describeReport(report: Report): string {
  const { id, at, reason, player, seatName, reporter, text, gameId, messages, closedAt } = report;
  return labelled([
    ['Report', `${id}  ${at}  ${reason}`],
    ['Closed', ...(closedAt === null ? [] : [closedAt])],
    ['Player', describePlayer(player)],
    ['Sat as', ...(seatName === null ? [] : [quoted(seatName)])],
    ['By', describePlayer(reporter)],
    ['Says', ...(text === null ? [] : [quoted(text)])],
    ['Game', ...(gameId === null ? [] : [gameId])],
    ['Chat', ...messages.map(describeMessage)],
  ]);
}

function describeStanding({ id, name, banned, silencedUntil, nameLocked }: Standing): string {
  const notes = [banned && 'banned', silencedUntil && `silenced until ${silencedUntil}`, nameLocked && 'name locked'];
  return [id, quoted(name), ...notes].filter(Boolean).join('  ');
}

function nextPageHint(cursor: string | null): string {
  return cursor === null ? '' : `\n\nFor more, add --cursor ${cursor}`;
}
