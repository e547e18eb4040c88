// Storing a player, and turning away one who is banned or erased. A move reads no profile.
import { timestamp } from '../../engine/event.ts';
import { readIdentity } from '../../store/identities.ts';
import { lists } from '../../store/keys.ts';
import { readListings } from '../../store/listings.ts';
import { readProfile, saveProfile, type Profile } from '../../store/players.ts';
import type { Player } from '../answers.ts';
import { oncePerRequest, type Caller, type Context } from '../context.ts';
import { readPlayerId } from '../ids.ts';
import { erased, Refusal, signedIn } from '../refusals.ts';

/** Stores a guest under a name that they have just chosen, or under the one that they had. Gives the name. */
export async function saveGuest(context: Context, { id, name }: Player, rename: boolean): Promise<string> {
  const profile = await saveProfile(context.table, id, name, { rename, revive: false });
  if (!profile) throw erased();
  if (await hasSignedIn(context, profile)) throw signedIn();
  if (!rename || profile.name === name) return profile.name ?? name;
  throw new Refusal('not-allowed', "This server's operator has stopped you from changing your name.");
}

/** Whether this was a guest, whose tokens and codes are now void. It reads nothing for one who never tried. */
export async function hasSignedIn({ table }: Context, profile: Profile | null): Promise<boolean> {
  return !!profile?.claimed && (await readIdentity(table, profile.claimed)) === profile.id;
}

/** The way to read a caller's profile, since it refuses the token of a guest who has signed in. */
export async function readOwnProfile(context: Context, caller: Caller): Promise<Profile | null> {
  const profile = await readProfile(context.table, caller.id);
  if (caller.guest && (await hasSignedIn(context, profile))) throw signedIn();
  return profile;
}

/**
 * For a player who sits down, and gives their name. Only a provider's token renames. Its player has that id for good,
 * and so may start afresh after an erasure.
 */
export function admitPlayer(context: Context, caller: Caller): Promise<string> {
  return oncePerRequest(context, 'admit', async () => {
    const { id, name, guest, keepsName } = caller;
    const profile = await saveProfile(context.table, id, name, { rename: !guest && !keepsName, revive: !guest });
    if (guest && (await hasSignedIn(context, profile))) throw signedIn();
    if (profile) return nameUnlessBanned(caller, profile);
    throw guest ? erased() : new Refusal('not-allowed', 'Your data is still being deleted. Try again later.');
  });
}

/** Gives their name. One who is silenced may do anything but speak. */
export async function requireGoodStanding(context: Context, caller: Caller, to?: 'speak'): Promise<string> {
  const profile = await readOwnProfile(context, caller);
  if (profile?.erasedAt !== undefined) throw erased();
  const [name, until] = [nameUnlessBanned(caller, profile), profile?.silencedUntil ?? 0];
  if (to !== 'speak' || until <= context.now()) return name;
  throw new Refusal('not-allowed', `This server's operator has silenced you until ${timestamp(until)}.`);
}

function nameUnlessBanned(caller: Caller, profile: Profile | null): string {
  if (profile?.bannedAt === undefined) return nameOf(caller, profile);
  throw new Refusal('not-allowed', "This server's operator has banned you from playing.");
}

/** A guest may have changed their name on another device since this token was made, and an operator anyone's. */
function nameOf(caller: Caller, profile: Profile | null): string {
  return ((caller.guest || caller.keepsName || profile?.isNameLocked) && profile?.name) || caller.name;
}

/**
 * False for a provider's player who is erased, and who may yet start afresh. A guest who is erased is refused. The rows
 * of their lists stay until the erasure's last pass, which finds their games by them.
 */
export async function hasAccount(context: Context, caller: Caller): Promise<boolean> {
  const isErased = (await readOwnProfile(context, caller))?.erasedAt !== undefined;
  if (isErased && caller.guest) throw erased();
  return !isErased;
}

export async function getPlayer(context: Context, { caller }: { caller: Caller }): Promise<{ player: Player }> {
  const profile = await readOwnProfile(context, caller);
  if (caller.guest && profile?.erasedAt !== undefined) throw erased();
  return { player: { id: caller.id, name: nameOf(caller, profile) } };
}

/** An erased player is as unknown as one who never was. */
export async function findPlayer({ table }: Context, typedId: string): Promise<Player> {
  const id = readPlayerId(typedId);
  const name = id && (await readProfile(table, id))?.name;
  if (id && name) return { id, name };
  throw new Refusal('not-found', 'There is no such player. Check the id for a slip.');
}

/** For an operator, who may also name an erased player. One from before profiles were stored is known by their games. */
export async function findProfile({ table }: Context, typed: string): Promise<Profile> {
  const id = readPlayerId(typed);
  const profile = id && (await readProfile(table, id));
  if (profile) return profile;
  if (id && (await readListings(table, [lists.player(id)], 1)).length > 0) return { id };
  throw new Refusal('not-found', `There is no player ${JSON.stringify(typed)} in the table ${table.name}.`);
}
