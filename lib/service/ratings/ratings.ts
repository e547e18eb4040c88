// Counts a finished game in its players' ratings. Any step may be cut short, repeated or raced, and it counts once.
//
// 1. Copy each player's present skill into the game. An erasure does that for its player before it deletes their
//    rating.
// 2. Read each player's rating and then the game. If either holds this game's change already, skip that player.
// 3. Otherwise write the new rating with the game's id and the change, on condition that the row is unchanged.
// 4. Copy all the changes into the game, and then remove them from the rows.
//
// A rated game has no bots, so a player's place in `playerIdsOf` is their seat.
import { awaitingOf } from '../../engine/decisions.ts';
import { standingsOf } from '../../engine/endings.ts';
import { seatsIn } from '../../engine/position.ts';
import type { Seat } from '../../engine/rules.ts';
import { teamsOf, type Person } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { isQuickMatch } from '../../game/lobby.ts';
import { mayCount, type Skill } from '../../game/rating.ts';
import { loadGame, readHistory } from '../../store/games.ts';
import { readProfile } from '../../store/players.ts';
import { readRating, writeRating, type Counted } from '../../store/ratings.ts';
import type { Context } from '../context.ts';
import { changeGame, retryOnConflict } from '../play/change.ts';
import { playerIdsOf } from '../play/people.ts';
import { isRanked } from './leaderboards.ts';
import { NEWCOMER, shownRating, skillAfter, type Entrant } from './model.ts';

const LEFT_OUT: Counted = [0];

export async function rateGame(context: Context, id: string): Promise<void> {
  const { game } = await changeGame(context, { id }, (stored) => withSkills(context, stored, playerIdsOf(stored)));
  const players = playerIdsOf(game);
  if (!game.rating?.changes) {
    const entrants = await entrantsOf(context, game);
    if (entrants.size === 0) return;
    const counted = await Promise.all(
      players.map((_, seat) => (entrants.has(seat) ? countFor(context, game, entrants, seat) : LEFT_OUT)),
    );
    const rating = { changes: counted.map(([change]) => change), after: counted.map(([, after = null]) => after) };
    await changeGame(context, { id }, (stored) =>
      stored.rating?.changes ? stored : withoutErasedRatings({ ...stored, rating }),
    );
  }
  await Promise.all(players.map((player) => forgetChange(context, game, player)));
}

export function withoutErasedRatings(game: Game): Game {
  const { rating, match } = game;
  if (!rating?.after) return game;
  const after = rating.after.map((each, seat) => ((match.setup.seats[seat] as Person).erased ? null : each));
  return { ...game, rating: { ...rating, after } };
}

/** Copies those players' present skills into a game that has yet to count, unless it has them. */
export async function withSkills({ table }: Context, game: Game, playerIds: readonly string[]): Promise<Game> {
  const players = playerIdsOf(game);
  const isMissing = (playerId: string, seat: Seat): boolean =>
    playerIds.includes(playerId) && !game.rating?.skills?.[seat];
  if (!game.rating || !mayCount(game.match) || game.rating.changes || !players.some(isMissing)) return game;
  const skills = players.map(async (playerId, seat) => {
    if (!isMissing(playerId, seat)) return game.rating?.skills?.[seat] ?? null;
    const { mu, sigma } = (await readRating(table, playerId, game.match.setup.rules.contract.id)) ?? NEWCOMER;
    return { mu, sigma };
  });
  return { ...game, rating: { skills: await Promise.all(skills) } };
}

/** By seat, without those who never came. Empty if the game decided nothing among the others. */
async function entrantsOf(context: Context, game: Game): Promise<Map<Seat, Entrant>> {
  const { setup, position } = game.match;
  const [ranks, teams, absent] = [standingsOf(game.match)?.ranks, teamsOf(setup), await absenteesOf(context, game)];
  const entrants = (game.rating?.skills as Skill[]).flatMap((skill, seat): [Seat, Entrant][] => {
    const hasLeft = position.out.includes(seat);
    const isPaired = isQuickMatch(game) && !game.lobby.walkIns.includes(seat);
    // All that an abandoned game says is that those who left did worse than those who stayed.
    const rank = ranks?.[seat] ?? (hasLeft ? 2 : 1);
    return absent.includes(seat) ? [] : [[seat, { skill, side: teams?.[seat] ?? seat, rank, hasLeft, isPaired }]];
  });
  return new Map(ranks || new Set(entrants.map(([, { rank }]) => rank)).size > 1 ? entrants : []);
}

/**
 * Those who ran out of time, or were given up on, before their first move. The position cannot tell, since a stand-in may
 * have moved since. A game that an operator has ended is nobody's.
 */
async function absenteesOf({ table }: Context, game: Game): Promise<Seat[]> {
  const { setup, position } = game.match;
  // An absence abandons a game for two.
  if (setup.seats.length === 2 || position.out.length === 0) return [];
  const { from, steps } = await readHistory(table, game, 0);
  return steps.flatMap(({ entry }, index) => {
    const before = steps[index - 1]?.position ?? from;
    if (entry.type !== 'timeout' && entry.type !== 'abandon') return [];
    if (entry.seat === null) return [...setup.seats.keys()];
    const missed = entry.type === 'timeout' ? seatsIn(entry) : awaitingOf({ setup, position: before });
    return missed.filter((seat) => !before.moved.includes(seat));
  });
}

/**
 * It starts from the player's row as it is now, since differences that were all worked out from one
 * starting point would add up to far too much when many of their games end together.
 */
function countFor(context: Context, game: Game, entrants: Map<Seat, Entrant>, seat: Seat): Promise<Counted> {
  const { table } = context;
  const playerId = playerIdsOf(game)[seat] as string;
  const [id, rules] = [game.id, game.match.setup.rules.contract.id];
  return retryOnConflict(context, async () => {
    const stored = await readRating(table, playerId, rules);
    const counted = stored?.pending[id];
    if (counted !== undefined) return counted;
    // Read after the rating, because a rating drops a game from `pending` only once the game holds the changes.
    const current = await loadGame(context, id);
    if (!current || current.game.rating?.changes) return LEFT_OUT;
    const profile = await readProfile(table, playerId);
    if (profile?.erasedAt !== undefined) return LEFT_OUT;

    const before = stored ?? { ...NEWCOMER, playerId, rules, games: 0, pending: {}, revision: null };
    const player = { ...(entrants.get(seat) as Entrant), skill: before };
    const tiesCount = game.match.position.result?.reason !== 'abandoned';
    const after = skillAfter(player, [...new Map(entrants).set(seat, player).values()], { tiesCount });
    const change: Counted = [shownRating(after) - shownRating(before), shownRating(after)];
    const rating = { ...before, ...after, games: before.games + 1, pending: { ...before.pending, [id]: change } };
    return (await writeRating(table, rating, isRanked(rating, profile))) ? change : null;
  });
}

async function forgetChange(context: Context, { match: { setup } }: Game, playerId: string): Promise<void> {
  const { table } = context;
  await retryOnConflict(context, async () => {
    const rating = await readRating(table, playerId, setup.rules.contract.id);
    const { [setup.id]: change, ...pending } = rating?.pending ?? {};
    if (!rating || change === undefined) return true;
    const profile = await readProfile(table, playerId);
    return (await writeRating(table, { ...rating, pending }, isRanked(rating, profile))) || null;
  });
}
