// Who has sat at an open table. The game's item cannot list them, or each move would cost more as people came and went.
// So a `join` says it while it is in the item, and leaves a row behind when it moves to a page.
import type { Step } from '../engine/position.ts';
import { isPerson, type Occupant, type Person } from '../engine/setup.ts';
import type { Game } from '../game/game.ts';
import { makeEnvelope, openEnvelope } from './envelope.ts';
import { keys, type Key } from './keys.ts';
import { withJoiners, type PackedLog } from './log.ts';
import { deleteItems, getItem, putItem, queryRange, type Table } from './table.ts';
import { isSameValue } from './values.ts';

/** The keys have room for this many. */
const LAST_PAGE = 99_999;

export async function noteHolders(table: Table, gameId: string, steps: readonly Step[]): Promise<void> {
  await Promise.all(joinersIn(steps).map(({ playerId }) => putItem(table, keys.holder(gameId, playerId))));
}

/** False for a player who has been erased. */
export async function hasHeldSeat(table: Table, { id, match, history }: Game, playerId: string): Promise<boolean> {
  if (!match.position.holders) return false;
  const hasJoinedLately = joinersIn(history.steps).some((person) => person.playerId === playerId);
  return hasJoinedLately || (await getItem(table, keys.holder(id, playerId))) !== undefined;
}

/** Applies `erase` to each `join` in the pages, and forgets that the player sat there. */
export async function eraseHolder(
  table: Table,
  gameId: string,
  playerId: string,
  erase: (occupant: Occupant) => Occupant,
): Promise<void> {
  await deleteItems(table, [keys.holder(gameId, playerId)]);
  for (const page of await queryRange(table, keys.page(gameId, 0), keys.page(gameId, LAST_PAGE))) {
    const log = openEnvelope(gameId, page, (packed: PackedLog) => packed);
    const erased = withJoiners(log, erase);
    if (isSameValue(log, erased)) continue;
    const unchanged = {
      ConditionExpression: '#data = :data',
      ExpressionAttributeNames: { '#data': 'data' },
      ExpressionAttributeValues: { ':data': page.data },
    };
    // Another player's erasure may have changed this page too.
    const isWritten = await putItem(table, { ...(page as Key), ...makeEnvelope(erased) }, unchanged);
    if (!isWritten) return eraseHolder(table, gameId, playerId, erase);
  }
}

function joinersIn(steps: readonly Step[]): Person[] {
  const joiners = steps.map(({ entry }) => ('occupant' in entry ? entry.occupant : undefined));
  return joiners.filter(isPerson).filter(({ erased }) => !erased);
}
