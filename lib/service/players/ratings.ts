// Counts a finished game in its players' ratings. Any step may be cut short, repeated or raced, and it counts once.
import { rate, rating as newSkill } from 'openskill';
import { standingsOf } from '../../engine/endings.ts';
import type { Game, Skill } from '../../engine/game.ts';
import type { Seat } from '../../engine/rules.ts';
import { isPerson, teamsOf } from '../../engine/setup.ts';
import { loadGame } from '../../store/games.ts';
import { readProfile, type Profile } from '../../store/players.ts';
import { readRating, writeRating, type Rating } from '../../store/ratings.ts';
import type { Context } from '../context.ts';
import { changeGame, untilNoConflict } from '../play/change.ts';
import { isRanked, shownRating } from './leaderboards.ts';

export async function rateGame(context: Context, id: string): Promise<void> {
  const { game } = await changeGame(context, id, async (stored) =>
    stored.skills || stored.ratingChanges ? stored : { ...stored, skills: await readSkills(context, stored) },
  );
  const players = playersOf(game);
  if (!game.ratingChanges) {
    const ratingChanges = await Promise.all(players.map((player, seat) => countFor(context, game, player, seat)));
    await changeGame(context, id, (stored) => (stored.ratingChanges ? stored : { ...stored, ratingChanges }));
  }
  await Promise.all(players.map((player) => forgetChange(context, game, player)));
}

function readSkills({ table }: Context, game: Game): Promise<Skill[]> {
  const read = async (playerId: string): Promise<Skill> => {
    const { mu, sigma } = (await readRating(table, playerId, game.setup.rules.contract.id)) ?? newSkill();
    return { mu, sigma };
  };
  return Promise.all(playersOf(game).map(read));
}

/**
 * Gives the change. It starts from the player's row as it is now, since differences that were all worked out from one
 * starting point would add up to far too much when many of their games end together.
 */
function countFor(context: Context, game: Game, playerId: string, seat: Seat): Promise<number> {
  const { table, games } = context;
  const { id, rules } = game.setup;
  return untilNoConflict(context, async () => {
    const stored = await readRating(table, playerId, rules.contract.id);
    const counted = stored?.pending[id];
    if (counted !== undefined) return counted;
    // After the row: a row that has forgotten this game did so only once the game had its changes.
    const current = await loadGame(table, id, games.findRules);
    if (!current) return 0;
    if (current.game.ratingChanges) return current.game.ratingChanges[seat] ?? 0;
    const profile = await readProfile(table, playerId);
    if (profile?.erasedAt !== undefined) return 0;

    const before = stored ?? {
      ...newSkill(),
      playerId,
      rules: rules.contract.id,
      games: 0,
      pending: {},
      revision: null,
    };
    const after = skillAfter(game, seat, before);
    const change = shownRating(after) - shownRating(before);
    const rating = { ...before, ...after, games: before.games + 1, pending: { ...before.pending, [id]: change } };
    return (await save(context, rating, profile)) ? change : null;
  });
}

async function forgetChange(context: Context, { setup }: Game, playerId: string): Promise<void> {
  const { table } = context;
  await untilNoConflict(context, async () => {
    const rating = await readRating(table, playerId, setup.rules.contract.id);
    const { [setup.id]: change, ...pending } = rating?.pending ?? {};
    if (!rating || change === undefined) return true;
    return (await save(context, { ...rating, pending }, await readProfile(table, playerId))) || null;
  });
}

function save({ table }: Context, rating: Rating, profile: Profile | null): Promise<boolean> {
  return writeRating(table, rating, isRanked(rating, profile));
}

/** A team takes its best member's rank, and a leaver is a team of one. The others are as they were stored in the game. */
function skillAfter(game: Game, seat: Seat, { mu, sigma }: Skill): Skill {
  const skills = (game.skills as Skill[]).with(seat, { mu, sigma });
  const ranks = standingsOf(game)?.ranks as number[];
  const teams = teamsOf(game.setup);
  const seats = [...skills.keys()];
  const sideOf = (each: Seat): string =>
    teams && !game.position.out.includes(each) ? `team ${teams[each]}` : `${each}`;
  const sides = [...new Set(seats.map(sideOf))].map((side) => seats.filter((each) => sideOf(each) === side));
  const rated = rate(
    sides.map((members) => members.map((member) => skills[member] as Skill)),
    { rank: sides.map((members) => Math.min(...members.map((member) => ranks[member] as number))) },
  );
  return rated.flat()[sides.flat().indexOf(seat)] as Skill;
}

/** By seat, since a rated game has no bots. */
function playersOf({ setup }: Game): string[] {
  return setup.seats.filter(isPerson).map(({ playerId }) => playerId);
}
