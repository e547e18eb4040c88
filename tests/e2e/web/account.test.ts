import { createClient } from 'parlour/client';
import { describeInBrowser } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { at, idOf, meet } from './company.ts';
import { button, gameIdOf, hasLostFocus, requestsTo, resign, sees } from './pages.ts';
import { player } from './positions.ts';

const stored = (page, key) => page.evaluate((name) => localStorage.getItem(`parlour.${name}`), key);

const clientOf = async (page) => createClient({ url: new URL(page.url()).origin, token: await stored(page, 'token') });
const isCalled = (page, name) =>
  page.waitForFunction((text) => document.querySelector('[autocomplete=nickname]')?.value === text, name);

/** The home page has its answers, so none of its own requests will learn of a deletion first. */
async function isSettled(page) {
  await isCalled(page, 'Ada');
  await sees(page, 'The games that you play will wait for you here.');
  await page.getByText('Looking…').waitFor({ state: 'detached' });
}

async function enter(page, code) {
  await page.getByLabel('Code from another device').fill(code);
  await button(page, 'Use code').click();
}

describeInBrowser('a second device', (venue) => {
  test('a code takes a player, with their name and games, to a new browser, once', async () => {
    const { ada } = await meet(venue);
    const first = await venue.visit({ token: ada.token });
    await first.getByRole('link', { name: 'Your page' }).click();
    await button(first, 'Show a code').click();
    const code = await first.locator('code').textContent();

    const second = await venue.visit({ at: '#/you' });
    await enter(second, ` ${code.toLowerCase()} `);
    await second.getByRole('link', { name: /Pig with Grace/ }).waitFor();
    await isCalled(second, 'Ada');

    const third = await venue.visit({ at: '#/you' });
    await enter(third, code);
    await sees(third, 'That code is wrong, used, replaced or over ten minutes old.');
    expect(await stored(third, 'token')).toBeNull();
    venue.expectComplaints(/status of 401/);
  });

  test('a code whose answers are lost still works, after a reload too', async () => {
    const { ada } = await meet(venue);
    const page = await venue.visit({ at: '#/you' });
    await page.route('**/players/link', (route) => route.fetch().then(() => route.abort()));
    await Promise.all([page.waitForEvent('requestfailed'), enter(page, (await ada.createLink()).code)]);
    await page.goto('about:blank');
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.goto('/#/you');
    await button(page, 'Use code').click();
    await page.getByRole('link', { name: /Pig with Grace/ }).waitFor();
    venue.expectComplaints(/net::ERR_/);
  });

  test('a name is changed on the player’s own page, and the other device shows it and plays under it', async () => {
    const ada = await player(venue);
    const other = await venue.visit({ token: ada.token, hasty: true });
    await other.getByLabel('Your name').fill('Ada');
    await other.getByLabel('Your name').blur();
    const page = await venue.visit({ token: ada.token, at: '#/you' });
    for (const [name, answer] of [
      ['deleted  player', 'Name must not be the one that deleted players are given.'],
      ['Countess', 'You play as Countess.'],
    ]) {
      await page.getByLabel('Your name').fill(name);
      await page.keyboard.press('Enter');
      await sees(page, answer);
    }

    await other.clock.runFor(15_000);
    await isCalled(other, 'Countess');
    await other.clock.runFor(1000);
    await button(other, 'Invite a friend').click();
    await sees(other, '1 of 2 seats');
    expect((await ada.getGame(gameIdOf(other))).seats[0].name).toBe('Countess');
    venue.expectComplaints(/status of 400/);
  });

  test('the name field takes no typing until the name has loaded, so the two are never joined', async () => {
    const page = await venue.visit({ token: (await player(venue)).token });
    await page.route('**/players/me', () => {});
    await page.reload();
    expect(await page.getByLabel('Your name').isEditable()).toBe(false);
  });

  /** In another tab of the same browser. */
  async function become(page, client) {
    const tab = await page.context().newPage();
    await tab.goto('/#/you');
    await enter(tab, (await client.createLink()).code);
    await button(tab, 'Yes, replace').click();
    await sees(tab, 'Pull up a chair');
  }

  test('a deletion that is still being sent spares the player whom the browser becomes', async () => {
    const [ada, dax] = [await player(venue), await player(venue, 'Dax')];
    const page = await venue.visit({ token: dax.token, at: '#/you' });
    await page.route('**/players/me', (route) =>
      route.request().method() === 'DELETE' ? route.abort() : route.continue(),
    );
    await button(page, 'Delete my data').click();
    await button(page, 'Yes, delete it').click();
    await sees(page, 'Sending your request to be deleted');
    await become(page, ada);
    await sees(page, 'You play as Ada.');
    await page.unrouteAll();
    await page.getByText('Sending your request').waitFor({ state: 'detached' });
    expect((await ada.me()).player.name).toBe('Ada');
    venue.expectComplaints(/net::ERR_/);
  });

  test('what a tab kept for one player is not sent as the next', async () => {
    const { ada, grace, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token });
    await page.route(/\/(token|chat|resign)$/, (route) =>
      route.request().method() === 'POST' ? route.abort() : route.continue(),
    );
    await page.getByLabel('Your name').fill('Countess');
    await page.getByRole('link', { name: /Pig with Grace/ }).click();
    await page.getByRole('textbox', { name: 'Message' }).fill('I give up');
    await button(page, 'Send').click();
    await resign(page);
    await sees(page, /Sending .*your resignation/);
    await page.goto('about:blank');
    await page.unrouteAll();
    await become(page, grace);

    await page.goBack();
    await page.getByRole('textbox', { name: 'Message' }).fill('Hello');
    await button(page, 'Send').click();
    await page.getByRole('log', { name: 'Messages' }).getByText('Hello').waitFor();
    await page.goto('/#/');
    await button(page, 'Invite a friend').click();
    await sees(page, '1 of 2 seats');
    expect({
      status: (await grace.getGame(game.id)).status,
      said: (await grace.chat(game.id)).messages.map(({ text }) => text),
      name: (await grace.me()).player.name,
    }).toEqual({ status: 'active', said: ['Hello'], name: 'Grace' });
    venue.expectComplaints(/net::ERR_/);
  });

  test('a guest is warned before being replaced, and a wrong code costs them nothing', async () => {
    const [ada, dax] = [await player(venue), await player(venue, 'Dax')];
    const { code } = await ada.createLink();
    const page = await venue.visit({ token: dax.token });
    await page.getByLabel('Your name').fill('Dax');
    await page.goto('#/you');
    const tries = requestsTo(page, /players\/link$/);
    await enter(page, 'short');
    await sees(page, 'A code has twelve letters and digits.');
    await enter(page, code);
    await button(page, 'Keep this guest').click();
    expect(tries).toEqual([]);

    await enter(page, 'ZZZZ-ZZZZ-ZZZZ');
    await button(page, 'Yes, replace').click();
    await sees(page, 'That code is wrong');
    expect(await stored(page, 'token')).toBe(dax.token);

    await enter(page, code);
    await button(page, 'Yes, replace').click();
    await button(page, 'Invite a friend').click();
    await sees(page, '1 of 2 seats');
    expect((await ada.getGame(gameIdOf(page))).seats[0]).toMatchObject({ playerId: idOf(ada), name: 'Ada' });
    venue.expectComplaints(/status of 401/);
  });
});

describeInBrowser('deleting a player', (venue) => {
  test('asks first, and then every tab is a newcomer’s', async () => {
    const { ada, grace, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token });
    await page.getByLabel('Your name').fill('Ada');
    const tab = await page.context().newPage();
    await tab.goto('/');
    await button(tab, 'Your turn (1)').waitFor();
    const rival = await venue.visit({ token: grace.token, at: at(game) });

    await page.goto('#/you');
    await button(page, 'Delete my data').click();
    await button(page, 'Keep my data').click();
    expect((await grace.profile(idOf(ada))).player.name).toBe('Ada');
    await button(page, 'Delete my data').click();
    await button(page, 'Yes, delete it').click();
    await sees(page, 'Your data has been deleted.');
    await sees(page, 'You become a guest here when you first sit down.');
    expect([await stored(page, 'token'), await hasLostFocus(page)]).toEqual([null, false]);
    await sees(rival, 'Deleted player resigned.');

    await sees(tab, 'The games that you play will wait for you here.');
    await isCalled(tab, '');
    await button(tab, 'Play a bot').click();
    await sees(tab, 'The game began.');
    await expect(grace.profile(idOf(ada))).rejects.toMatchObject({ code: 'not-found' });
  });

  test('a late refusal of their token does not sign out the new guest', async () => {
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token });
    await isSettled(page);
    await ada.deleteMe();
    let late;
    await page.route('**/me/token', (route) => (late ? route.continue() : (late = route)));
    await page.getByLabel('Your name').fill('Countess');
    await button(page, 'Invite a friend').click();
    await sees(page, '1 of 2 seats');
    await sees(page, 'Sending your name');
    await late.continue();
    await page.getByText('Sending your name').waitFor({ state: 'detached' });
    expect(await stored(page, 'token')).not.toBeNull();
    expect((await (await clientOf(page)).me()).player.name).toBe('Countess');
    venue.expectComplaints(/status of 401/);
  });

  test('their other device says so when it sits down, and goes on as a new guest', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    const { token } = ada;
    const game = await grace.startGame({ rules: 'pig' });
    const [home, room] = [await venue.visit({ token }), await venue.visit({ token, at: at(game) })];
    await isSettled(home);
    await isCalled(room, 'Ada');
    await ada.deleteMe();

    await button(home, 'Play a bot').click();
    await button(room, 'Take a seat').click();
    for (const page of [home, room]) {
      await sees(page, 'The game began.');
      await sees(page, 'The server no longer knows you');
      await button(page, 'Resign').waitFor();
      expect(await stored(page, 'token')).not.toBe(token);
      expect((await (await clientOf(page)).me()).player.name).toMatch(/^Guest/);
    }
    venue.expectComplaints(/status of 40[134]/);
  });
});

describeInBrowser('a guest whom the server forgets for a time', (venue) => {
  const UNKNOWN = { status: 401, json: { code: 'unauthenticated', detail: 'Unknown.', status: 401 } };

  test.each(['only looked', 'played as a new guest'])('is themselves again, having %s meanwhile', async (how) => {
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token });
    await isSettled(page);
    const { port, data } = venue.server;
    async function returnTo(options) {
      await page.goto('about:blank');
      await venue.server.signal('SIGTERM');
      venue.server = await startServer({ port, ...options });
      await page.goto('/');
    }

    await returnTo({});
    const empty = venue.server;
    await sees(page, 'The server no longer knows you');
    if (how !== 'only looked') {
      await button(page, 'Play a bot').click();
      await sees(page, 'The game began.');
    }
    expect(await stored(page, 'token')).not.toBe(ada.token);

    await returnTo({ data });
    await empty.stop();
    await isSettled(page);
    expect(await stored(page, 'token')).toBe(ada.token);
    expect(await page.getByText('The server no longer knows you').count()).toBe(0);
    venue.expectComplaints(/status of 401/);
  });

  test('is themselves at the next press in a tab that stayed open, and keeps their name', async () => {
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token });
    await isSettled(page);
    await page.route('**/v1/players/me', (route) => route.fulfill(UNKNOWN));
    await page.reload();
    await sees(page, 'The server no longer knows you');
    await page.getByLabel('Your name').fill('Bob');

    await page.unrouteAll();
    await button(page, 'Play a bot').click();
    await sees(page, 'The game began.');
    expect((await (await clientOf(page)).me()).player).toMatchObject({ id: idOf(ada), name: 'Ada' });
    expect(await stored(page, 'refused')).toBe('[]');
    venue.expectComplaints(/status of 401/);
  });

  test('stays themselves through a late refusal of the guest who stood in', async () => {
    const [ada, interim] = [await player(venue, 'Countess'), await player(venue)];
    const page = await venue.visit({ token: interim.token });
    await isSettled(page);
    const held = new Promise((hold) => page.route('**/v1/games', hold, { times: 1 }));
    await button(page, 'Play a bot').click();
    const late = await held;
    const other = await page.context().newPage();
    await other.goto('/');
    await other.evaluate((token) => localStorage.setItem('parlour.token', token), ada.token);
    await isCalled(page, 'Countess');

    const again = page.waitForResponse((answer) => answer.url().endsWith('/v1/games') && answer.ok());
    await late.fulfill(UNKNOWN);
    await again;
    expect(await stored(page, 'token')).toBe(ada.token);
    expect(await page.getByText('The server no longer knows you').count()).toBe(0);
    venue.expectComplaints(/status of 401/);
  });
});
