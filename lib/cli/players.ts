// `parlour ban`, `parlour unban` and `parlour erase`.
import type { Removal } from '../service/backend/types.ts';
import { findProfile } from '../service/players/profiles.ts';
import type { Profile } from '../store/players.ts';
import { counted, describePlayer } from './lines.ts';
import type { Operation, Output } from './operate.ts';

export async function ban({ server, context, id, confirm }: Operation): Promise<Output> {
  const player = await findProfile(context, id);
  await confirm(`Ban ${describePlayer(player)}, and take them out of their unfinished games?`);
  return outputOf(player, 'banned', await server.ban(player.id));
}

export async function unban({ server, context, id, confirm }: Operation): Promise<Output> {
  const player = await findProfile(context, id);
  const isBanned = player.bannedAt !== undefined;
  if (isBanned) await confirm(`Let ${describePlayer(player)} play again?`);
  // Even if the ban is gone, since a run that was cut short may have left them off the leaderboards.
  await server.unban(player.id);
  const text = `${describePlayer(player)} ${isBanned ? 'may play again' : 'is not banned'}.`;
  return { text, json: { id: player.id, outcome: isBanned ? 'unbanned' : 'not-banned' } };
}

export async function erase({ server, context, id, confirm }: Operation): Promise<Output> {
  const player = await findProfile(context, id);
  await confirm(`Erase ${describePlayer(player)} for good, with their ratings, messages and lists?`);
  return outputOf(player, 'erased', await server.erase(player.id));
}

function outputOf(player: Profile, outcome: 'banned' | 'erased', { left, failed }: Removal): Output {
  const games = counted(left.length, 'unfinished game');
  const rest = `\nThese games failed here, and the stage's sweep will try them: ${failed.join(', ')}. Inspect them.`;
  return {
    text: `${describePlayer(player)} is ${outcome}, and was taken out of ${games}.${failed.length > 0 ? rest : ''}`,
    json: { id: player.id, outcome, left, failed },
  };
}
