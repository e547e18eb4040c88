// What an operator can do about a player, short of a ban.
import { timestamp } from '../../engine/event.ts';
import { findPerson } from '../../engine/setup.ts';
import { DAY_MS } from '../../game/clock.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { replaceOccupant } from '../../game/lobby.ts';
import { eraseMessages, readLastMessageId } from '../../store/chat.ts';
import { foldName } from '../../store/keys.ts';
import { readActiveListings } from '../../store/listings.ts';
import { prepareSearch, readNamed } from '../../store/names.ts';
import { lockName, readProfile, saveSilence, type Profile } from '../../store/players.ts';
import type { Standing } from '../backend/types.ts';
import type { Context } from '../context.ts';
import { pageOf } from '../cursors.ts';
import { withErasedMessages } from '../live/chat.ts';
import { unlessGameFails } from '../play/change.ts';
import { amendGame, findStored } from '../play/operator.ts';
import { findProfile } from '../players/profiles.ts';
import { Refusal } from '../refusals.ts';

const MAX_RENAMED_SEATS = 100;
/** Kept for the search itself. */
const RESERVE_MS = 1500;

/** In the order of their names. */
export async function findPlayers(
  context: Context,
  { name, ...paging }: { name: string; limit: number; cursor?: string },
): Promise<{ players: Standing[]; cursor: string | null }> {
  const { table } = context;
  const start = foldName(name);
  if (!start) throw new Refusal('invalid-request', 'Give the start of a name.');
  if (!(await prepareSearch(table, context.now(), () => performance.now() < table.giveUpAt - RESERVE_MS)))
    throw new Refusal('unavailable', 'The players of earlier releases are still being listed by name.');
  const { rows, cursor } = await pageOf(context, `names ${start}`, paging, (count, after) =>
    readNamed(table, name, count, after),
  );
  const profiles = await Promise.all(rows.map(({ playerId }) => readProfile(table, playerId)));
  // The index lags, so the profiles have the last word.
  const found = profiles.filter((each) => foldName(each?.name ?? '').startsWith(start));
  return { players: found.map((each) => standingOf(context, each)), cursor };
}

/** From now, in place of any earlier silence. With 0 days they may speak again. */
export async function silencePlayer(context: Context, { id, days }: { id: string; days: number }): Promise<Standing> {
  const until = days > 0 ? context.now() + Math.round(days * DAY_MS) : null;
  return standingOf(context, await saveSilence(context.table, (await findProfile(context, id)).id, until));
}

/** The name holds until it is unlocked with null. Their seats in unfinished games get it too. */
export async function renamePlayer(context: Context, typedId: string, name: string | null): Promise<Standing> {
  const { table } = context;
  const { id } = await findProfile(context, typedId);
  const standing = standingOf(context, await lockName(table, id, name));
  if (name === null) return standing;
  const listings = await readActiveListings(table, id, MAX_RENAMED_SEATS);
  const renaming = listings.map(({ gameId }) => amendGame(context, gameId, (game) => withName(game, id, name)));
  await Promise.all(renaming.map((each) => unlessGameFails(context, each)));
  return standing;
}

function withName(game: Game, playerId: string, name: string): Game {
  const { setup } = game.match;
  const person = findPerson(setup, playerId);
  if (!person || person.erased || person.name === name || gameStatus(game) === 'finished') return game;
  return replaceOccupant(game, setup.seats.indexOf(person), { ...person, name });
}

/** One that is gone already is no failure. */
export async function deleteMessage(context: Context, gameId: string, messageId: number): Promise<void> {
  const { table } = context;
  const { id } = (await findStored(context, gameId)).game;
  if (messageId > (await readLastMessageId(table, id)))
    throw new Refusal('not-found', `Game ${id} has no message ${messageId}.`);
  const erasedMessages = await eraseMessages(table, id, (message) => message.id === messageId);
  await amendGame(context, id, (game) => withErasedMessages(game, erasedMessages));
}

function standingOf({ now }: Context, profile: Profile | null): Standing {
  if (!profile) throw new Refusal('not-found', 'That player has been erased.');
  const { id, name = '', bannedAt, silencedUntil = 0, isNameLocked = false } = profile;
  return {
    id,
    name,
    banned: bannedAt !== undefined,
    silencedUntil: silencedUntil > now() ? timestamp(silencedUntil) : null,
    nameLocked: isNameLocked,
  };
}
