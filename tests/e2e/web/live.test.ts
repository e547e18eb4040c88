import { cardName } from '../../../lib/rules/cards.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { expectAccessible } from './accessible.ts';
import { at, idOf, meet } from './company.ts';
import { button, card, gameIdOf, hand, reloadWithoutSocket, requestsTo, result, sees } from './pages.ts';
import { named, player, sitAt } from './positions.ts';

const hasTitle = (page, title) => page.waitForFunction((wanted) => document.title === wanted, title);
const inHeader = (page, name) => page.getByRole('banner').getByRole('link', { name, exact: true });
const present = (page) => page.getByRole('img', { name: 'At the table' });
const away = (page) => page.getByText('away', { exact: true });

/** Opens a page, and waits until the server has agreed to tell it of the player's games. */
async function listening(venue, { token }, address = '') {
  const page = await venue.visit({ token, at: 'v1/health' });
  await page.clock.install();
  const socket = page.waitForEvent('websocket');
  const heard = socket.then((it) => it.waitForEvent('framereceived', ({ payload }) => payload.includes('"listening"')));
  await page.goto(`/${address}`);
  await heard;
  return page;
}

describeInBrowser('who is at the table', (venue) => {
  test.each([
    ['a waiting room', { players: 4, bots: ['easy'] }],
    ['Pig', { players: 3, bots: ['easy'] }],
    ['Gin Rummy', { rules: 'gin-rummy' }],
    ['Hold’em', { rules: 'holdem' }],
  ])('%s shows the other person coming and going, and says nothing of a bot or the viewer', async (_, request) => {
    const { ada, grace, game } = await meet(venue, request);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await away(page).waitFor();
    expect(await present(page).count()).toBe(0);

    const other = await venue.visit({ token: grace.token, at: at(game) });
    await Promise.all([page, other].map((each) => present(each).waitFor()));
    expect(await away(page).count()).toBe(0);

    // Her socket stays open for her other games.
    await inHeader(other, 'Your page').click();
    await away(page).waitFor();
    await other.goBack();
    await present(page).waitFor();
    await other.close();
    await away(page).waitFor();
  });

  test('nobody is called away by a page that is not told: a spectator’s, or one with no socket', async () => {
    const { ada, grace, game } = await meet(venue, { visibility: 'public' });
    const spectator = await venue.visit({ at: at(game) });
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await away(page).waitFor();
    await reloadWithoutSocket(page);
    await grace.resign(game.id);
    for (const each of [spectator, page]) {
      await result(each).waitFor();
      expect(await each.locator('.presence').count()).toBe(0);
    }
  });
});

describeInBrowser('the player’s other games', (venue) => {
  test('an invitation shows on a leaderboard and in its title, and goes when it is called off', async () => {
    const [ada, grace] = [await player(venue), await player(venue, '<b>Grace')];
    const page = await listening(venue, ada, '#/leaderboard/pig');
    const { id } = await grace.startGame({ rules: 'rummy', invite: [idOf(ada)] });
    await inHeader(page, 'Invitation from <b>Grace: Rummy').waitFor();
    await page.waitForFunction(() => document.title.startsWith('1 invitation · '));
    await grace.leave(id);
    await page.locator('.elsewhere').waitFor({ state: 'detached' });
    await page.waitForFunction(() => !document.title.includes('invitation'));
  });

  test('a turn elsewhere shows at a table, and leads to its game; two calls lead home', async () => {
    const { ada, grace, game } = await meet(venue);
    const held = await ada.move(await ada.getGame(game.id), { move: 'hold' });
    const here = await ada.startGame({ rules: 'rummy', bots: ['easy'] });
    const page = await listening(venue, ada, at(here));
    await sees(page, 'Your turn');
    expect(await page.locator('.elsewhere').count()).toBe(0);

    await grace.move(held, { move: 'hold' });
    await page.waitForFunction(() => document.title.startsWith('Your turn elsewhere (1) · '));
    await inHeader(page, 'Other game: your turn in Pig').click();
    await inHeader(page, 'Other game: your turn in Rummy').waitFor();
    expect(gameIdOf(page)).toBe(game.id);

    await grace.startGame({ rules: 'pig', invite: [idOf(ada)] });
    const both = inHeader(page, '2 for you: Your turn elsewhere (1), 1 invitation');
    await both.waitFor();
    await ada.move(await ada.getGame(game.id), { move: 'hold' });
    await sees(page, 'Grace’s turn');
    await expectAccessible(page);
    await both.click();
    await hasTitle(page, 'Your turn (1), 1 invitation · Parlour');
  });

  test('the home page follows an invitation, a turn and a result, and does not poll for them', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    const page = await listening(venue, ada);
    const row = page.getByRole('region', { name: 'My games' }).getByRole('link');
    const { id } = await grace.startGame({ rules: 'pig', invite: [idOf(ada)] });
    await hasTitle(page, '1 invitation · Parlour');
    await grace.move(await ada.joinGame(id), { move: 'hold' });
    await hasTitle(page, 'Your turn (1) · Parlour');
    await grace.resign(id);
    await row.getByText('You won').waitFor();
    await hasTitle(page, 'Pull up a chair · Parlour');

    await page.waitForLoadState('networkidle');
    // The public games are still polled, which shows that time has passed.
    const lobby = requestsTo(page, /\/v1\/games\?/);
    const poll = async (count) => {
      while (lobby.length < count) await page.clock.runFor(5000);
    };
    await poll(1);
    const own = requestsTo(page, /\/players\/me\/games/);
    await poll(9);
    expect(own).toEqual([]);
  });

  test('with no socket, an invitation still comes by a poll', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    const page = await listening(venue, ada, '#/you');
    await reloadWithoutSocket(page);
    await grace.startGame({ rules: 'pig', invite: [idOf(ada)] });
    await page.clock.runFor(16_000);
    await inHeader(page, 'Invitation from Grace: Pig').waitFor();
  });
});

describeInBrowser('a move that shows at once', (venue) => {
  /** The next request for that move waits, until the test answers it or lets it through. */
  async function holdUp(page, name, act) {
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await page.route(`**/${name}`, (route) => hold(route), { times: 1 });
    await act();
    return held;
  }

  const position = (rules, wanted) => ({
    rules,
    choose: ({ moves }) => moves[0],
    until: ({ moves }) => named(moves, wanted).length > 0,
  });

  /** Ada has discarded, and the server has not yet heard. */
  async function discarding(rules) {
    const table = await sitAt(venue, position(rules, 'discardCard'));
    const { page, moves, view } = table;
    const name = cardName(named(moves, 'discardCard')[0].card);
    await card(page, name).press('Space');
    const route = await holdUp(page, 'discardCard', () => button(page, 'Discard').click());
    const onPile = page.locator('.piles').getByRole('button', { name });
    await onPile.waitFor();
    expect(await hand(page).count()).toBe(view.hand.length - 1);
    return { ...table, route, onPile, inHand: card(page, name), name };
  }

  test.each(['rummy', 'basic-rummy', 'gin-rummy'])(
    'a discard in %s is on the pile before it is sent',
    async (rules) => {
      const { page, route, onPile, name } = await discarding(rules);
      const drawn = await onPile.locator('svg').last().elementHandle();
      await route.continue();
      await sees(page, `You discarded the ${name}`);
      expect(await drawn.evaluate(({ isConnected }) => isConnected)).toBe(true);
    },
  );

  test('one that is refused goes back to the hand, and can be made again', async () => {
    const { page, route, onPile, inHand, name } = await discarding('basic-rummy');
    await route.fulfill({ status: 422, json: { title: 'No', status: 422, code: 'illegal-move', detail: 'Not that.' } });
    await sees(page, 'Not that.');
    await inHand.waitFor();
    expect(await onPile.count()).toBe(0);
    await button(page, 'Discard').click();
    await sees(page, `You discarded the ${name}`);
    venue.expectComplaints(/status of 422/);
  });

  test('one that is overtaken from another device gives way to the true game', async () => {
    const { page, players, id, moves, onPile, inHand, view } = await discarding('rummy');
    const other = named(moves, 'discardCard')[1];
    await players[0].move(await players[0].getGame(id), other);
    await sees(page, `You discarded the ${cardName(other.card)}`);
    await inHand.waitFor();
    expect([await onPile.count(), await hand(page).count()]).toEqual([0, view.hand.length - 1]);
  });

  test('so does one that is overtaken by the end of the game', async () => {
    const { page, players, id, route, onPile } = await discarding('rummy');
    await players[1].resign(id);
    await result(page).waitFor();
    expect(await onPile.count()).toBe(0);
    await route.continue();
    await page.getByRole('alert').getByRole('button').waitFor();
    expect(await onPile.count()).toBe(0);
    venue.expectComplaints(/status of 409/);
  });

  test('a draw from the deck waits for the server', async () => {
    const { page, view } = await sitAt(venue, position('basic-rummy', 'drawCard'));
    await sees(page, 'Your turn');
    const route = await holdUp(page, 'drawCard', () => page.keyboard.press('d'));
    await sees(page, 'Sending your move');
    expect(await hand(page).count()).toBe(view.hand.length);
    await route.continue();
    await hand(page).nth(view.hand.length).waitFor();
  });

  test('a call in Hold’em moves the chips', async () => {
    const { ada, game } = await meet(venue, { rules: 'holdem', options: { smallBlind: 3, bigBlind: 7 } });
    const page = await venue.visit({ token: ada.token, at: at(game) });
    const route = await holdUp(page, 'call', () => button(page, 'Call 4').click());
    const bets = () => page.locator('.holdem-bet').filter({ hasText: '7' }).count();
    await sees(page, 'Sending your move');
    expect(await bets()).toBe(2);
    await route.continue();
    await sees(page, 'You called');
    expect(await bets()).toBe(2);
  });
});
