// Players who have met: games between them, their ratings, and what they might call themselves or say.
import { sdkConnection } from '../../../lib/store/connection.ts';
import { saveProfile } from '../../../lib/store/players.ts';
import { writeRating } from '../../../lib/store/ratings.ts';
import { openTable } from '../../../lib/store/table.ts';
import { player } from './positions.ts';

export const MARKUP = '<img src=x onerror=alert(1)>';
export const UNBROKEN = 'W'.repeat(32);
export const ARABIC = 'ليلى بنت أحمد';

export const at = ({ id }) => `#/game/${id}`;
export const idOf = ({ seat }) => seat.playerId;

/** Ada hosts a game of Pig, and the guest has sat down in it. */
export async function meet(venue, request = {}, name = 'Grace') {
  const [ada, grace] = [await player(venue), await player(venue, name)];
  const { id } = await ada.startGame({ rules: 'pig', ...request });
  return { ada, grace, game: await grace.joinGame(id) };
}

/** Each in turn makes one move, which is what a game needs in order to count. */
export async function holdOnce({ id }, ...players) {
  for (const each of players) await each.move(await each.getGame(id), { move: 'hold' });
}

/** Stores a rating for each `{ id, name, rating, games }`, since earning it would take five games. */
export async function rank({ server }, rules, players) {
  const table = openTable('parlour', sdkConnection(server.dynamodb));
  for (const { id, name, rating, games = 12 } of players) {
    await saveProfile(table, id, name, { rename: true, revive: false });
    const row = { playerId: id, rules, mu: 25 + (rating - 1500) / 60, sigma: 3, games, pending: {}, revision: null };
    await writeRating(table, row, games >= 5);
  }
  table.connection.close();
}

let made = 0;

/** Rated from 2,000 down, ten points apart. */
export function leaders(names) {
  return names.map((name, place) => ({ id: String(++made).padStart(16, 'B'), name, rating: 2000 - 10 * place }));
}
