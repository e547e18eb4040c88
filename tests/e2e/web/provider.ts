// A real OpenID Connect provider on loopback, with a page of our own on which to sign in or cancel.
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair } from 'jose';
import { bodyOf, listen } from '../../support/loopback.ts';

const { default: Provider } = requireOnce('oidc-provider');

export const CLIENT_ID = 'web-app';
export const TOKEN_SECONDS = 3600;

const FORM = `<!doctype html><title>Provider</title><link rel="icon" href="data:,"><form method="post">
<input name="login" aria-label="Login"><button>Continue</button>
<button name="error" value="access_denied">Cancel</button><button name="error" value="server_error">Break</button>`;

/** The provider is loaded outside Jest's sandbox, and takes only objects of its own realm for plain ones. */
function plain(value) {
  if (typeof value !== 'object') return value;
  const copy = structuredClone(Array.isArray(value) ? [] : {});
  for (const [key, each] of Object.entries(value)) copy[key] = plain(each);
  return copy;
}

/** As with Cognito, its token endpoint has another origin than its issuer. A player's name is their login. */
export async function startProvider() {
  const state = { redirectUris: [], givesRefreshTokens: true, isDown: false, renewals: 0, revocations: 0 };
  const [front, back] = await Promise.all([0, 1].map(() => listen(createServer(serve))));
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const settings = plain({
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: ['for tests'] },
    claims: { openid: ['sub'], profile: ['name'] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false }, revocation: { enabled: true, allowedPolicy: () => true } },
    clientBasedCORS: () => true,
    issueRefreshToken: () => state.givesRefreshTokens,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId, name: accountId }) }),
    ttl: Object.fromEntries(
      ['IdToken', 'AccessToken', 'RefreshToken', 'Interaction', 'Session', 'Grant'].map((of) => [of, TOKEN_SECONDS]),
    ),
  });
  const provider = new Provider(front.url, settings);
  // The web app's address is known only once its server, which needs the issuer, has started.
  provider.Client.find = async (id) =>
    id === CLIENT_ID &&
    new provider.Client(
      plain({
        client_id: id,
        token_endpoint_auth_method: 'none',
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: state.redirectUris,
      }),
    );
  provider.use(async (context, next) => {
    await next();
    const { route, params } = context.oidc ?? {};
    if (route === 'discovery') context.body.token_endpoint = `${back.url}/token`;
    if (route === 'revocation') state.revocations++;
    if (params?.grant_type === 'refresh_token') state.renewals++;
  });
  const answer = provider.callback();

  async function serve(request, response) {
    if (state.isDown) return response.writeHead(502, { 'access-control-allow-origin': '*' }).end();
    if (!request.url.startsWith('/interaction/')) return answer(request, response);
    const { prompt, params, session } = await provider.interactionDetails(request, response);
    if (prompt.name === 'consent') {
      const grant = new provider.Grant({ accountId: session.accountId, clientId: CLIENT_ID });
      grant.addOIDCScope(params.scope);
      return provider.interactionFinished(request, response, { consent: { grantId: await grant.save() } });
    }
    if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(FORM);
    const { login, error } = Object.fromEntries(new URLSearchParams(String(await bodyOf(request))));
    return provider.interactionFinished(request, response, error ? { error } : { login: { accountId: login } });
  }

  return Object.assign(state, { issuer: front.url, close: () => Promise.all([front.close(), back.close()]) });
}
