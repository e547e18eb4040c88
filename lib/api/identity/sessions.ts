import type { Caller } from '../../service/context.ts';
import { newPlayerId } from '../../service/ids.ts';
import { spendSignUp } from '../../service/quotas.ts';
import { Refusal } from '../../service/refusal.ts';
import type { Session } from '../answers.ts';
import type { RequestContext } from '../context.ts';
import { issueToken } from './guestTokens.ts';
import { networkOf } from './network.ts';

/** Nothing is stored of a player: the token is the account. */
export async function signUp(context: RequestContext, address: string, name?: string): Promise<Session> {
  if (!context.settings.guests) throw new Refusal('not-allowed', 'This server takes no guests. Sign in instead.');
  await spendSignUp(context, networkOf(address));
  const id = newPlayerId();
  return issueToken(context, { id, name: name ?? `Guest ${id.slice(0, 4)}` });
}

export async function renewToken(context: RequestContext, caller: Caller, name = caller.name): Promise<Session> {
  // A guest token for a provider's player would outlive their being locked out there.
  if (!caller.guest) throw new Refusal('not-allowed', 'Your name and token come from your sign-in provider.');
  return issueToken(context, { id: caller.id, name });
}
