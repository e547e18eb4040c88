import { describeInBrowser } from '../../support/browser.ts';
import { at, idOf, meet } from './company.ts';
import { button, gameIdOf, hasLostFocus, requestsTo, sees } from './pages.ts';
import { player } from './positions.ts';

const stored = (page, key) => page.evaluate((name) => localStorage.getItem(`parlour.${name}`), key);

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
    expect(await second.getByLabel('Your name').inputValue()).toBe('Ada');

    const third = await venue.visit({ at: '#/you' });
    await enter(third, code);
    await sees(third, 'That code is wrong, used or over ten minutes old.');
    expect(await stored(third, 'token')).toBeNull();
    venue.expectComplaints(/status of 401/);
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
    await tab.waitForFunction(() => document.querySelector('[autocomplete=nickname]').value === '');
    await button(tab, 'Play a bot').click();
    await sees(tab, 'The game began.');
    await expect(grace.profile(idOf(ada))).rejects.toMatchObject({ code: 'not-found' });
  });

  test('their other device says so when it sits down, and goes on as a new guest', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    const { token } = ada;
    const game = await grace.startGame({ rules: 'pig' });
    const [home, room] = [await venue.visit({ token }), await venue.visit({ token, at: at(game) })];
    await ada.deleteMe();

    await button(home, 'Play a bot').click();
    await button(room, 'Take a seat').click();
    for (const page of [home, room]) {
      await sees(page, 'The game began.');
      await sees(page, 'The server no longer knows you');
      await button(page, 'Resign').waitFor();
      expect(await stored(page, 'token')).not.toBe(token);
    }
    venue.expectComplaints(/status of 40[134]/);
  });
});
