import { describeInBrowser } from '../../support/browser.ts';
import { button, hand, log, move, notices, sees, stopClock } from './pages.ts';
import { plainCardPlay, player, positions, sitAt } from './positions.ts';

const isSafe = (match) => match.position.turn === 0;

/** Ada has points at stake, and her next roll is no 1. */
const midTurn = {
  ...positions.winningRoll,
  until: ({ view, after }) => view.players[0].turnTotal > 0 && isSafe(after({ move: 'roll' }).match),
};

async function centreOf(control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

describeInBrowser('one press is one action', (venue) => {
  /** Stops the clock, and counts what the page posts as it is asked for, so that nothing is left to wait for. */
  async function ready(page, control) {
    await control.waitFor();
    await stopClock(page);
    await page.evaluate(() => {
      const send = fetch;
      window.posts = [];
      window.fetch = (url, init) => (init.method === 'POST' && posts.push(url.split('/').at(-1)), send(url, init));
    });
    return { spot: await centreOf(control), posts: () => page.evaluate(() => window.posts) };
  }

  test.each([
    [120, 'reduce'],
    [350, 'no-preference'],
  ])('two clicks on Roll %i ms apart roll once, and a later one rolls again', async (gap, reducedMotion) => {
    const { page } = await sitAt(venue, midTurn, { hasty: true, reducedMotion });
    const { spot, posts } = await ready(page, button(page, 'Roll'));
    const lines = await log(page).count();
    await page.mouse.click(...spot);
    await log(page).nth(lines).waitFor();
    await page.clock.runFor(gap);
    await page.mouse.click(...spot);
    expect(await posts()).toEqual(['roll']);
    expect(await page.getByText('Press again').count()).toBe(0);

    await page.clock.runFor(450 - gap);
    await page.mouse.click(...spot);
    expect(await posts()).toEqual(['roll', 'roll']);
  });

  /** A click that the system counts as the `clickCount`th of a series. */
  async function click(page, spot, clickCount) {
    await page.mouse.move(...spot);
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }

  test('a double or triple click on Roll, with 450 ms between, rolls once', async () => {
    const { page } = await sitAt(venue, midTurn, { hasty: true });
    const { spot, posts } = await ready(page, button(page, 'Roll'));
    await move(page, () => click(page, spot, 1));
    for (const count of [2, 3]) {
      await page.clock.runFor(450);
      await click(page, spot, count);
    }
    expect(await posts()).toEqual(['roll']);
    await page.clock.runFor(450);
    await click(page, spot, 1);
    expect(await posts()).toEqual(['roll', 'roll']);
  });

  test('slow clicks are judged by their count, on any control', async () => {
    const page = await venue.visit({ hasty: true });
    await ready(page, button(page, 'Play a bot'));

    /** Whether a new control hears each click of a series. */
    async function heard(tag, type, counts) {
      await page.locator('main').evaluate(
        (main, [tag, type]) => {
          main.insertAdjacentHTML('afterbegin', `${tag}Knock`);
          main.firstChild.addEventListener(type, () => window.acts++);
        },
        [tag, type],
      );
      const spot = await centreOf(page.locator('main > :first-child'));
      const acts = [];
      for (const count of counts) {
        await page.evaluate(() => (window.acts = 0));
        await page.clock.runFor(900);
        await click(page, spot, count);
        acts.push(await page.evaluate(() => window.acts));
      }
      return acts;
    }

    expect(await heard('<button>', 'click', [1, 2, 3, 4, 5])).toEqual([1, 0, 0, 1, 1]);
    // Some systems stop counting at three.
    expect(await heard('<button>', 'click', [1, 2, 3, 3, 3])).toEqual([1, 0, 0, 1, 1]);
    expect(await heard('<div>', 'mousedown', [1, 2, 1])).toEqual([1, 0, 1]);
    expect(await heard('<div>', 'pointerup', [1, 2])).toEqual([1, 1]);
    expect(await heard('<button aria-pressed>', 'click', [1, 2, 1])).toEqual([1, 0, 1]);
    expect(await heard('<button data-repeatable>', 'click', [1, 2, 3])).toEqual([1, 1, 1]);
  });

  /** Playwright's own keyboard has only the US layout. */
  async function type(page, key, code) {
    const session = await page.context().newCDPSession(page);
    for (const type of ['keyDown', 'keyUp']) await session.send('Input.dispatchKeyEvent', { type, key, code });
  }

  test('a shortcut is the Latin letter that a key types, or else the one at its place, and acts once', async () => {
    const { page } = await sitAt(venue, midTurn, { hasty: true });
    const { posts } = await ready(page, button(page, 'Roll'));
    // Dvorak has P where others have R.
    await type(page, 'p', 'KeyR');
    expect(await posts()).toEqual([]);
    await type(page, 'к', 'KeyR');
    expect(await posts()).toEqual(['roll']);
    await page.locator('[aria-keyshortcuts=R][aria-disabled=false]').waitFor();
    await type(page, 'к', 'KeyR');
    await type(page, 'h', 'KeyJ');
    expect(await posts()).toEqual(['roll', 'hold']);
  });

  test.each(['r', 'Enter', 'Space'])('%s pressed twice, or held down, rolls once', async (key) => {
    const { page } = await sitAt(venue, midTurn, { hasty: true });
    const { posts } = await ready(page, button(page, 'Roll'));
    const lines = await log(page).count();
    await button(page, 'Roll').press(key);
    await log(page).nth(lines).waitFor();
    await page.clock.runFor(300);
    await page.keyboard.down(key);
    await page.clock.runFor(1000);
    await page.keyboard.down(key);
    await page.keyboard.up(key);
    expect(await posts()).toEqual(['roll']);
  });

  test('a double tap on Discard does not also make the first move of the next turn', async () => {
    const { page } = await sitAt(
      venue,
      {
        rules: 'rummy',
        rival: null,
        bots: ['easy'],
        choose: plainCardPlay,
        until: ({ view }) => view.phase === 'play',
      },
      { hasty: true, hasTouch: true, viewport: { width: 360, height: 640 } },
    );
    const { spot, posts } = await ready(page, button(page, 'Discard'));
    await hand(page).last().press('Space');
    await page.touchscreen.tap(...spot);
    await sees(page, 'Easy bot discarded');
    await page.clock.runFor(350);
    await page.touchscreen.tap(spot[0] + 5, spot[1] - 5);
    expect(await posts()).toEqual(['discardCard']);
  });

  test('cards are selected one after another, and discarded, with no pause at all', async () => {
    const { page } = await sitAt(venue, positions.twentyCards, { hasty: true, viewport: { width: 360, height: 740 } });
    const { posts } = await ready(page, button(page, 'Discard'));
    for (const place of [3, 4, 5, 15]) {
      const { x, y } = await hand(page).nth(place).boundingBox();
      await page.mouse.dblclick(x + 8, y + 20);
      expect(await hand(page).nth(place).getAttribute('aria-pressed')).toBe('true');
    }
    await page.keyboard.press('x');
    expect(await posts()).toEqual(['discardCard']);
  });

  test('a double click on "Add a bot" adds one', async () => {
    const ada = await player(venue);
    const { id } = await ada.startGame({ rules: 'pig', players: 5 });
    const page = await venue.visit({ token: ada.token, at: `#/game/${id}`, hasty: true });
    const { spot, posts } = await ready(page, button(page, 'Add a bot'));
    await page.mouse.click(...spot);
    await sees(page, '2 of 5 seats');
    await page.clock.runFor(350);
    await page.mouse.click(...spot);
    expect(await posts()).toEqual(['bots']);
  });

  test.each([
    ['button', 'click'],
    ['div', 'pointerdown'],
  ])("a board's own <%s> that acts on %s is held to the same rule", async (tag, type) => {
    const page = await venue.visit({ hasty: true });
    await ready(page, button(page, 'Play a bot'));
    await page.evaluate(
      ([tag, type]) => {
        window.acts = 0;
        const control = Object.assign(document.createElement(tag), { id: 'own', textContent: 'Knock' });
        control.addEventListener(type, () => window.acts++);
        document.querySelector('main').prepend(control);
      },
      [tag, type],
    );
    const spot = await centreOf(page.locator('#own'));
    const actsAfter = async (ms) => {
      await page.clock.runFor(ms);
      await page.mouse.click(...spot);
      return page.evaluate(() => window.acts);
    };
    expect([await actsAfter(200), await actsAfter(300), await actsAfter(300), await actsAfter(200)]).toEqual([
      0, 1, 1, 2,
    ]);
  });

  test.each([
    ['textarea', {}],
    ['div', { contentEditable: 'true' }],
  ])("letters that are typed into a board's own <%s> are not shortcuts", async (tag, properties) => {
    const { page } = await sitAt(venue, midTurn, { hasty: true });
    const { posts } = await ready(page, button(page, 'Roll'));
    await page.evaluate(
      ([tag, properties]) => {
        const field = Object.assign(document.createElement(tag), { id: 'own', ...properties });
        document.querySelector('.table').prepend(field);
      },
      [tag, properties],
    );
    await page.locator('#own').press('r');
    expect(await posts()).toEqual([]);
    await button(page, 'Roll').press('h');
    expect(await posts()).toEqual(['hold']);
  });

  test('a button whose words have just changed ignores a press, and says so', async () => {
    const page = await venue.visit({ hasty: true });
    const { spot, posts } = await ready(page, button(page, 'Play a bot'));
    await page.getByLabel('Players', { exact: true }).selectOption('3');
    await button(page, 'Play 2 bots').waitFor();
    await page.mouse.click(...spot);
    expect(await posts()).toEqual([]);
    await sees(page, 'Too soon. Press again.');
    await page.clock.runFor(1500);
    await notices(page).waitFor({ state: 'detached' });
    await button(page, 'Play 2 bots').press('Enter');
    await page.waitForURL(/game/);
  });
});
