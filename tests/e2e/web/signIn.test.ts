import { describeInBrowser } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { expectAccessible } from './accessible.ts';
import { at, idOf, meet } from './company.ts';
import { button, sees } from './pages.ts';
import { player } from './positions.ts';
import { CLIENT_ID, startProvider, TOKEN_SECONDS } from './provider.ts';

let provider;
beforeAll(async () => (provider = await startProvider()));
afterAll(() => provider.close());
beforeEach(() => Object.assign(provider, { givesRefreshTokens: true, isDown: false, renewals: 0, revocations: 0 }));

function useProvider(venue, env = {}) {
  beforeAll(async () => {
    const settings = { PARLOUR_OIDC_ISSUER: provider.issuer, PARLOUR_OIDC_CLIENT_ID: CLIENT_ID, ...env };
    venue.server = await startServer({ env: settings });
    provider.redirectUris = [`${venue.server.url}/`];
  });
}

const stored = (page, key) => page.evaluate((name) => localStorage.getItem(`parlour.${name}`), key);
/** One who has never sat down has no profile, which their own page asks for. */
const NO_PROFILE = /status of 404/;
const inMasthead = (page) => page.getByRole('banner').getByRole('button', { name: 'Sign in', exact: true });

async function signIn(page, login, press = 'Continue') {
  await inMasthead(page).click();
  await page.getByLabel('Login').fill(login);
  await button(page, press).click();
}

async function signedIn(venue, login) {
  const page = await venue.visit({ at: '#/you' });
  await signIn(page, login);
  await sees(page, `You play as ${login}.`);
  return page;
}

/** As if the ID token's time had passed on this device. */
const age = (page) =>
  page.evaluate((ms) => {
    const tokens = JSON.parse(localStorage['parlour.tokens']);
    const aged = { ...tokens, renewAt: tokens.renewAt - ms, expiresAt: tokens.expiresAt - ms };
    localStorage['parlour.tokens'] = JSON.stringify(aged);
  }, TOKEN_SECONDS * 1000);

describeInBrowser('signing in, with guests on', (venue) => {
  useProvider(venue);

  test('a guest comes back to their game in their seat, stays signed in, and finds it on another device', async () => {
    const { ada, grace, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await signIn(page, 'Lovelace');
    await sees(page, 'You are signed in as Lovelace. Your games and ratings came with you.');
    expect(page.url()).toBe(`${venue.server.url}/${at(game)}`);
    await expect(ada.me()).rejects.toMatchObject({ code: 'unauthenticated' });

    await page.reload();
    await grace.sendChat(game.id, 'Welcome back');
    await sees(page, 'Welcome back');
    await page.getByRole('textbox', { name: 'Message' }).fill('Thank you');
    await Promise.all([
      page.waitForResponse((each) => each.request().method() === 'POST'),
      button(page, 'Send').click(),
    ]);
    expect((await grace.chat(game.id)).messages[1]).toMatchObject({ playerId: idOf(ada), name: 'Lovelace' });

    const other = await signedIn(venue, 'Lovelace');
    await other.goto('/#/');
    await other.getByRole('link', { name: /Pig with Grace/ }).waitFor();
    // The page behind the dialog may ask as the guest just after they have become the account.
    venue.expectComplaints(/status of 401/);
  });

  test('a sign-in that is cancelled, fails or has the wrong state leaves the guest as they were', async () => {
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token, at: '#/you' });
    async function isUnchanged(words) {
      await sees(page, words);
      await sees(page, 'You play as Ada.');
      expect([page.url(), await stored(page, 'token'), await stored(page, 'tokens')]).toEqual([
        `${venue.server.url}/#/you`,
        ada.token,
        null,
      ]);
      await page.keyboard.press('Escape');
    }

    await signIn(page, '', 'Cancel');
    await isUnchanged('Signing in was cancelled.');
    await signIn(page, '', 'Break');
    await isUnchanged('did not answer, or reported a fault');
    provider.isDown = true;
    await inMasthead(page).click();
    await isUnchanged('did not answer, or reported a fault');
    provider.isDown = false;

    // A good code, for a request that is not quite the one which this tab made.
    const [request] = await Promise.all([page.waitForRequest(/\/auth\?/), inMasthead(page).click()]);
    await page.getByLabel('Login').waitFor();
    await page.goto(request.url().replace('state=', 'state=other'));
    await page.getByLabel('Login').fill('Mallory');
    await button(page, 'Continue').click();
    await isUnchanged('not to a sign-in that this tab began');
    expect((await ada.me()).player.name).toBe('Ada');
    venue.expectComplaints(/status of 502/);
  });

  test('a guest whose account already has a player chooses between the two', async () => {
    await signedIn(venue, 'Hopper');
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token, at: '#/you' });
    await signIn(page, 'Hopper');
    await sees(page, 'It plays here as Hopper');
    await expectAccessible(page);
    await button(page, 'Stay a guest').click();
    await sees(page, 'You play as Ada.');

    await signIn(page, 'Hopper');
    await button(page, 'Switch to the account').click();
    await sees(page, 'You play as Hopper.');
    expect((await ada.me()).player.name).toBe('Ada');
    venue.expectComplaints(/status of 40[49]/);
  });

  test('two tabs renew an old token once, and signing out ends it in both and at the provider', async () => {
    const page = await signedIn(venue, 'Noether');
    const tab = await page.context().newPage();
    await age(page);
    await Promise.all([page.reload(), tab.goto('/#/you')]);
    for (const each of [page, tab]) await sees(each, 'You play as Noether.');
    expect(provider.renewals).toBe(1);

    await Promise.all([
      page.context().waitForEvent('response', (each) => each.url().endsWith('/revocation')),
      button(page, 'Sign out').click(),
    ]);
    await inMasthead(tab).waitFor();
    expect([await stored(tab, 'token'), await stored(tab, 'tokens')]).toEqual([null, null]);
    expect(provider.revocations).toBeGreaterThan(0);
    await inMasthead(page).click();
    await page.getByLabel('Login').waitFor();
    venue.expectComplaints(NO_PROFILE);
  });

  test('a provider that is down signs nobody out, and a token that the server refuses is renewed', async () => {
    const page = await signedIn(venue, 'Germain');
    await age(page);
    provider.isDown = true;
    await page.reload();
    await sees(page, 'You are offline');
    provider.isDown = false;
    await sees(page, 'You play as Germain.');

    await page.evaluate(() => {
      localStorage['parlour.tokens'] = localStorage['parlour.tokens'].replace('"idToken":"', '$&spoilt');
    });
    await page.reload();
    await sees(page, 'You play as Germain.');
    expect(provider.renewals).toBe(2);
    venue.expectComplaints(/status of (502|401|404)/);
  });

  test('a sign-in that cannot be renewed asks for another, and makes no guest meanwhile', async () => {
    provider.givesRefreshTokens = false;
    const page = await signedIn(venue, 'Kovalevskaya');
    const before = await stored(page, 'token');
    await page.goto('/#/');
    await sees(page, 'The games that you play will wait for you here.');
    await age(page);
    await button(page, 'Play a bot').dispatchEvent('click');
    await sees(page, 'Your sign-in has run out');
    await page.getByText('Sending').waitFor({ state: 'detached' });
    expect(await stored(page, 'token')).toBeNull();
    await button(page, 'Sign in again').click();
    await sees(page, 'You are signed in as Kovalevskaya.');
    expect(await stored(page, 'token')).toBe(before);
    // Its request for the profile may still be on its way.
    await page.close();
    venue.expectComplaints(NO_PROFILE);
  });
});

describeInBrowser('signing in, with guests off', (venue) => {
  useProvider(venue, { PARLOUR_GUESTS: 'off' });

  test('a visitor follows an invitation’s link, signs in, sits down, and may delete their data', async () => {
    const host = await signedIn(venue, 'Ada');
    await host.goto('/#/');
    await button(host, 'Invite a friend').click();
    await sees(host, '1 of 2 seats');

    const page = await venue.visit({ at: host.url() });
    await button(page, 'Take a seat').click();
    await sees(page, 'This server takes no guests. Sign in instead.');
    expect(await page.getByLabel('Your name').count()).toBe(0);
    await signIn(page, 'Grace');
    await button(page, 'Take a seat').click();
    for (const each of [page, host]) await sees(each, 'The game began.');

    await page.goto('/#/you');
    await button(page, 'Delete my data').click();
    await button(page, 'Yes, delete it').click();
    await sees(page, 'Sign in to play here.');
    expect(await stored(page, 'tokens')).toBeNull();
    venue.expectComplaints(/status of 40[34]/);
  });
});
