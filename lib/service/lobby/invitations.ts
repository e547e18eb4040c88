// An invitation is a seat that is reserved when its game is created. A rematch invites the players of the game before.
import type { Game } from '../../engine/game.ts';
import type { GamePlan } from '../../engine/seating.ts';
import { isInvited, isPerson, type Occupant, type Person, type Setup } from '../../engine/setup.ts';
import { readProfile } from '../../store/players.ts';
import type { Caller, Context } from '../context.ts';
import { readPlayerId } from '../ids.ts';
import { forgive, spend } from '../players/quotas.ts';
import { Refusal } from '../refusals.ts';

export function invitedIds(caller: Caller, typed: readonly string[]): string[] {
  const ids = typed.map((each, index) => readPlayerId(each) ?? unknownAt(index));
  if (ids.includes(caller.id)) throw new Refusal('invalid-request', '"invite" lists you. You have a seat already.');
  if (new Set(ids).size < ids.length) throw new Refusal('invalid-request', '"invite" lists a player twice.');
  return ids;
}

/** `checkInvitations` fills in the name. */
export function reservationFor(playerId: string): Person {
  return { playerId, name: '', nonce: '', reserved: true };
}

/** Every other game is a quick match, or was asked for by its settings and so has a hash of them. */
export function isRematch({ requestHash, queuePlace }: Partial<Pick<Game, 'requestHash' | 'queuePlace'>>): boolean {
  return requestHash == null && queuePlace == null;
}

/**
 * Gives the plan's setup with each invited player under their stored name, or refuses. A rematch has a limit of its
 * own, and may be with a player from before profiles were stored.
 */
export async function checkInvitations(context: Context, caller: Caller, plan: GamePlan): Promise<Setup> {
  async function named(occupant: Occupant | null, seat: number): Promise<Occupant | null> {
    if (!isInvited(occupant)) return occupant;
    const { name, bannedAt, erasedAt } = (await readProfile(context.table, occupant.playerId)) ?? {};
    if (!isRematch(plan) && name === undefined) unknownAt(seat - 1);
    if (bannedAt === undefined && erasedAt === undefined) return { ...occupant, name: name ?? occupant.name };
    throw new Refusal(
      'not-allowed',
      `${name ?? 'One of the players'} can no longer play here. Start a game without them.`,
    );
  }
  const seats = await Promise.all(plan.setup.seats.map(named));
  const invited = isRematch(plan) ? [] : seats.filter(isInvited);
  await Promise.all(invited.map(({ playerId }) => spend(context, 'invitations', caller.id, playerId)));
  return { ...plan.setup, seats };
}

/** Whoever accepts is not being pestered, so the host may invite them afresh. */
export async function acceptInvitation(context: Context, game: Game, caller: Caller): Promise<void> {
  const host = game.setup.seats[game.creator];
  if (isPerson(host) && !isRematch(game)) await forgive(context, 'invitations', host.playerId, caller.id);
}

function unknownAt(index: number): never {
  throw new Refusal('not-found', `"invite[${index}]" is the id of no player. Check it for a slip.`);
}
