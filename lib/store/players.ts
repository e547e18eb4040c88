// A player's profile. It records a ban or an erasure, so whatever could bring the player back reads it.
import { keys, lists, nameRankOf, playerIdOf } from './keys.ts';
import { PLAYER_SHARD } from './shards.ts';
import {
  deleteAllBeside,
  getItem,
  getItems,
  updateItem,
  upsertItem,
  type Item,
  type Table,
  type Update,
} from './table.ts';

export interface Profile {
  readonly id: string;
  /** Absent once erased, and for a player who was banned before they were ever stored. */
  readonly name?: string;
  /** An operator gave the name, and no other takes its place. */
  readonly isNameLocked?: boolean;
  readonly silencedUntil?: number;
  readonly bannedAt?: number;
  readonly erasedAt?: number;
  /** The identity that a guest asked to become. They did if its own row names them. It outlasts an erasure. */
  readonly claimed?: string;
  /** While their games are being cleared: when the sweep next goes through them. */
  readonly nextCheckAt?: number;
  /** How far that has got. Absent at the start of the first pass. */
  readonly clearing?: Clearing;
}

/** A place in a pass through a player's games, which go from the newest to the oldest. */
export interface Clearing {
  readonly isLastPass: boolean;
  /** The rank of the last game that is done. */
  readonly below?: string;
  /** Whether any game has failed in this pass. */
  readonly hasFailed?: boolean;
}

export async function readProfile(table: Table, id: string): Promise<Profile | null> {
  const item = await getItem(table, keys.profile(id));
  return item ? profileOf(item) : null;
}

export async function readProfiles(table: Table, ids: readonly string[]): Promise<Map<string, Profile>> {
  const profiles = (await getItems(table, [...new Set(ids)].map(keys.profile))).map(profileOf);
  return new Map(profiles.map((profile) => [profile.id, profile]));
}

export interface Saving {
  /** Otherwise a name that is stored already stays. */
  readonly rename: boolean;
  /** Whether a player whose erasure is complete starts afresh. */
  readonly revive: boolean;
}

/** Null if the player is erased. A name that is locked stays, and so does a banned player's. */
export async function saveProfile(table: Table, id: string, name: string, how: Saving): Promise<Profile | null> {
  const [keptName, keptRank] = how.rename ? ['lockedName', 'lockedRank'] : ['#name', '#rank'];
  const named = `#name = if_not_exists(${keptName}, :name), #rank = if_not_exists(${keptRank}, :rank), #list = :list`;
  const isThere = `attribute_not_exists(erasedAt)${how.revive ? ' OR attribute_not_exists(lookAt)' : ''}`;
  const saved = await upsertItem(table, keys.profile(id), {
    UpdateExpression: `SET ${named} REMOVE erasedAt`,
    ConditionExpression: how.rename ? `(${isThere}) AND attribute_not_exists(bannedAt)` : isThere,
    ExpressionAttributeNames: NAME_ATTRIBUTES,
    ExpressionAttributeValues: nameValuesOf(name, id),
    ReturnValues: 'ALL_NEW',
  });
  if (saved) return profileOf(saved);
  // Only the banned and the erased pay for a second call.
  return how.rename ? saveProfile(table, id, name, { ...how, rename: false }) : null;
}

/** Stores a name that `saveProfile` then keeps, or with null lets that change it again. Null if the player is erased. */
export function lockName(table: Table, id: string, name: string | null): Promise<Profile | null> {
  if (name === null) return updateUnlessErased(table, id, { UpdateExpression: 'REMOVE lockedName, lockedRank' });
  return updateUnlessErased(table, id, {
    UpdateExpression: 'SET #name = :name, lockedName = :name, #rank = :rank, lockedRank = :rank, #list = :list',
    ExpressionAttributeNames: NAME_ATTRIBUTES,
    ExpressionAttributeValues: nameValuesOf(name, id),
  });
}

/** Null if the player is erased. */
export function saveSilence(table: Table, id: string, until: number | null): Promise<Profile | null> {
  if (until === null) return updateUnlessErased(table, id, { UpdateExpression: 'REMOVE silencedUntil' });
  return updateUnlessErased(table, id, {
    UpdateExpression: 'SET silencedUntil = :until',
    ExpressionAttributeValues: { ':until': until },
  });
}

async function updateUnlessErased(table: Table, id: string, update: Update): Promise<Profile | null> {
  const ConditionExpression = 'attribute_not_exists(erasedAt)';
  const item = await upsertItem(table, keys.profile(id), { ...update, ConditionExpression, ReturnValues: 'ALL_NEW' });
  return item && profileOf(item);
}

/** A name, and the keys that list its profile under it. */
export const NAME_ATTRIBUTES = { '#name': 'name', '#list': 'list', '#rank': 'rank' };

export function nameValuesOf(name: string, id: string): Item {
  return { ':name': name, ':list': lists.names(), ':rank': nameRankOf(name, id) };
}

/** Records the ban or erasure, and makes the player due at `nextCheckAt`, so that the sweep finishes whatever is cut short. */
export async function beginRemoval(
  table: Table,
  id: string,
  field: 'bannedAt' | 'erasedAt',
  now: number,
  nextCheckAt: number,
): Promise<Profile> {
  const erases = field === 'erasedAt';
  const set = `SET ${field} = if_not_exists(${field}, :now), #shard = :shard, lookAt = :nextCheckAt`;
  const updated = await upsertItem(table, keys.profile(id), {
    UpdateExpression: `${set} REMOVE clearing${erases ? ', #name, #list, #rank, lockedName, lockedRank' : ''}`,
    ExpressionAttributeNames: { '#shard': 'shard', ...(erases && NAME_ATTRIBUTES) },
    ExpressionAttributeValues: { ':now': now, ':shard': PLAYER_SHARD, ':nextCheckAt': nextCheckAt },
    ReturnValues: 'ALL_NEW',
  });
  return profileOf(updated as Item);
}

export async function liftBan(table: Table, id: string): Promise<void> {
  await updateItem(table, keys.profile(id), {
    UpdateExpression: 'REMOVE bannedAt',
    ConditionExpression: 'attribute_exists(pk)',
  });
}

/** A later removal has moved `nextCheckAt`, and so stays due. */
export async function finishRemoval(table: Table, { id, nextCheckAt }: Profile): Promise<void> {
  await updateItem(table, keys.profile(id), {
    UpdateExpression: 'REMOVE #shard, lookAt, clearing',
    ConditionExpression: 'lookAt = :nextCheckAt',
    ExpressionAttributeNames: { '#shard': 'shard' },
    ExpressionAttributeValues: { ':nextCheckAt': nextCheckAt },
  });
}

/** Like `finishRemoval`, it leaves a later removal alone, which starts from the top. */
export async function saveClearing(
  table: Table,
  { id, nextCheckAt }: Profile,
  clearing: Clearing,
  nextCheck = nextCheckAt,
): Promise<void> {
  await updateItem(table, keys.profile(id), {
    UpdateExpression: 'SET clearing = :clearing, lookAt = :nextCheck',
    ConditionExpression: 'lookAt = :nextCheckAt',
    ExpressionAttributeValues: { ':nextCheckAt': nextCheckAt, ':clearing': clearing, ':nextCheck': nextCheck },
  });
}

/** Everything in the player's partition but the profile, which has to go on saying that they were erased. */
export async function deleteOwnRows(table: Table, id: string): Promise<void> {
  await deleteAllBeside(table, keys.profile(id));
}

function profileOf(item: Item): Profile {
  const { name, claimed, silencedUntil, bannedAt, erasedAt, clearing } = item as Partial<Profile>;
  const [isNameLocked, nextCheckAt] = ['lockedName' in item, item.lookAt as number | undefined];
  return {
    id: playerIdOf(item),
    name,
    isNameLocked,
    claimed,
    silencedUntil,
    bannedAt,
    erasedAt,
    nextCheckAt,
    clearing,
  };
}
