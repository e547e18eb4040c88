// An invitation is a seat that is reserved when its game is created. A rematch invites the players of the game before.
import { findPerson, isPerson, type Occupant, type Person, type Setup } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import { isInvited, isPresent, isRematch, type GamePlan } from '../../game/lobby.ts';
import { addInvitation, MAX_INVITATIONS, removeInvitation } from '../../store/invitations.ts';
import { listAsDeclined } from '../../store/listings.ts';
import { readProfile } from '../../store/players.ts';
import type { Caller, Context } from '../context.ts';
import { readPlayerId } from '../ids.ts';
import { isUnwanted } from '../players/blocks.ts';
import { requireWithinLimit, resetLimit, spend, spendNewGame } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';

export function invitedIds(caller: Caller, typed: readonly string[]): string[] {
  const ids = typed.map((each, index) => readPlayerId(each) ?? unknownAt(index));
  if (ids.includes(caller.id)) throw new Refusal('invalid-request', '"invite" lists you. You have a seat already.');
  if (new Set(ids).size < ids.length) throw new Refusal('invalid-request', '"invite" lists a player twice.');
  return ids;
}

/** `nameInvited` fills in the name. */
export function reservationFor(playerId: string): Person {
  return { playerId, name: '', nonce: '', reserved: true };
}

/** Gives the plan's setup with each invited player under their stored name. One in a rematch may have no profile. */
export async function nameInvited(context: Context, plan: GamePlan): Promise<Setup> {
  async function named(occupant: Occupant | null): Promise<Occupant | null> {
    if (!isInvited(occupant)) return occupant;
    const { name, bannedAt, erasedAt } = (await readProfile(context.table, occupant.playerId)) ?? {};
    if (!isRematch(plan) && name === undefined) unknownAt(plan.setup.seats.filter(isInvited).indexOf(occupant));
    if (bannedAt === undefined && erasedAt === undefined) return { ...occupant, name: name ?? occupant.name };
    const who = name ?? 'One of the players';
    throw new Refusal('not-allowed', `${who} can no longer play here. Start a game without them.`);
  }
  return { ...plan.setup, seats: await Promise.all(plan.setup.seats.map(named)) };
}

/** Counts a new game and its invitations against their limits. Whatever can refuse comes before what cannot be undone. */
export async function spendInvitations(context: Context, caller: Caller, game: Game): Promise<void> {
  const { table } = context;
  const invited = waitingIn(game);
  await Promise.all(invited.map(({ playerId }) => requireWithinLimit(context, 'invitations', caller.id, playerId)));
  try {
    for (const { playerId, name } of invited) {
      const hasRoom = await addInvitation(table, playerId, game, context.now());
      // A host who is blocked meets the same limit as any other, and takes no place.
      if (await isUnwanted(context, game, playerId)) await removeInvitation(table, playerId, game.id);
      if (hasRoom) continue;
      const cause = `${name} has ${MAX_INVITATIONS} invitations waiting, which is the limit.`;
      throw new Refusal('not-allowed', `${cause} Send them the game's code instead.`);
    }
    await spendNewGame(context, caller);
    await Promise.all(invited.map(({ playerId }) => spend(context, 'invitations', caller.id, playerId)));
  } catch (error) {
    await Promise.all(invited.map(({ playerId }) => removeInvitation(table, playerId, game.id))).catch(context.report);
    throw error;
  }
}

/** Follows the change from `before` to `game`. An invitation that ends unaccepted leaves nothing in its player's lists. */
export async function closeInvitations({ table }: Context, before: Game, game: Game): Promise<void> {
  const { setup, position } = game.match;
  const closing = waitingIn(before).map(async ({ playerId }) => {
    if (waitingIn(game).some((other) => other.playerId === playerId)) return;
    if (!isPresent(findPerson(setup, playerId))) await listAsDeclined(table, game.id, playerId, position.at);
    await removeInvitation(table, playerId, game.id);
  });
  await Promise.all(closing);
}

/** The players for whom a game waits. A rematch has a limit of its own, and takes nothing from theirs. */
function waitingIn(game: Game): Person[] {
  return gameStatus(game) === 'waiting' && !isRematch(game.lobby) ? game.match.setup.seats.filter(isInvited) : [];
}

/** The limit is on unanswered invitations, so accepting one starts the host's count for that player again. */
export async function acceptInvitation(context: Context, game: Game, caller: Caller): Promise<void> {
  const host = game.match.setup.seats[game.lobby.creator];
  if (isPerson(host) && !isRematch(game.lobby)) await resetLimit(context, 'invitations', host.playerId, caller.id);
}

function unknownAt(index: number): never {
  throw new Refusal('not-found', `"invite[${index}]" is the id of no player. Check it for a slip.`);
}
