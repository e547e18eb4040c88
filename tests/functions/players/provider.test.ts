import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { listen } from '../../support/loopback.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
const me = (token) => stage.caller(token).get('/v1/players/me');

let provider;

/** An OpenID Connect provider on loopback. */
async function startProvider() {
  const state = { keys: [], fetches: 0, down: false };
  const server = await listen(
    createServer((request, response) => {
      if (state.down) return response.writeHead(502).end();
      const isKeys = request.url === '/keys';
      state.fetches += Number(isKeys);
      response.end(JSON.stringify(isKeys ? { keys: state.keys } : { jwks_uri: `${server.url}/keys` }));
    }),
  );
  const issuer = `${server.url}/`;
  const claims = { iss: issuer, aud: 'parlour', sub: 'auth0|ada@example.com', exp: Date.now() / 1000 + 3600 };
  async function addKey(alg) {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const kid = `key-${state.keys.length}`;
    state.keys.push({ ...(await exportJWK(publicKey)), kid });
    return (changes = {}) => new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg, kid }).sign(privateKey);
  }
  return Object.assign(state, server, { issuer, claims, addKey });
}

beforeEach(async () => {
  provider = await startProvider();
  stage.configure({ OIDC_ISSUER: provider.issuer, OIDC_AUDIENCE: 'parlour' });
});
afterEach(() => provider.close());

test.each(['RS256', 'ES256', 'EdDSA'])('a token signed with %s names a player who can play', async (alg) => {
  const sign = await provider.addKey(alg);
  const ada = stage.caller(await sign({ name: ' Ada\nLovelace, who has a very long name indeed' }));
  const game = ok(await ada.post('/v1/games', { rules: 'pig', bots: ['easy'] }));
  expect(game.seats[0].name).toBe('AdaLovelace, who has a very long');
  expect(game.seats[0].playerId).not.toContain('example');
  expect(ok(await me(await sign())).player).toEqual({ id: game.seats[0].playerId, name: 'Player' });
  expect(ok(await me(await sign({ sub: 'bob' }))).player.id).not.toBe(game.seats[0].playerId);
  expect(outcome(await ada.post('/v1/players/me/token'))).toBe('403 not-allowed');
});

test('keys are fetched once, outlive an outage, and follow a rotation at once', async () => {
  const token = await (await provider.addKey('ES256'))();
  await me(token);
  provider.down = true;
  expect(outcome(await me(token))).toBe('200');
  expect(provider.fetches).toBe(1);
  provider.down = false;
  expect(outcome(await me(await (await provider.addKey('ES256'))()))).toBe('200');
});

test('a provider that is down is a 503, not a reason to sign out', async () => {
  const token = await (await provider.addKey('ES256'))();
  provider.down = true;
  expect(outcome(await me(token))).toBe('503 unavailable');
  provider.down = false;
  expect(outcome(await me(token))).toBe('200');
});

test('a wrong issuer, audience, algorithm or key, no signature and no time left are each refused by name', async () => {
  const sign = await provider.addKey('ES256');
  const unpublished = await provider.addKey('ES256');
  provider.keys.pop();
  stage.configure({ GUESTS: 'off' });
  const publishedKeyAsSecret = Buffer.from(JSON.stringify(provider.keys[0]));
  const cases = [
    [await sign({ iss: 'https://other.example/' }), /issuer/],
    [await sign({ aud: 'another-app' }), /audience/],
    [await sign({ exp: 1 }), /expired/],
    [await sign({ exp: undefined }), /expiry/],
    [await sign({ sub: undefined }), /subject/],
    [await unpublished(), /signature/],
    [new UnsecuredJWT(provider.claims).encode(), /algorithm/],
    [await new SignJWT(provider.claims).setProtectedHeader({ alg: 'HS256' }).sign(publishedKeyAsSecret), /algorithm/],
  ];
  for (const [token, why] of cases) {
    expect((await me(token)).body).toMatchObject({ status: 401, detail: expect.stringMatching(why) });
  }
});

test('guests play beside signed-in players until they are turned off', async () => {
  const guest = await stage.signUp();
  expect(outcome(await me(guest.token))).toBe('200');
  stage.configure({ GUESTS: 'off' });
  expect(outcome(await me(guest.token))).toBe('401 unauthenticated');
  expect(outcome(await stage.caller().post('/v1/players'))).toBe('403 not-allowed');
});
