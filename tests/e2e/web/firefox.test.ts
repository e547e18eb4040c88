import { describeWith, launchFirefox } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { player } from './positions.ts';

const ROLL = '.moves [aria-keyshortcuts=R][aria-disabled=false]';
const RESULT = '[aria-label=Result]';

describeWith('Firefox', 'the app in Firefox', () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer();
    browser = await launchFirefox();
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test('a game is played to the end, and passes the check in the page', async () => {
    const ada = await player({ server });
    const { id } = await ada.startGame({ rules: 'pig', bots: ['easy'], options: { target: 20 } });
    const page = await browser.newPage();
    const failures = [];
    page.on('pageerror', (error) => failures.push(error.message));
    page.setDefaultTimeout(60_000);
    await page.evaluateOnNewDocument((token) => localStorage.setItem('parlour.token', token), ada.token);
    await page.goto(`${server.url}/#/game/${id}`);

    // A click that comes too soon after the last is ignored, and the next round of the loop makes up for it.
    while (await (await page.waitForSelector(`${ROLL}, ${RESULT}`)).evaluate(({ tagName }) => tagName === 'BUTTON')) {
      const box = await (await page.$(ROLL))?.boundingBox();
      if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2, { delay: 100 });
    }

    const finding = await page.waitForSelector('.fair-play:is(.verified, .mismatch, .unreadable) p');
    expect(await finding.evaluate(({ textContent }) => textContent)).toMatch(
      /^This browser checked the dice.*saw before the end/,
    );
    const { result, events } = await ada.getGame(id, { since: 0 });
    const headline = await page.$eval(`${RESULT} h2`, ({ textContent }) => textContent);
    expect([result.reason, headline]).toEqual(['won', ['You won', 'Easy bot won'][result.winner]]);
    expect(events).toContainEqual(expect.objectContaining({ type: 'roll', seat: 0 }));
    expect(failures).toEqual([]);
  });
});
