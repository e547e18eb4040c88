// All that speaks to the sign-in provider. It loads only when needed, and so imports nothing of the app.
import * as oauth from 'oauth4webapi';

export interface Provider {
  readonly issuer: string;
  readonly clientId: string;
}

/** What a tab keeps while the player is at the provider. */
export interface Secrets {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

/** Its times are on this device's clock, which may be wrong. */
export interface Tokens {
  readonly idToken: string;
  readonly refreshToken?: string;
  readonly renewAt: number;
  readonly expiresAt: number;
}

const TIMEOUT_MS = 15_000;
const RENEW_EARLY_MS = 60_000;
/** The server checks a token's times, against a clock that can be trusted. */
const CLOCK_TOLERANCE_SECONDS = 2 * 86_400;

const ownAddress = (): string => new URL('.', document.baseURI).href;

export async function begin(provider: Provider, asksAgain: boolean): Promise<{ address: URL; secrets: Secrets }> {
  const { server } = await reach(provider);
  const [state, nonce] = [oauth.generateRandomState(), oauth.generateRandomNonce()];
  const verifier = oauth.generateRandomCodeVerifier();
  // Some providers refuse a scope that they do not list. The standard gives this one only with consent.
  const isOffline = server.scopes_supported?.includes('offline_access');
  const parameters = {
    response_type: 'code',
    client_id: provider.clientId,
    redirect_uri: ownAddress(),
    scope: `openid profile${isOffline ? ' offline_access' : ''}`,
    prompt: [asksAgain && 'login', isOffline && 'consent'].filter(Boolean).join(' '),
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    state,
    nonce,
  };
  const address = new URL(server.authorization_endpoint ?? '');
  oauth.checkProtocol(address, !isPlainHttp(provider));
  for (const [name, value] of Object.entries(parameters)) if (value) address.searchParams.set(name, value);
  return { address, secrets: { state, nonce, verifier } };
}

/** Null if the player cancelled. */
export async function finish(provider: Provider, answer: URLSearchParams, secrets: Secrets): Promise<Tokens | null> {
  if (answer.get('error') === 'access_denied') return null;
  const { server, client, options } = await reach(provider);
  const { state, nonce, verifier } = secrets;
  const code = oauth.validateAuthResponse(server, client, answer, state);
  const sent = oauth.authorizationCodeGrantRequest(server, client, oauth.None(), code, ownAddress(), verifier, options);
  return tokensOf(await oauth.processAuthorizationCodeResponse(server, client, await sent, { expectedNonce: nonce }));
}

/** Null if the provider will give no more. It throws if the provider is out of reach or failing. */
export async function renew(provider: Provider, refreshToken: string): Promise<Tokens | null> {
  const { server, client, options } = await reach(provider);
  const response = await oauth.refreshTokenGrantRequest(server, client, oauth.None(), refreshToken, options);
  if ([400, 401, 403].includes(response.status)) return null;
  const answer = await oauth.processRefreshTokenResponse(server, client, response);
  return answer.id_token ? tokensOf({ refresh_token: refreshToken, ...answer }) : null;
}

export async function revoke(provider: Provider, refreshToken: string): Promise<void> {
  const { server, client, options } = await reach(provider);
  if (server.revocation_endpoint) await oauth.revocationRequest(server, client, oauth.None(), refreshToken, options);
}

interface Reached {
  readonly server: oauth.AuthorizationServer;
  readonly client: oauth.Client;
  readonly options: oauth.HttpRequestOptions<string, unknown>;
}

async function reach(provider: Provider): Promise<Reached> {
  const issuer = new URL(provider.issuer);
  const options = { signal: AbortSignal.timeout(TIMEOUT_MS), [oauth.allowInsecureRequests]: isPlainHttp(provider) };
  const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, options));
  return { server, client: { client_id: provider.clientId, [oauth.clockTolerance]: CLOCK_TOLERANCE_SECONDS }, options };
}

function isPlainHttp({ issuer }: Provider): boolean {
  return issuer.startsWith('http:');
}

function tokensOf({ id_token: idToken = '', refresh_token: refreshToken }: oauth.TokenEndpointResponse): Tokens {
  const payload = idToken.split('.')[1]?.replaceAll('-', '+').replaceAll('_', '/') ?? '';
  const { iat, exp } = JSON.parse(atob(payload)) as oauth.IDToken;
  const lifeMs = (exp - iat) * 1000;
  const expiresAt = Date.now() + lifeMs;
  return { idToken, refreshToken, expiresAt, renewAt: expiresAt - Math.min(RENEW_EARLY_MS, lifeMs / 2) };
}
