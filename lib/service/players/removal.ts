// Bans and erasures. The profile is written first, so that nothing new comes, and then the player's games are cleared.
import { outOf } from '../../engine/decisions.ts';
import { isPerson, seatOf, type Occupant } from '../../engine/setup.ts';
import { DAY_MS } from '../../game/clock.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { replaceOccupant, resign, withoutVacated } from '../../game/lobby.ts';
import { eraseMessages } from '../../store/chat.ts';
import { eraseHolder } from '../../store/holders.ts';
import { lists } from '../../store/keys.ts';
import { readListings, unlistPlayer } from '../../store/listings.ts';
import {
  beginRemoval,
  deleteOwnRows,
  finishRemoval,
  liftBan,
  readProfile,
  saveClearing,
  type Clearing,
  type Profile,
} from '../../store/players.ts';
import { eraseFromReports } from '../../store/reports.ts';
import type { Removal } from '../backend/types.ts';
import type { Caller, Context } from '../context.ts';
import { withErasedMessages } from '../live/chat.ts';
import { leaveWaitingRoom } from '../lobby/waitingRoom.ts';
import { postRemoval } from '../outbox/mailboxes.ts';
import { changeGame, unlessGameFails } from '../play/change.ts';
import { DELETED_NAME } from '../play/people.ts';
import { relist } from '../ratings/leaderboards.ts';
import { withoutErasedRatings, withSkills } from '../ratings/ratings.ts';
import { Refusal } from '../refusals.ts';
import { readOwnProfile } from './profiles.ts';

/** Longer than any function runs, so a request that began just before the ban or erasure has ended by then. */
const SECOND_PASS_MS = 90_000;
const GAMES_AT_ONCE = 10;
/** What a request spends on an erasure before it leaves the rest to the sweep. */
const REQUEST_MS = 3000;

const FIRST_PASS: Clearing = { isLastPass: false };
const LAST_PASS: Clearing = { isLastPass: true };

export function banPlayer(context: Context, playerId: string): Promise<Removal> {
  return remove(context, playerId, 'bannedAt', () => true);
}

export async function unbanPlayer(context: Context, playerId: string): Promise<void> {
  await liftBan(context.table, playerId);
  await relist(context, playerId);
}

export function erasePlayer(context: Context, playerId: string, hasTime = (): boolean => true): Promise<Removal> {
  return remove(context, playerId, 'erasedAt', hasTime);
}

export async function eraseCaller(context: Context, { caller }: { caller: Caller }): Promise<void> {
  // A repeat costs one read. The sweep finishes whatever the first request did not.
  if ((await readOwnProfile(context, caller))?.erasedAt !== undefined) return;
  const stopAt = performance.now() + REQUEST_MS;
  await erasePlayer(context, caller.id, () => performance.now() < stopAt);
}

/** The sweep's turn at one player, which clears their next few games. True if there is more to do at once. */
export async function continueRemoval(context: Context, playerId: string): Promise<boolean> {
  const { table } = context;
  const profile = await readProfile(table, playerId);
  if (profile?.nextCheckAt === undefined || profile.nextCheckAt > context.now()) return false;
  const wasLifted = profile.bannedAt === undefined && profile.erasedAt === undefined;
  const place = wasLifted ? LAST_PASS : await clearSome(context, profile, profile.clearing ?? FIRST_PASS);
  if (place.below !== undefined || !place.isLastPass) {
    // Being due from now puts the player behind those who have had no turn yet.
    await saveClearing(table, profile, onwardFrom(place), context.now());
    return true;
  }
  // A game that fails may be mended, and would then come back with the player in it.
  if (place.hasFailed) await saveClearing(table, profile, LAST_PASS, context.now() + DAY_MS);
  else await finishRemoval(table, profile);
  return false;
}

/** Writes the profile, and makes as much of the first pass as there is time for. */
async function remove(
  context: Context,
  id: string,
  field: 'bannedAt' | 'erasedAt',
  hasTime: () => boolean,
): Promise<Removal> {
  const now = context.now();
  const profile = await beginRemoval(context.table, id, field, now, now + SECOND_PASS_MS);
  const removal: Removal = { left: [], failed: [] };
  let place = FIRST_PASS;
  do {
    place = onwardFrom(await clearSome(context, profile, place, removal));
    await saveClearing(context.table, profile, place);
  } while (!place.isLastPass && hasTime());
  return removal;
}

function onwardFrom(place: Clearing): Clearing {
  return place.below === undefined ? LAST_PASS : place;
}

/** Clears the next few games, and adds them to `removal`. The place that it gives has no `below` if the pass is over. */
async function clearSome(
  context: Context,
  profile: Profile,
  { isLastPass, below, hasFailed: hadFailed = false }: Clearing,
  removal: Removal = { left: [], failed: [] },
): Promise<Clearing> {
  const { table } = context;
  const { id } = profile;
  const isErased = profile.erasedAt !== undefined;
  if (below === undefined && !isLastPass) await postRemoval(context, profile);
  if (below === undefined) await relist(context, id);
  if (below === undefined && isErased) await eraseFromReports(table, id, context.now());

  const listings = await readListings(table, [lists.player(id), lists.declined(id)], GAMES_AT_ONCE, below);
  const clearing = listings.map(async ({ gameId }) => {
    const erasedMessages = isErased ? await eraseMessages(table, gameId, ({ playerId }) => playerId === id) : null;
    const outcome = await unlessGameFails(context, takeOut(context, gameId, id, erasedMessages));
    if (outcome !== 'untouched') removal[outcome].push(gameId);
    // This row is the only way to find the game again, so it stays if the game failed.
    if (isErased && isLastPass && outcome !== 'failed') await unlistPlayer(table, gameId, id);
  });
  await Promise.all(clearing);
  const hasFailed = hadFailed || removal.failed.length > 0;
  if (listings.length === GAMES_AT_ONCE) return { isLastPass, below: listings.at(-1)?.rank, hasFailed };

  // Only after a whole pass, so that each game is cleared while the player's ratings can still be read.
  if (isErased) {
    // Reports are found by some of those rows.
    await eraseFromReports(table, id, context.now());
    await deleteOwnRows(table, id);
  }
  return { isLastPass, hasFailed };
}

/** `erasedMessages` is null for a ban. */
async function takeOut(
  context: Context,
  id: string,
  playerId: string,
  erasedMessages: number | null,
): Promise<'left' | 'untouched'> {
  let hasLeft = false;
  try {
    const { game: changed } = await changeGame(context, { id }, (stored, now) => {
      const game = withoutPlayer(stored, playerId, now);
      hasLeft ||= game !== stored;
      if (erasedMessages === null) return game;
      const told = withErasedMessages(game, erasedMessages);
      return withSkills(context, withNameErased(withoutVacated(told, playerId), playerId), [playerId]);
    });
    // After the game's own item, from which later pages are made.
    if (erasedMessages !== null && changed.match.position.holders)
      await eraseHolder(context.table, id, playerId, eraserOf(playerId));
  } catch (error) {
    // A row can outlive its game, or be written for one that never came to be.
    if (!(error instanceof Refusal && error.code === 'not-found')) throw error;
  }
  return hasLeft ? 'left' : 'untouched';
}

/** As if they had left or resigned themselves, so a stored game needs no new kind of event. */
export function withoutPlayer(game: Game, playerId: string, now: number): Game {
  const seat = seatOf(game.match.setup, playerId);
  if (seat === null || gameStatus(game) === 'finished' || outOf(game.match).includes(seat)) return game;
  return gameStatus(game) === 'waiting' ? leaveWaitingRoom(game, seat, now) : resign(game, seat, now, 'removed');
}

/** Erases that player, and gives anyone else back as they are. The nonce stays, since the dice came from it. */
function eraserOf(playerId: string): (occupant: Occupant) => Occupant {
  return (occupant) =>
    isPerson(occupant) && occupant.playerId === playerId && !occupant.erased
      ? { ...occupant, name: DELETED_NAME, erased: true }
      : occupant;
}

/** In their seat, and in their `join` events at an open table. */
function withNameErased(from: Game, playerId: string): Game {
  const erase = eraserOf(playerId);
  const steps = from.history.steps.map((step) => {
    const { entry } = step;
    if (entry.type !== 'join' || !entry.occupant || erase(entry.occupant) === entry.occupant) return step;
    return { ...step, entry: { ...entry, occupant: erase(entry.occupant) } };
  });
  const isSame = steps.every((step, index) => step === from.history.steps[index]);
  const game = isSame ? from : { ...from, history: { ...from.history, steps } };
  const seat = seatOf(game.match.setup, playerId);
  const person = seat === null ? null : game.match.setup.seats[seat];
  if (seat === null || !person || erase(person) === person) return game;
  return withoutErasedRatings(replaceOccupant(game, seat, erase(person)));
}
