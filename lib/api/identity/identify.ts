import { decodeProtectedHeader, errors, type ProtectedHeaderParameters } from 'jose';
import type { Caller, Context } from '../../service/context.ts';
import { Refusal } from '../../service/refusals.ts';
import { fixIdentity } from '../../store/identities.ts';
import type { RequestContext } from '../stage.ts';
import { GUEST_ALGORITHM, verifyGuestToken } from './guestTokens.ts';
import { NAMELESS, verifyProviderToken } from './providerTokens.ts';

const CLAIMS: Record<string, string> = { iss: 'issuer', sub: 'subject', exp: 'expiry', nbf: 'start' };

/** What a token says. With `isIdentity` its id is the provider's identity, which need not be a player's. */
export type Bearer = Caller & { readonly isIdentity?: true };

/** Null if there is no token and none is needed. */
export async function identifyBearer(
  context: RequestContext,
  authorization: string | undefined,
  needed: boolean,
): Promise<Caller | null> {
  const bearer = await verifyBearer(context, authorization, needed);
  return bearer && playerOf(context, bearer);
}

export async function identify(context: RequestContext, token: string): Promise<Caller> {
  return playerOf(context, await verifyToken(context, token));
}

/** An identity that no guest has claimed by its first use is a player of its own, for good. */
export async function playerOf({ table }: Context, bearer: Bearer): Promise<Caller> {
  if (!bearer.isIdentity) return bearer;
  const { id: identity, name, tokenExpiresAt } = bearer;
  const id = await fixIdentity(table, identity, identity);
  return { id, name, tokenExpiresAt, guest: false, keepsName: id !== identity && name === NAMELESS };
}

export async function verifyBearer(
  context: RequestContext,
  authorization: string | undefined,
  needed: boolean,
): Promise<Bearer | null> {
  if (authorization?.trim()) {
    const token = /^\s*bearer\s+(\S+)\s*$/i.exec(authorization)?.[1];
    if (!token) throw new Refusal('unauthenticated', 'The Authorization header is not valid. Send "Bearer <token>".');
    return verifyToken(context, token);
  }
  if (!needed) return null;
  const source = context.stage.settings.guests ? 'POST /v1/players gives one' : 'Sign in to get one';
  throw new Refusal('unauthenticated', `The token is missing. ${source}; send it as "Authorization: Bearer <token>".`);
}

export async function verifyToken(context: RequestContext, token: string): Promise<Bearer> {
  const { guests, provider } = context.stage.settings;
  const { alg, kid } = protectedHeaderOf(token);
  try {
    if (alg === GUEST_ALGORITHM) {
      const caller = await verifyGuestToken(context, token, kid).catch((error: unknown) => {
        // A provider's token with a shared secret ends up here too.
        throw guests || !(error instanceof Refusal) ? error : invalid("only this server's own may use its algorithm");
      });
      if (guests || !caller.guest) return caller;
      throw invalid('this server takes no guests');
    }
    if (provider) return { ...(await verifyProviderToken(context, provider, token)), isIdentity: true };
  } catch (error) {
    throw error instanceof errors.JOSEError ? refusalFor(error) : error;
  }
  throw invalid('its algorithm is not accepted here');
}

function protectedHeaderOf(token: string): ProtectedHeaderParameters {
  try {
    return decodeProtectedHeader(token);
  } catch {
    throw invalid('it is malformed');
  }
}

function refusalFor(error: errors.JOSEError): Refusal {
  if (error instanceof errors.JWTExpired)
    return new Refusal('unauthenticated', 'This token has expired. Get a new one.');
  if (error instanceof errors.JWTClaimValidationFailed) return invalid(`its ${CLAIMS[error.claim] ?? 'time'} is wrong`);
  if (error instanceof errors.JOSEAlgNotAllowed) return invalid('its algorithm is not accepted here');
  return invalid('its signature is wrong');
}

function invalid(why: string): Refusal {
  return new Refusal('unauthenticated', `This token is not valid: ${why}. Get a new one.`);
}
