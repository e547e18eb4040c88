import { createHash } from 'node:crypto';
import { generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { readSettings } from '../../../lib/api/settings.ts';
import { startProvider } from '../../support/provider.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
const me = (token) => stage.caller(token).get('/v1/players/me');

let provider;

beforeEach(async () => {
  provider = await startProvider(stage.now());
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
  const refused = await me(token);
  expect(outcome(refused)).toBe('503 unavailable');
  provider.down = false;
  stage.wait(1000 * refused.headers['retry-after']);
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

describe('a name', () => {
  const nameFor = async (sign, claims) => ok(await me(await sign(claims))).player.name;

  test('is never an e-mail address, whichever claim holds it', async () => {
    const sign = await provider.addKey('ES256');
    const addresses = [
      'ada@example.com',
      'Ada <ada@example.com>',
      'augusta.ada.king.countess.of.lovelace@example.com',
      'ada\uff20example.com',
      'ada\n@example.com',
    ];
    for (const name of addresses) expect(await nameFor(sign, { name, nickname: 'Countess' })).toBe('Countess');
    for (const claim of ['preferred_username', 'nickname', 'cognito:username', 'username'])
      expect(await nameFor(sign, { [claim]: addresses[0] })).toBe('Player');
    expect(await nameFor(sign, { name: '@ada' })).toBe('@ada');

    stage.configure({ OIDC_NAME_CLAIM: 'email' });
    expect(await nameFor(sign, { email: addresses[0] })).toBe('Player');
  });

  test('comes from the claims that are set, and then from no other', async () => {
    const sign = await provider.addKey('ES256');
    stage.configure({ OIDC_NAME_CLAIM: 'https://cards.example/handle, given_name' });
    const real = { name: 'Ada Lovelace', given_name: 'Ada' };
    expect(await nameFor(sign, { ...real, 'https://cards.example/handle': 'Countess' })).toBe('Countess');
    expect(await nameFor(sign, real)).toBe('Ada');
    expect(await nameFor(sign, { name: real.name })).toBe('Player');
  });
});

describe('the audience', () => {
  test('may be one of several, and is azp or client_id in a token that has no aud', async () => {
    const sign = await provider.addKey('ES256');
    stage.configure({ OIDC_AUDIENCE: 'web, phone' });
    const outcomes = (all) => Promise.all(all.map(async (claims) => outcome(await me(await sign(claims)))));

    const good = [{ aud: 'web' }, { aud: ['other', 'phone'] }, { azp: 'web' }, { client_id: 'phone' }];
    const bad = [{}, { aud: 'other', azp: 'web' }, { aud: [], client_id: 'web' }, { azp: 'other' }, { aud: 'we' }];
    const withoutAud = (claims) => ({ aud: undefined, ...claims });
    expect(await outcomes(good.map(withoutAud))).toEqual(good.map(() => '200'));
    expect(await outcomes(bad.map(withoutAud))).toEqual(bad.map(() => '401 unauthenticated'));
  });

  test('may hold a comma', async () => {
    stage.configure({ OIDC_AUDIENCE: 'CN=cards,O=club' });
    expect(outcome(await me(await (await provider.addKey('ES256'))({ aud: 'CN=cards,O=club' })))).toBe('200');
  });

  test('is named beside the one that was expected when it is wrong', async () => {
    const { body } = await me(await (await provider.addKey('ES256'))({ aud: undefined, azp: 'https://app.example' }));
    expect(body.detail).toMatch(/\(azp\) is "https:\/\/app.example".*"parlour"/);
  });
});

describe('the issuer', () => {
  test('may be spelt in two ways, which give the player the id that the first gives alone', async () => {
    const sign = await provider.addKey('ES256');
    const spellings = ['https://accounts.google.com', 'accounts.google.com'];
    const id = createHash('sha256').update('https://accounts.google.com 1815').digest('base64url').slice(0, 22);
    const idFrom = async (iss) => ok(await me(await sign({ iss, sub: '1815' }))).player.id;

    stage.configure({ OIDC_ISSUER: spellings[0], OIDC_JWKS_URL: `${provider.url}/keys` });
    expect(await idFrom(spellings[0])).toBe(id);
    stage.configure({ OIDC_ISSUER: spellings.join(', ') });
    expect([await idFrom(spellings[0]), await idFrom(spellings[1])]).toEqual([id, id]);
  });

  test('is named in both spellings when the setting lacks its last slash', async () => {
    stage.configure({ OIDC_ISSUER: provider.url });
    const { status, body } = await me(await (await provider.addKey('ES256'))());
    expect(status).toBe(401);
    expect(body.detail).toContain(`"${provider.url}/"`);
    expect(body.detail).toContain(`"${provider.url}"`);
  });

  test('cannot be two providers, whose subjects would be taken for each other', () => {
    const PARLOUR_OIDC_ISSUER = 'https://id.example/one,https://id.example/two';
    expect(() => readSettings({ PARLOUR_OIDC_ISSUER })).toThrow('only spellings of one issuer');
  });
});

describe('tokens with made-up key ids', () => {
  let forge;
  beforeAll(async () => {
    const { privateKey } = await generateKeyPair('ES256');
    forge = (kid) => new SignJWT(provider.claims).setProtectedHeader({ alg: 'ES256', kid }).sign(privateKey);
  });

  /** Three at once in each of four seconds. */
  async function pester() {
    const outcomes = [];
    for (let second = 0; second < 4; second++) {
      const tokens = await Promise.all([0, 1, 2].map((each) => forge(`made-up-${second}-${each}`)));
      outcomes.push(...(await Promise.all(tokens.map(me))).map(outcome));
      stage.wait(1000);
    }
    return outcomes.sort();
  }

  beforeEach(() => stage.freezeTime());

  test('cause one fetch in five seconds, and do not get in the way of real ones', async () => {
    const token = await (await provider.addKey('ES256'))();
    expect(await pester()).toEqual(['401 unauthenticated', ...Array(11).fill('503 unavailable')]);
    expect([outcome(await me(token)), provider.fetches]).toEqual(['200', 1]);
    stage.wait(1000);
    await pester();
    expect(provider.fetches).toBe(2);
  });

  test.each([
    ['discovery', () => ''],
    ['the keys', () => `${provider.url}/keys`],
  ])('cause one request in five seconds while %s cannot be fetched', async (_, jwksUrl) => {
    stage.configure({ OIDC_JWKS_URL: jwksUrl() });
    provider.down = true;
    expect(await pester()).toEqual(Array(12).fill('503 unavailable'));
    expect(provider.requests).toBe(1);
  });

  test('make a player whose key is newer than the last fetch wait, and do not sign them out', async () => {
    await provider.addKey('ES256');
    await me(await forge('made-up'));
    const token = await (await provider.addKey('ES256'))();
    stage.wait(2000);

    const early = await me(token);
    expect([outcome(early), early.headers['retry-after']]).toEqual(['503 unavailable', '3']);
    stage.wait(3000);
    expect(outcome(await me(token))).toBe('200');
  });
});

test('first requests that come together share one fetch, and a withdrawn key stops working in ten minutes', async () => {
  const token = await (await provider.addKey('ES256'))();
  expect((await Promise.all([token, token, token].map(me))).map(outcome)).toEqual(['200', '200', '200']);
  expect(provider.fetches).toBe(1);
  provider.keys.pop();
  stage.wait(10 * 60_000);
  expect(outcome(await me(token))).toBe('401 unauthenticated');
});
