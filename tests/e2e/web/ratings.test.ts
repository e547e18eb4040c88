import { EventEmitter, once } from 'node:events';
import { describeInBrowser } from '../../support/browser.ts';
import { ARABIC, at, holdOnce, idOf, leaders, MARKUP, meet, rank, UNBROKEN } from './company.ts';
import { button, gameIdOf, hasLostFocus, reloadWithoutSocket, resign, result, sees } from './pages.ts';
import { player } from './positions.ts';

const link = (page, name) => page.getByRole('link', { name, exact: true });
const rows = (page) =>
  page.locator('tbody tr').evaluateAll((all) => all.map(({ cells }) => [...cells].map((cell) => cell.textContent)));

describeInBrowser('ratings', (venue) => {
  test('a rated game is made at home, takes no bot, and its ending says what it changed', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    const page = await venue.visit({ token: ada.token });
    await page.getByLabel('Hints').selectOption('On');
    await page.getByRole('group', { name: 'Rated' }).getByLabel('Yes').check();
    await button(page, 'Invite a friend').click();
    await sees(page, 'A rated game of Pig');
    expect(await button(page, 'Add a bot').count()).toBe(0);

    const game = await grace.joinGame(gameIdOf(page));
    await holdOnce(game, ada, grace);
    await grace.resign(game.id);
    await sees(page, 'to your rating');
    const [gain, loss] = (await ada.getGame(game.id)).ratingChanges;
    expect(await result(page).textContent()).toContain(
      `+${gain} to your rating, from 1500 to ${1500 + gain}.Grace\u00a0−${-loss}`,
    );

    await link(page, 'Another game').click();
    await sees(page, `Your rating ${1500 + gain}`);
    await button(page, 'Play a bot').click();
    await page.waitForURL(/#\/game\//);
    expect((await ada.getGame(gameIdOf(page))).rated).toBe(false);
  });

  test('an ending shows a loss by resigning before the other has moved, and nothing of ratings in another game', async () => {
    const { ada, game } = await meet(venue, { rated: true });
    await holdOnce(game, ada);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await resign(page);
    await sees(page, '−158 to your rating');

    const friendly = await ada.startGame({ rules: 'pig', bots: ['easy'] });
    await ada.resign(friendly.id);
    await page.goto(at(friendly));
    await sees(page, 'Easy bot won');
    expect(await result(page).textContent()).not.toMatch(/rating/);
  });

  test('an old result shows the rating before and after that game', async () => {
    const { ada, grace, game } = await meet(venue, { rated: true });
    const next = await ada.startGame({ rules: 'pig', rated: true, invite: [idOf(grace)] });
    await grace.joinGame(next.id);
    const page = await venue.visit({ token: ada.token });
    for (const each of [game, next]) {
      await grace.resign(each.id);
      await page.goto(at(each));
      await sees(page, 'to your rating');
    }
    await page.goto(at(game));
    await sees(page, '+158 to your rating, from 1500 to 1658.');
  });

  test('a second challenge leads to the first, from a tab that did not know of it too', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    const visit = () => venue.visit({ token: ada.token, at: `#/player/${idOf(grace)}` });
    const pages = [await visit(), await visit()];
    await reloadWithoutSocket(pages[1]);
    for (const page of pages) await button(page, 'Challenge').waitFor();
    for (const page of pages) {
      await button(page, 'Challenge').click();
      await sees(page, 'A game of Pig');
    }
    expect((await grace.myGames()).games).toHaveLength(1);
    await pages[0].goBack();
    await sees(pages[0], 'You have invited them to Pig');
  });

  test('a leaderboard is paged, shows names as text, and leads to their pages', async () => {
    const ada = await player(venue);
    const names = [MARKUP, UNBROKEN, ARABIC, ...Array.from({ length: 19 }, (_, index) => `Rival ${index}`)];
    await rank(venue, 'rummy', [...leaders(names), { id: idOf(ada), name: 'Ada', rating: 1600, games: 5 }]);
    const page = await venue.visit({ token: ada.token, viewport: { width: 360, height: 640 } });
    await link(page, 'Leaderboard').click();
    await sees(page, 'Nobody is listed here yet.');
    await link(page, 'Rummy').click();
    await sees(page, 'Your rating is 1600, after 5 games.');
    await link(page, MARKUP).waitFor();
    const first = await rows(page);
    expect([first.length, first[0], first[2][1]]).toEqual([20, ['1', MARKUP, '2000', '12'], `\u2068${ARABIC}\u2069`]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await button(page, 'Next').press('Enter');
    await link(page, 'Ada').waitFor();
    expect((await rows(page)).at(-1)).toEqual(['23', 'Ada you', '1600', '5']);
    expect([await button(page, 'Next').isEnabled(), await hasLostFocus(page)]).toEqual([false, false]);
    await link(page, 'Rival 18').click();
    await sees(page, 'Play them');
    await page.goBack();
    await sees(page, 'Page 2');
    await link(page, 'Ada').waitFor();
    await button(page, 'Previous').click();
    await link(page, MARKUP).click();
    await page.getByRole('heading', { name: MARKUP }).waitFor();
    expect([await rows(page), await page.locator('main img').count()]).toEqual([[['Rummy', '2000', '12']], 0]);
  });

  test('a seat leads to its player, who is challenged to a rated game and accepts at home', async () => {
    const { ada, grace, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await link(page, 'Grace').click();
    await link(page, 'See their ratings, or challenge them').click();
    await sees(page, 'None yet.');
    await page.getByLabel('Game', { exact: true }).selectOption('Basic Rummy');
    await page.getByRole('group', { name: 'Rated' }).getByLabel('Yes').check();
    await page.getByLabel('Time for a turn').selectOption('5 minutes');
    await button(page, 'Challenge').click();
    await sees(page, 'Waiting for the others to accept');

    const home = await venue.visit({ token: grace.token });
    await button(home, '1 invitation').click();
    expect(await home.evaluate(() => document.activeElement.textContent)).toBe('Basic Rummy with Ada');
    await sees(home, 'Rated · 2 players · 5:00 a turn');
    await button(home, 'Accept').click();
    for (const each of [home, page]) await button(each, 'Resign').waitFor();
    expect(await grace.getGame(gameIdOf(home))).toMatchObject({ id: gameIdOf(page), rated: true, status: 'active' });
  });

  test('a newcomer can challenge, nobody can challenge themselves, and a deleted player has no page', async () => {
    const grace = await player(venue, 'Grace');
    const address = `#/player/${idOf(grace)}`;
    const own = await venue.visit({ token: grace.token, at: address });
    await sees(own, 'You play as Grace.');
    expect(await button(own, 'Challenge').count()).toBe(0);
    await own.close();

    const page = await venue.visit({ at: address });
    await page.getByLabel('Your name').fill('Dax');
    // Signing up makes the page look for open challenges. Here it finds the new one before the answer comes.
    const made = new EventEmitter();
    const isMade = once(made, 'made');
    await page.route('**/v1/players/me/games*', async (route) => {
      await isMade;
      await route.continue();
    });
    await page.route('**/v1/games', async (route) => {
      const response = await route.fetch();
      made.emit('made');
      await sees(page, 'You have invited them');
      await route.fulfill({ response });
    });
    await button(page, 'Challenge').click();
    await sees(page, 'A game of Pig');
    expect((await grace.getGame(gameIdOf(page))).seats.map(({ name }) => name)).toEqual(['Dax', 'Grace']);

    await grace.deleteMe();
    await page.goto(address);
    await sees(page, 'No such player');
    venue.expectComplaints(/status of 404/);
  });
});
