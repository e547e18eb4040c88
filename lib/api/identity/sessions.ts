import { createHash, randomUUID } from 'node:crypto';
import { timestamp } from '../../engine/event.ts';
import type { Link, Player } from '../../service/answers.ts';
import type { Caller } from '../../service/context.ts';
import { newGameId, newPlayerId, readGameId } from '../../service/ids.ts';
import { hasSignedIn, readOwnProfile, saveGuest } from '../../service/players/profiles.ts';
import { requireWithinLimit, spend, spendSignUp } from '../../service/players/quotas.ts';
import { Refusal } from '../../service/refusals.ts';
import { sign } from '../../service/signatures.ts';
import { claimLink, putLink } from '../../store/links.ts';
import { readProfile, saveProfile } from '../../store/players.ts';
import type { Session } from '../answers.ts';
import type { RequestContext } from '../stage.ts';
import { issueToken } from './guestTokens.ts';

const LINK_MS = 600_000;
/** A used code is only as safe as the key that can repeat it. */
const MIN_LINK_KEY_LENGTH = 16;

/** There is no password: the token is the account. */
export async function signUp(
  context: RequestContext,
  { network, name }: { network: string; name?: string },
): Promise<Session> {
  requireGuests(context);
  await spendSignUp(context, network);
  const id = newPlayerId();
  const player = { id, name: await approvedName(context, null, name ?? `Guest ${id.slice(0, 4)}`) };
  await saveGuest(context, player, true);
  return issueToken(context, player);
}

/** With no `name` it takes the stored one, which the player may have changed on another device. */
export async function renewToken(
  context: RequestContext,
  { caller, name }: { caller: Caller; name?: string },
): Promise<Session> {
  // A guest token for a provider's player would outlive their being locked out there.
  if (!caller.guest) throw new Refusal('not-allowed', 'Your name and token come from your sign-in provider.');
  const { id } = caller;
  // A void token must be refused before it has renamed anyone.
  if (name) await readOwnProfile(context, caller);
  const chosen = name && (await approvedName(context, { id, name: caller.name }, name));
  return issueToken(context, { id, name: await saveGuest(context, { id, name: chosen ?? caller.name }, !!name) });
}

async function approvedName({ backend }: RequestContext, player: Player | null, name: string): Promise<string> {
  return backend?.beforeName?.({ player, name }) ?? name;
}

/** For a player whom the studio has signed in. Like a provider's, they may start afresh after an erasure. */
export async function signIn(
  context: RequestContext,
  { subject, name }: { subject: string; name: string },
): Promise<Session> {
  // Keyed, so that nobody can tell an id's subject by guessing.
  const id = (await sign(context, ['subject', subject])).toString('base64url').slice(0, 22);
  const profile = await saveProfile(context.table, id, name, { rename: true, revive: true });
  if (profile) return issueToken(context, { id, name: profile.name ?? name }, false);
  throw new Refusal('not-allowed', "This player's data is still being deleted. Try again later.");
}

/** A code is spelt like a game's id, so that it is as easy to type. */
export async function createLink(context: RequestContext, { caller }: { caller: Caller }): Promise<Link> {
  if (!caller.guest) throw new Refusal('not-allowed', 'Sign in with your provider on the other device.');
  await saveGuest(context, caller, false);
  await spend(context, 'links', caller.id);
  const [code, expiresAt] = [newGameId(), context.now() + LINK_MS];
  await putLink(context.table, code, caller.id, expiresAt);
  return { code, expiresAt: timestamp(expiresAt) };
}

export async function redeemLink(
  context: RequestContext,
  { network, code: typed, key = '' }: { network: string; code: string; key?: string },
): Promise<Session> {
  requireGuests(context);
  await requireWithinLimit(context, 'guesses', network);
  const code = readGameId(typed);
  const claim = key.length < MIN_LINK_KEY_LENGTH ? randomUUID() : createHash('sha256').update(key).digest('base64url');
  const id = code && (await claimLink(context.table, code, claim, context.now()));
  const profile = id ? await readProfile(context.table, id) : null;
  if (profile?.name && !(await hasSignedIn(context, profile)))
    return issueToken(context, { id: profile.id, name: profile.name });
  await spend(context, 'guesses', network);
  const cause = 'That code is wrong, used, replaced or over ten minutes old.';
  throw new Refusal('unauthenticated', `${cause} Ask for a new one.`);
}

function requireGuests({ stage }: RequestContext): void {
  if (!stage.settings.guests) throw new Refusal('not-allowed', 'This server takes no guests. Sign in instead.');
}
