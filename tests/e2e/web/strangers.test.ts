import { connect } from '../../../lib/server/index.ts';
import config from '../../../parlour.config.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { at, idOf, MARKUP, meet } from './company.ts';
import { button, choose, gameIdOf, sees } from './pages.ts';
import { player } from './positions.ts';

const region = (page, name) => page.getByRole('region', { name, exact: true });
const link = (within, name) => within.getByRole('link', { name, exact: true });
const texts = (page) => region(page, 'Chat').locator('li p').allTextContents();
const blockedBy = async (client) => (await client.blocks()).players.map(({ name }) => name);

async function asOperator(venue, act) {
  const server = connect(config, { table: 'parlour', dynamodb: venue.server.dynamodb });
  return act(server).finally(() => server.close());
}

const reportsOf = async (venue, client) =>
  (await asOperator(venue, (server) => server.reports())).reports.filter(({ player }) => player.id === idOf(client));

async function report(page) {
  await button(page, 'Report').click();
  await button(page, 'Send report').click();
}

describeInBrowser('blocking', (venue) => {
  test('from the chat hides their messages at once, and Unblock on your page brings them back', async () => {
    const { ada, grace, game } = await meet(venue, { players: 3 });
    const edsger = await player(venue, 'Edsger');
    await edsger.joinGame(game.id);
    await grace.sendChat(game.id, 'Boo');
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await link(region(page, 'Chat'), 'Grace').click();
    await button(page, 'Block').click();
    await sees(page, 'Grace is blocked.');
    await grace.sendChat(game.id, 'Boo again');
    await edsger.sendChat(game.id, 'Hello');
    await sees(page, 'Hello');
    expect([await texts(page), gameIdOf(page)]).toEqual([['Hello'], game.id]);

    await link(page, 'Your page').click();
    await link(region(page, 'Blocked players'), 'Grace').waitFor();
    await link(region(page, 'Recent opponents'), 'Edsger').waitFor();
    expect(await region(page, 'Recent opponents').getByRole('listitem').count()).toBe(1);
    await button(page, 'Unblock').click();
    await link(region(page, 'Recent opponents'), 'Grace').waitFor();
    await page.goBack();
    await sees(page, 'Boo again');
  });

  test.each([
    ['a waiting room', { players: 3 }],
    ['a table', {}],
    ["a table of Hold'em", { rules: 'holdem' }],
  ])('from a seat in %s, whose name then offers Unblock', async (_, request) => {
    const { ada, game } = await meet(venue, request);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await link(page, 'Grace').click();
    await button(page, 'Block').click();
    await sees(page, 'Grace is blocked.');
    expect(await blockedBy(ada)).toEqual(['Grace']);
    await link(page, 'Grace').click();
    await button(page, 'Unblock').click();
    await sees(page, 'no longer blocked');
    expect(await blockedBy(ada)).toEqual([]);
  });

  test('from an invitation takes all of theirs away', async () => {
    const [ada, pest] = [await player(venue), await player(venue, MARKUP)];
    for (const rules of ['pig', 'rummy']) await pest.startGame({ rules, invite: [idOf(ada)] });
    const page = await venue.visit({ token: ada.token });
    await button(page, 'Block or report').first().click();
    await page.getByRole('dialog', { name: MARKUP }).waitFor();
    await button(page, 'Block').click();
    await region(page, 'Invitations').waitFor({ state: 'detached' });
  });

  test("a browser's mutes become blocks, once, and an outage loses none", async () => {
    const [ada, gone, grace, edsger] = await Promise.all(
      ['Ada', 'Gone', 'Grace', 'Edsger'].map((name) => player(venue, name)),
    );
    const muted = [gone, grace, edsger].map(idOf).join(' ');
    await gone.deleteMe();
    const page = await venue.visit({ token: ada.token, at: '#/you' });
    await sees(page, 'Nobody.');
    await page.evaluate((ids) => (localStorage['parlour.muted'] = ids), muted);
    await page.route(`**/blocks/${idOf(edsger)}`, (route) => route.abort());
    const hasFailed = (request) => request.url().endsWith(`/blocks/${idOf(edsger)}`);
    await Promise.all([page.waitForEvent('requestfailed', hasFailed), page.reload()]);
    expect(await page.evaluate(() => localStorage['parlour.muted'])).toBe(idOf(edsger));

    await page.unrouteAll();
    await page.reload();
    await link(region(page, 'Blocked players'), 'Edsger').waitFor();
    await page.waitForFunction(() => !('parlour.muted' in localStorage));
    expect(await blockedBy(ada)).toEqual(['Edsger', 'Grace']);
    venue.expectComplaints(/status of 404|net::ERR_FAILED/);
  });
});

describeInBrowser('reporting', (venue) => {
  test("from a result sends the reason, the words and that game's chat", async () => {
    const { ada, grace, game } = await meet(venue);
    await grace.sendChat(game.id, 'Boo');
    await grace.resign(game.id);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await link(region(page, 'The table'), 'Grace').click();
    await button(page, 'Report').click();
    await page.getByLabel('Reason').selectOption('Cheating');
    await page.getByLabel('What happened?').fill(' Loaded dice ');
    await button(page, 'Send report').click();
    await sees(page, 'Your report has been sent');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await reportsOf(venue, grace)).toMatchObject([
      { reason: 'cheating', text: 'Loaded dice', gameId: game.id, messages: [{ text: 'Boo' }] },
    ]);
  });

  test("names the last game together from a player's page, and none for a visitor who only watches", async () => {
    const { ada, grace, game } = await meet(venue, { visibility: 'public' });
    const page = await venue.visit({ token: ada.token, at: `#/player/${idOf(grace)}` });
    const watcher = await venue.visit({ at: at(game) });
    await link(watcher, 'Grace').click();
    for (const each of [page, watcher]) {
      await report(each);
      await sees(each, 'Your report has been sent');
    }
    expect((await reportsOf(venue, grace)).map(({ gameId }) => gameId)).toEqual([null, game.id]);
    venue.expectComplaints(/status of 403/);
  });

  test('shows a refusal inside its dialog', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    await asOperator(venue, (server) => server.ban(idOf(ada)));
    const page = await venue.visit({ token: ada.token, at: `#/player/${idOf(grace)}` });
    await report(page);
    await page.getByRole('dialog').getByRole('alert').getByText('banned you').waitFor();
    venue.expectComplaints(/status of 403/);
  });

  test('a silenced player is told until when, by their own clock, and keeps their message', async () => {
    const { ada, game } = await meet(venue);
    const { silencedUntil } = await asOperator(venue, (server) => server.silence(idOf(ada), 2));
    const page = await venue.visit({ token: ada.token, at: at(game), timezoneId: 'Asia/Tokyo' });
    await page.getByRole('textbox', { name: 'Message' }).fill('Hello?');
    await button(page, 'Send').click();
    const time = new Date(silencedUntil).toLocaleTimeString('en-GB', { timeZone: 'Asia/Tokyo', timeStyle: 'short' });
    await sees(page, new RegExp(`silenced you until \\d+ \\w+ \\d{4} at ${time}\\.`));
    await sees(page, 'Hello?');
    venue.expectComplaints(/status of 403/);
  });
});

describeInBrowser('finding company', (venue) => {
  test('a recent opponent is challenged from your page', async () => {
    const { ada, grace, game } = await meet(venue);
    await grace.resign(game.id);
    const page = await venue.visit({ token: ada.token, at: '#/you' });
    await link(region(page, 'Recent opponents'), 'Challenge').click();
    await button(page, 'Challenge').click();
    await page.waitForURL(/#\/game\//);
    expect((await grace.getGame(gameIdOf(page))).seats[1]).toMatchObject({ name: 'Grace', reserved: true });
  });

  test('a named queue says its terms, and pairs with those who chose it', async () => {
    const page = await venue.visit();
    await choose(page, 'Pig', 'Ada');
    await Promise.all([page.waitForResponse('**/quick-match'), button(page, /^Slow queue 1 day a turn/).click()]);
    await sees(page, /slow queue is rated, with 1 day for each turn\. It .* 6 hours for your first move/);
    const { id } = await (await player(venue, 'Grace')).quickMatch({ rules: 'pig', queue: 'slow' });
    await page.waitForURL(new RegExp(id));
    await sees(page, /(within|in) 6 hours/);
  });

  test("a waiting match's own address leads back to its queue", async () => {
    const ada = await player(venue);
    const page = await venue.visit({
      token: ada.token,
      at: at(await ada.quickMatch({ rules: 'pig', queue: 'quick' })),
    });
    await sees(page, /quick queue is rated, with 15 seconds for each turn\. .*: 50\./);
  });
});
