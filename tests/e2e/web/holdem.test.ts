import { describeInBrowser } from '../../support/browser.ts';
import { expectAccessible } from './accessible.ts';
import { at, UNBROKEN } from './company.ts';
import { button, gameIdOf, requestsTo, result, sees } from './pages.ts';
import { player } from './positions.ts';

const PHONE = { viewport: { width: 360, height: 640 } };
const DRAWN =
  '.holdem-plate, .holdem-hole, .holdem-bet, .holdem-button, .holdem-corner, .holdem-middle > *, .holdem input';

/** Runs in the page. Names what is outside the window or lies on something else. A seat's cards may go under its own plate. */
function misplaced(selector) {
  const drawn = [...document.querySelectorAll(`${selector}, .holdem-tray .button, .moves .button`)].map((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    // These two are wider than what they hold.
    const box = (element.matches('.holdem-hole, .holdem-pot') ? range : element).getBoundingClientRect();
    const owner = element.matches('.holdem-plate, .holdem-hole') ? element.parentElement : element;
    return { owner, box, name: `${element.className} ${element.textContent}` };
  });
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return drawn.flatMap(({ owner, box, name }) => [
    ...(box.left < 0 || box.right > innerWidth || box.top < 0 || box.bottom > innerHeight ? [name] : []),
    ...drawn.filter((other) => other.owner !== owner && meet(box, other.box)).map((other) => `${name} / ${other.name}`),
  ]);
}

describeInBrowser('Hold’em', (venue) => {
  test('two clicks seat you with bots, and only then does the board load', async () => {
    const page = await venue.visit(PHONE);
    const filesOfTheBoard = () =>
      page.evaluate(async () => {
        const names = performance.getEntriesByType('resource').map(({ name }) => name);
        const files = [...new Set(names)].filter((name) => /\.(js|css)$/.test(name));
        const texts = await Promise.all(files.map(async (name) => (await fetch(name)).text()));
        return texts.filter((text) => text.includes('holdem-table')).length;
      });
    const bots = page.getByRole('list', { name: 'Seats' }).getByText('Medium bot');
    await page.getByRole('radio', { name: /^Texas/ }).click();
    const { y, height } = await button(page, 'Play 5 bots').boundingBox();
    expect(y + height).toBeLessThan(640);
    expect(await filesOfTheBoard()).toBe(0);

    await button(page, 'Play 5 bots').click();
    await sees(page, 'Sit out');
    expect([await bots.count(), await filesOfTheBoard()]).toEqual([5, 2]);
  });

  test('a table that is reloaded while it is being opened still gets its bots, with the same chips', async () => {
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token });
    await page.getByRole('radio', { name: /^Texas/ }).click();
    await page.getByLabel('Chips to sit down with', { exact: true }).fill('120');
    const requests = requestsTo(page, /\/bots$/);
    let asked = 0;
    // The second bot's request is never answered.
    const isStuck = new Promise((stuck) =>
      page.route('**/bots', (route) => (++asked === 2 ? stuck(true) : route.continue())),
    );
    await button(page, 'Play 5 bots').click();
    await isStuck;
    await page.reload();
    await sees(page, 'Sit out');
    const { seats } = await ada.getGame(gameIdOf(page));
    expect(seats.filter((holder) => holder?.bot)).toHaveLength(5);
    expect(requests).toMatchObject(Array(7).fill({ seatOptions: { chips: 120 } }));
  });

  test('a table that closed on its bots is opened again as it was', async () => {
    const ada = await player(venue);
    const closed = await ada.startGame({ rules: 'holdem', players: 3, bots: ['hard'], options: { bigBlind: 4 } });
    const page = await venue.visit({ token: ada.token, at: at(closed) });
    await button(page, 'Leave').click();
    await button(page, 'Yes, leave').click();
    await result(page).getByText('There is no Record to check').waitFor();
    await button(page, 'Play again').click();
    await sees(page, 'Sit out');
    const { status, options, seats } = await ada.getGame(gameIdOf(page));
    expect({ status, options, seats }).toEqual({ status: 'active', options: closed.options, seats: closed.seats });
  });

  test('nine fit a phone, and a hand with side pots is played to its showdown by keyboard', async () => {
    const stakes = [9000, 9000, 9000, 9000, 1100, 2200, 9000, 9000, 9000];
    const players = await Promise.all(stakes.map((_, seat) => player(venue, seat === 4 ? UNBROKEN : `Player ${seat}`)));
    const options = { smallBlind: 50, bigBlind: 100, maxChips: 9000, pauseSeconds: 1 };
    const brings = (seat) => ({ seatOptions: { chips: stakes[seat] } });
    const { id } = await players[0].startGame({ rules: 'holdem', options, bankSeconds: 600, ...brings(0) });
    for (let seat = 1; seat < 9; seat++) await players[seat].joinGame(id, brings(seat));
    const page = await venue.visit({ token: players[0].token, at: at({ id }), ...PHONE });
    const act = async (seats, move) => {
      for (const seat of seats) await players[seat].move(await players[seat].getGame(id), move);
    };

    // The first hand was dealt as soon as two had sat down.
    await button(page, 'Call 50').waitFor();
    await page.keyboard.press('f');
    await sees(page, /^Hand 2$/);
    // With the others away, no third hand takes the showdown off the table.
    await act([1, 2, 3, 4, 5, 6, 7, 8], { move: 'sitOut', away: true });
    await act([4], { move: 'raise', to: 1100 });
    await act([5], { move: 'raise', to: 2200 });
    await act([6, 7, 8], { move: 'call' });
    await button(page, 'Call 2,200').waitFor();
    await page.keyboard.press('p');
    await button(page, 'All in 8,950').waitFor();
    await page.keyboard.type('3400');
    await page.keyboard.press('Enter');
    await sees(page, 'You raised to 3,400.');
    await act([1, 2, 3, 6, 7], { move: 'call' });
    await sees(page, 'Player 7 called');
    expect(await page.evaluate(misplaced, DRAWN)).toEqual([]);
    await act([8], { move: 'call' });

    const checkRound = () => act([2, 3, 6, 7, 8], { move: 'check' });
    await sees(page, 'The flop');
    await page.keyboard.press('x');
    await checkRound();
    await sees(page, 'You checked.');
    await act([1], { move: 'check' });
    await checkRound();
    for (const street of ['The turn', 'The river']) {
      await sees(page, street);
      await button(page, 'Bet 100').waitFor();
      expect(await page.getByRole('list', { name: 'Pots' }).textContent()).toBe('Main 9,900Side 8,800Side 8,400');
      expect(await page.evaluate(misplaced, DRAWN)).toEqual([]);
      await page.keyboard.press('c');
      await sees(page, 'Player 1’s turn');
      await act([1], { move: 'check' });
      if (street === 'The turn') await checkRound();
    }

    await sees(page, 'Showdown');
    const { won } = (await players[0].getGame(id)).view;
    const winners = page.getByRole('list', { name: 'How the hand ended' }).getByRole('listitem');
    const amounts = won.filter(Boolean).map((chips) => `won ${chips.toLocaleString('en')}`);
    expect((await winners.locator('b').allTextContents()).sort()).toEqual(amounts.sort());
    expect(await winners.getByRole('img').count()).toBe(5 * amounts.length);
    await page.locator('summary', { hasText: 'Hand 2' }).press('Enter');
    await sees(page, 'The board');
    await expectAccessible(page);
  });
});
