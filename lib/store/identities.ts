// Which player each of the provider's identities is. A row is written once, and is never changed or deleted.
import { keys, lists } from './keys.ts';
import { readListings } from './listings.ts';
import { getItem, insertItem, queryItems, upsertItem, type Table } from './table.ts';

export const MAX_IDENTITIES_KEPT = 10_000;

const remembered = new WeakMap<Table['connection'], Map<string, string>>();

/** Null until the identity is first used or claimed. */
export async function readIdentity(table: Table, identity: string): Promise<string | null> {
  const known = remembered.get(table.connection)?.get(identity);
  if (known) return known;
  const item = await getItem(table, keys.identity(identity));
  return item ? remember(table, identity, String(item.playerId)) : null;
}

/** Makes the identity that player, unless it is one already. Gives the player that it is. */
export async function fixIdentity(table: Table, identity: string, playerId: string): Promise<string> {
  const known = await readIdentity(table, identity);
  if (known) return known;
  const isFirst = await insertItem(table, { ...keys.identity(identity), playerId });
  return isFirst ? remember(table, identity, playerId) : fixIdentity(table, identity, playerId);
}

/** An identity that was used before these rows were kept is known by what it left: a profile, a value or a game. */
export async function hasPast(table: Table, identity: string): Promise<boolean> {
  const ownRows = {
    KeyConditionExpression: 'pk = :pk',
    ExpressionAttributeValues: { ':pk': keys.profile(identity).pk },
    ConsistentRead: true,
    Limit: 1,
  };
  const found = await Promise.all([queryItems(table, ownRows, 1), readListings(table, [lists.player(identity)], 1)]);
  return found.flat().length > 0;
}

/** Notes the one identity that a guest may become, in place of `before`. False if they are erased, or note another. */
export async function noteClaim(table: Table, id: string, identity: string, before = identity): Promise<boolean> {
  const noted = await upsertItem(table, keys.profile(id), {
    UpdateExpression: 'SET claimed = :identity',
    ConditionExpression: 'attribute_not_exists(erasedAt) AND (attribute_not_exists(claimed) OR claimed = :before)',
    ExpressionAttributeValues: { ':identity': identity, ':before': before },
  });
  return noted !== null;
}

function remember({ connection }: Table, identity: string, playerId: string): string {
  const players = remembered.get(connection) ?? new Map<string, string>();
  remembered.set(connection, players.set(identity, playerId));
  // A Map keeps its order, so this forgets the oldest.
  if (players.size > MAX_IDENTITIES_KEPT) players.delete(players.keys().next().value as string);
  return playerId;
}
