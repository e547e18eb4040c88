// A guest signs in. Their profile notes the identity first, so that they get only one, and the identity's row then decides.
import type { Player } from '../../service/answers.ts';
import type { Caller, Context } from '../../service/context.ts';
import { getPlayer, hasSignedIn } from '../../service/players/profiles.ts';
import { erased, Refusal, signedIn } from '../../service/refusals.ts';
import { fixIdentity, hasPast, noteClaim, readIdentity } from '../../store/identities.ts';
import { readProfile } from '../../store/players.ts';
import type { RequestContext } from '../stage.ts';
import { playerOf, verifyToken, type Bearer } from './identify.ts';

export async function claimIdentity(
  context: RequestContext,
  { caller, token }: { caller: Caller; token: string },
): Promise<{ player: Player }> {
  if (!context.stage.settings.provider) throw new Refusal('not-allowed', 'This server has no sign-in provider.');
  if (!caller.guest) throw new Refusal('not-allowed', 'Only a guest can take an identity, and you are signed in.');
  const bearer = await providersBearer(context, token);
  if ((await claim(context, caller, bearer.id)) !== caller.id)
    throw new Refusal('identity-taken', 'That account is already another player. Play as them, or stay a guest.');
  return getPlayer(context, { caller: await playerOf(context, bearer) });
}

/** A bad one is no 401, which would tell a client to drop the guest's token. */
async function providersBearer(context: RequestContext, token: string): Promise<Bearer> {
  const bearer = await verifyToken(context, token).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error.code !== 'unauthenticated') throw error;
    throw new Refusal('invalid-request', `"token" is refused. ${error.message}`, error.details);
  });
  if (bearer.isIdentity) return bearer;
  throw new Refusal('invalid-request', `"token" must be the sign-in provider's, and not one of this server's.`);
}

/** Gives the player that the identity then is. */
async function claim(context: Context, guest: Caller, identity: string): Promise<string> {
  const { table } = context;
  const profile = await readProfile(table, guest.id);
  if (profile?.erasedAt !== undefined) throw erased();
  const rival = profile?.claimed === identity ? undefined : profile?.claimed;
  if (rival && (await hasSignedIn(context, profile))) throw signedIn();

  const owner = await readIdentity(table, identity);
  if (owner) return owner;
  if (await hasPast(table, identity)) return identity;

  // The rival's request may still be running, and cannot be stopped. So it is finished, and gives way only if it lost.
  if (rival && (await fixIdentity(table, rival, guest.id)) === guest.id) throw signedIn();
  if (!(await noteClaim(table, guest.id, identity, rival))) return claim(context, guest, identity);
  return fixIdentity(table, identity, guest.id);
}
