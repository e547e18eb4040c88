import { describeInBrowser } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { ARABIC, at, idOf, MARKUP, meet } from './company.ts';
import { button, log, requestsTo, result, sees } from './pages.ts';

const PHONE = { viewport: { width: 360, height: 560 } };
const chat = (page) => page.getByRole('region', { name: 'Chat' });
const field = (page) => page.getByRole('textbox', { name: 'Message' });
const lines = (page) => page.getByRole('log', { name: 'Messages' }).getByRole('listitem');
const texts = (page) => lines(page).locator('p').allTextContents();
const unsent = (page) => page.getByRole('list', { name: 'Not sent yet' }).getByRole('listitem');
const isEmptied = (page) =>
  page.waitForFunction(() => !document.querySelector('.unsent, .chat input:not(:placeholder-shown)'));

async function say(page, text) {
  await field(page).fill(text);
  await field(page).press('Enter');
}

describeInBrowser('chat', (venue) => {
  test('goes from the waiting room to the table, and a sentence under way is not taken for moves', async () => {
    const { ada, grace, game } = await meet(venue, { players: 3 });
    const [host, guest] = [
      await venue.visit({ token: ada.token, at: at(game) }),
      await venue.visit({ token: grace.token, at: at(game) }),
    ];
    await say(guest, 'Shall we?');
    await sees(host, 'Shall we?');
    await isEmptied(guest);
    expect(await lines(host).locator('strong').textContent()).toBe('Grace');

    await field(host).pressSequentially('Yes, ');
    await ada.startPlay(game.id);
    await sees(host, 'Your turn');
    await host.keyboard.type('here');
    await grace.resign(game.id);
    await result(host).waitFor();
    await host.keyboard.type(' we are');
    await host.keyboard.press('Enter');
    await sees(guest, 'Yes, here we are');
    expect(await log(host).allTextContents()).toEqual(['Grace resigned.', 'The game began.']);

    await guest.reload();
    await lines(guest).nth(1).waitFor();
    expect(await texts(guest)).toEqual(['Shall we?', 'Yes, here we are']);
  });

  test('shows markup, unbroken words and right-to-left text as text, within a phone', async () => {
    const { ada, grace, game } = await meet(venue, {}, MARKUP);
    const sent = [`${MARKUP} <b>&amp;</b> https://example.com`, 'W'.repeat(500), `${ARABIC}!`];
    for (const text of sent) await grace.sendChat(game.id, text);
    const page = await venue.visit({ token: ada.token, at: at(game), ...PHONE });
    await lines(page).nth(2).waitFor();
    expect(await texts(page)).toEqual(sent);
    expect(await lines(page).locator('strong').first().textContent()).toBe(MARKUP);
    expect(await page.locator('main :is(img, b), .chat p a').count()).toBe(0);
    const looks = await lines(page)
      .locator('p')
      .evaluateAll((all) => all.map((p) => [getComputedStyle(p).direction, p.scrollWidth <= p.clientWidth]));
    expect(looks).toEqual([
      ['ltr', true],
      ['ltr', true],
      ['rtl', true],
    ]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('marks what is unread until it has been on the screen, and remembers that', async () => {
    const { ada, grace, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token, at: at(game), ...PHONE });
    await chat(page).waitFor();
    for (const text of ['One', 'Two']) await grace.sendChat(game.id, text);
    await button(page, '2 new messages').click();
    await page.waitForFunction((id) => localStorage['parlour.read'] === `${id}:2`, game.id);
    expect(await button(page, /new message/).count()).toBe(0);

    await page.evaluate(() => scrollTo(0, 0));
    await page.reload();
    await grace.sendChat(game.id, 'Three');
    await lines(page).nth(2).waitFor();
    expect(await button(page, /new message/).textContent()).toBe('1 new');
  });

  test('shows a refusal and keeps the text', async () => {
    const { ada, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await say(page, '🎲'.repeat(502));
    await sees(page, 'A message has 500 characters at most. Take out 2.');

    // The server's minute cannot be held still, so its refusal is played back.
    const detail = 'The limit is 20 messages a minute. Try again in 1 min.';
    const json = { title: 'Too many requests', status: 429, code: 'rate-limited', detail, requestId: 'a' };
    await page.route('**/chat', (route) => route.fulfill({ status: 429, headers: { 'retry-after': '60' }, json }));
    await say(page, 'One more thing');
    await page.getByRole('alert').getByText(detail).waitFor();
    expect(await unsent(page).allTextContents()).toEqual(['One more thing']);

    await page.unroute('**/chat');
    await button(page, 'Send again').click();
    await isEmptied(page);
    expect([await texts(page), await page.getByText(detail).count()]).toEqual([['One more thing'], 0]);
    venue.expectComplaints(/status of 429/);
  });

  test('sends once for a double press, and once when answers are lost', async () => {
    const { ada, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await field(page).fill('Once');
    const sent = requestsTo(page, /chat$/);
    let release;
    let answersToLose = 0;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/chat', async (route) => {
      await held;
      const response = await route.fetch();
      await (answersToLose-- > 0 ? route.abort() : route.fulfill({ response }));
    });
    await button(page, 'Send').dblclick();
    await field(page).press('Enter');
    release();
    await isEmptied(page);
    expect(sent).toEqual([{ text: 'Once' }]);

    answersToLose = 2;
    await say(page, 'Twice');
    await isEmptied(page);
    expect((await ada.chat(game.id)).messages.map(({ text }) => text)).toEqual(['Once', 'Twice']);
    expect(await texts(page)).toEqual(['Once', 'Twice']);
    venue.expectComplaints(/net::ERR_/);
  });

  test('keeps messages apart that are typed at once, and keeps them and the next through a reload', async () => {
    const { ada, game } = await meet(venue);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await field(page).focus();
    await page.route('**/chat', (route) => route.fetch().then(() => route.abort()));
    for (const text of ['One', 'Two']) {
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    }
    await page.keyboard.type('Thr');
    expect(await field(page).inputValue()).toBe('Thr');
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.reload();
    await lines(page).nth(1).waitFor();
    expect([await texts(page), await field(page).inputValue()]).toEqual([['One', 'Two'], 'Thr']);
    venue.expectComplaints(/net::ERR_/);
  });

  test.each(['sits', 'has left'])('loses the name and the words of a deleted player who %s there', async (where) => {
    const { ada, grace, game } = await meet(venue, { players: where === 'sits' ? 2 : 3 });
    await grace.sendChat(game.id, 'Forget me');
    await ada.sendChat(game.id, 'Never');
    await (where === 'sits' ? grace.resign(game.id) : grace.leave(game.id));
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await sees(page, 'Forget me');
    await grace.deleteMe();
    await page.waitForFunction(() => !/Grace|Forget me/.test(document.body.textContent), null, { timeout: 10_000 });
    expect(await texts(page)).toEqual(['Never']);
  });

  test('is not there against bots, or for somebody who is watching or only invited', async () => {
    const { ada, grace, game } = await meet(venue, { visibility: 'unlisted' });
    const alone = await ada.startGame({ rules: 'pig', bots: ['easy'] });
    const invitation = await grace.startGame({ rules: 'pig', invite: [idOf(ada)] });
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await chat(page).waitFor();
    const elsewhere = await grace.startGame({ rules: 'pig', bots: ['easy'], visibility: 'unlisted' });
    for (const [other, sign] of [
      [alone, 'Easy bot'],
      [invitation, 'Grace invites you'],
      [elsewhere, 'You are watching'],
    ]) {
      await page.goto(at(other));
      await sees(page, sign);
      expect(await chat(page).count()).toBe(0);
    }
  });

  test('is not there on a server that has it off', async () => {
    const server = await startServer({ env: { PARLOUR_CHAT: 'off' } });
    try {
      const { ada, game } = await meet({ server });
      const page = await venue.visit({ origin: server.url, token: ada.token });
      const refused = page.waitForResponse(/chat$/);
      await page.goto(at(game));
      expect((await refused).status()).toBe(403);
      await button(page, 'Roll').click();
      await sees(page, 'You rolled');
      expect([await chat(page).count(), await page.locator('.notice.failure').count()]).toEqual([0, 0]);
      await page.close();
      venue.expectComplaints(/status of 403/);
    } finally {
      await server.stop();
    }
  });
});
