// Ratings as people see them: on a player's page, and in the order of a leaderboard.
import { readLeaders } from '../../store/listings.ts';
import { readProfile, readProfiles, type Profile } from '../../store/players.ts';
import { readOwnRatings, readRatings, writeRating, type Rating } from '../../store/ratings.ts';
import type { Leaderboard, PlayerProfile } from '../answers.ts';
import type { Context } from '../context.ts';
import { readCursor, writeCursor } from '../cursors.ts';
import { retryOnConflict } from '../play/change.ts';
import { findPlayer } from '../players/profiles.ts';
import { Refusal } from '../refusals.ts';
import { shownRating } from './model.ts';

const PROVISIONAL_GAMES = 5;

/** Whether it belongs on its leaderboard. */
export function isRanked({ games }: Rating, profile?: Profile | null): boolean {
  return games >= PROVISIONAL_GAMES && profile?.name !== undefined && profile.bannedAt === undefined;
}

export async function getProfile(context: Context, { id }: { id: string }): Promise<PlayerProfile> {
  const player = await findPlayer(context, id);
  const ratings = (await readOwnRatings(context.table, player.id)).map((rating) => {
    const { rules, games } = rating;
    return [rules, { rating: shownRating(rating), games, provisional: games < PROVISIONAL_GAMES }] as const;
  });
  return { player, ratings: Object.fromEntries(ratings) };
}

/** Three calls, however many players there are. The cursor carries the place, so nobody before it is counted. */
export async function getLeaderboard(
  context: Context,
  { id, limit, cursor }: { id: string; limit: number; cursor?: string },
): Promise<Leaderboard> {
  const { table, games } = context;
  const rules = games.ids.find((each) => each === id) ?? games.ids.find((each) => each === id.trim().toLowerCase());
  if (!rules) throw new Refusal('not-found', `There is no such game. The games are ${games.ids.join(', ')}.`);
  const owner = `leaderboard ${rules}`;
  const [passed = 0, below] = (await readCursor(context, owner, cursor))?.split(' ') ?? [];

  // One more than the page holds shows whether this is the last page.
  const leaders = await readLeaders(table, rules, limit + 1, below);
  const ids = leaders.slice(0, limit).map(({ playerId }) => playerId);
  const [ratings, profiles] = await Promise.all([readRatings(table, ids, rules), readProfiles(table, ids)]);
  const players = ids
    // The index lags, so the rows have the last word.
    .flatMap((playerId) => ratings.get(playerId) ?? [])
    .filter((rating) => isRanked(rating, profiles.get(rating.playerId)))
    .map((rating, index) => ({
      place: Number(passed) + index + 1,
      player: { id: rating.playerId, name: profiles.get(rating.playerId)?.name as string },
      rating: shownRating(rating),
      games: rating.games,
    }));
  const next = leaders.length > limit ? `${Number(passed) + players.length} ${leaders[limit - 1]?.rank}` : undefined;
  return { players, cursor: await writeCursor(context, owner, next) };
}

/** Takes a player off the leaderboards or puts them back, as their profile now says. */
export async function relist(context: Context, playerId: string): Promise<void> {
  const { table } = context;
  await retryOnConflict(context, async () => {
    const ratings = await readOwnRatings(table, playerId);
    const profile = await readProfile(table, playerId);
    const written = await Promise.all(ratings.map((rating) => writeRating(table, rating, isRanked(rating, profile))));
    return written.every(Boolean) || null;
  });
}
