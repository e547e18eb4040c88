// Blocking. Each path from one player to another asks here, and tells the blocked player nothing of it.
import { findPerson } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { isInvited } from '../../game/lobby.ts';
import { deleteBlock, hasAnyBlock, isBlocking, putBlock, readBlocked } from '../../store/blocks.ts';
import { removeInvitation } from '../../store/invitations.ts';
import { listAsDeclined, loadListed, readActiveListings } from '../../store/listings.ts';
import { readProfiles } from '../../store/players.ts';
import type { Player } from '../answers.ts';
import { countAsDone, isDone, oncePerRequest, type Caller, type Context } from '../context.ts';
import { readPlayerId } from '../ids.ts';
import { DELETED_NAME, hostOf } from '../play/people.ts';
import { Refusal } from '../refusals.ts';
import { admitPlayer, findPlayer, hasAccount } from './profiles.ts';
import { spend } from './quotas.ts';

const MAX_BLOCKS = 500;
/** Of the player's unfinished games, the newest. Those are looked through for invitations to withdraw. */
const MAX_GAMES = 200;

type BlockRequest = { readonly caller: Caller; readonly id: string };

export async function blockPlayer(context: Context, { caller, id: typed }: BlockRequest): Promise<void> {
  const { table } = context;
  await admitPlayer(context, caller);
  const { id } = await findPlayer(context, typed);
  if (id === caller.id) throw new Refusal('invalid-request', 'You cannot block yourself.');
  await spend(context, 'blocks', caller.id);
  if (!(await isBlocking(table, caller.id, id))) {
    // Written first and then counted, so that requests which come together cannot pass the limit.
    await putBlock(table, caller.id, id, context.now());
    if ((await readBlocked(table, caller.id)).length > MAX_BLOCKS) {
      await deleteBlock(table, caller.id, id);
      throw new Refusal(
        'not-allowed',
        `You have blocked ${MAX_BLOCKS} players, which is the limit. Unblock one first.`,
      );
    }
  }

  const listings = await readActiveListings(table, caller.id, MAX_GAMES);
  for (const { game } of (await loadListed(context, listings)).values()) {
    if (gameStatus(game) !== 'waiting' || inviterOf(game, caller.id) !== id) continue;
    await listAsDeclined(table, game.id, caller.id, context.now());
    await removeInvitation(table, caller.id, game.id);
  }
}

export async function unblockPlayer(context: Context, { caller, id: typed }: BlockRequest): Promise<void> {
  const id = readPlayerId(typed);
  if (!id) throw new Refusal('not-found', 'There is no such player. Check the id for a slip.');
  if (await hasAccount(context, caller)) await deleteBlock(context.table, caller.id, id);
}

/** The latest first. A block outlasts its player's erasure, since a provider's player may come back. */
export async function listBlocks(context: Context, { caller }: { caller: Caller }): Promise<{ players: Player[] }> {
  const ids = (await hasAccount(context, caller)) ? await readBlocked(context.table, caller.id) : [];
  const profiles = await readProfiles(context.table, ids);
  return { players: ids.map((id) => ({ id, name: profiles.get(id)?.name ?? DELETED_NAME })) };
}

export function hasBlocked(
  context: Context,
  playerId: string | undefined,
  otherId: string | undefined,
): Promise<boolean> {
  if (!playerId || !otherId) return Promise.resolve(false);
  return oncePerRequest(context, `block ${playerId} ${otherId}`, () => isBlocking(context.table, playerId, otherId));
}

/** Whether the player has blocked any of the others, or any of them the player. No pair that passes is read twice. */
export async function hasBlockWith(context: Context, playerId: string, others: readonly string[]): Promise<boolean> {
  const unasked = others.filter((other) => !isDone(context, `block ${other} ${playerId}`));
  if (await hasAnyBlock(context.table, playerId, unasked)) return true;
  for (const other of unasked) countAsDone(context, `block ${other} ${playerId}`, false);
  return false;
}

/** Whether a seat is kept for the player by somebody whom they have blocked. They are then never told of that game. */
export function isUnwanted(context: Context, game: Game, playerId: string | undefined): Promise<boolean> {
  return hasBlocked(context, playerId, inviterOf(game, playerId));
}

function inviterOf(game: Game, playerId: string | undefined): string | undefined {
  return isInvited(findPerson(game.match.setup, playerId)) ? hostOf(game) : undefined;
}
