// Whom a player has played. The courier stores that when people part, and those who still play are read from their
// games. So neither sitting down nor a move pays for it.
import { timestamp } from '../../engine/event.ts';
import type { Seat } from '../../engine/rules.ts';
import { isPerson } from '../../engine/setup.ts';
import { hasStarted, type Game } from '../../game/game.ts';
import type { Job } from '../../game/outbox.ts';
import { readHistory } from '../../store/games.ts';
import { loadListed, readActiveListings } from '../../store/listings.ts';
import { readMeetings, replaceMeetings, type Meeting } from '../../store/opponents.ts';
import { readProfile, readProfiles } from '../../store/players.ts';
import type { Opponent } from '../answers.ts';
import type { Caller, Context } from '../context.ts';
import { retryOnConflict } from '../play/change.ts';
import { hasAccount } from './profiles.ts';

const MAX_OPPONENTS = 50;
/** A few more, to take the places of those who are erased. */
const MAX_KEPT = 60;
const MAX_UNFINISHED = 100;

export async function listOpponents(
  context: Context,
  { caller }: { caller: Caller },
): Promise<{ opponents: Opponent[] }> {
  const { table } = context;
  if (!(await hasAccount(context, caller))) return { opponents: [] };
  const listings = await readActiveListings(table, caller.id, MAX_UNFINISHED);
  const playing = [...(await loadListed(context, listings)).values()].flatMap(({ game }) => {
    const people = peopleIn(game);
    const others = people.includes(caller.id) ? people.filter((id) => id !== caller.id) : [];
    return others.map((id) => meetingWith(id, game, game.match.position.at));
  });
  // Read last, since a game leaves that list only once it has been stored here.
  const meetings = latestOf([...playing, ...(await readMeetings(table, caller.id)).meetings]);
  const profiles = await readProfiles(
    table,
    meetings.map(({ playerId }) => playerId),
  );
  const opponents = meetings.flatMap(({ playerId: id, gameId, rules, at }) => {
    const name = profiles.get(id)?.name;
    return name === undefined ? [] : { player: { id, name }, gameId, rules, at: timestamp(at) };
  });
  return { opponents: opponents.slice(0, MAX_OPPONENTS) };
}

/** For a game that has ended. */
export function noteOpponents(context: Context, game: Game, at: number): Promise<void> {
  return noteParting(context, game, at, peopleIn(game), () => true);
}

/** For a `leave` at an open table, which parts that player from each who sat there then. */
export async function noteLeaver(context: Context, game: Game, { seat, version, at }: Job): Promise<void> {
  const { holders = [] } = (await readHistory(context.table, game, version - 1, 1)).from;
  const people = holders.flatMap((holder) => holder?.playerId ?? []);
  await noteParting(context, game, at, people, (id) => id === holders[seat as Seat]?.playerId);
}

async function noteParting(
  context: Context,
  game: Game,
  at: number,
  people: string[],
  leaves: (playerId: string) => boolean,
): Promise<void> {
  if (people.length < 2) return;
  const { table } = context;
  const profiles = await Promise.all(people.map((id) => readProfile(table, id)));
  const staying = people.filter((_, index) => profiles[index]?.erasedAt === undefined);
  const noting = staying.map(async (owner) => {
    const others = staying.filter((id) => id !== owner && (leaves(owner) || leaves(id)));
    if (others.length === 0) return;
    await retryOnConflict(context, async () => {
      const { meetings, revision } = await readMeetings(table, owner);
      const latest = latestOf([...others.map((id) => meetingWith(id, game, at)), ...meetings]);
      return (await replaceMeetings(table, owner, { meetings: latest, revision })) || null;
    });
  });
  await Promise.all(noting);
}

/** Nobody, until play starts. */
function peopleIn(game: Game): string[] {
  const seats = hasStarted(game) ? game.match.setup.seats : [];
  return seats.filter(isPerson).flatMap(({ playerId, erased }) => (erased ? [] : playerId));
}

function meetingWith(playerId: string, { id, match }: Game, at: number): Meeting {
  return { playerId, gameId: id, rules: match.setup.rules.contract.id, at };
}

/** Each player once, the latest first. */
function latestOf(meetings: Meeting[]): Meeting[] {
  const seen = new Set<string>();
  const latestFirst = meetings.toSorted((a, b) => b.at - a.at);
  return latestFirst.filter(({ playerId }) => !seen.has(playerId) && seen.add(playerId)).slice(0, MAX_KEPT);
}
