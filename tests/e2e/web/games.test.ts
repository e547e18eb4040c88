import { readFileSync } from 'node:fs';
import { verifyRecord } from 'parlour/engine';
import { findRules } from 'parlour/rules';
import { cardName, idOf } from '../../../lib/rules/cards.ts';
import { describeInBrowser, LAN_HOST } from '../../support/browser.ts';
import { button, card, choose, disguisePig, gameIdOf, hand, log, move, resign, result, sees } from './pages.ts';
import { arrange, named, player, positions, twoWayCard } from './positions.ts';

const PRESS = {
  roll: 'r',
  hold: 'h',
  drawCard: 'd',
  drawCardFromDiscard: 't',
  drawAllCardsFromDiscard: 'p',
  layDownSet: 'l',
  layDownCard: 'a',
  discardCard: 'x',
};

const mayMove = (page) => page.locator('.moves [aria-disabled=false], .hand [aria-disabled=false]').first();

/** Asks for a hint and follows it, by the page's own keys and cards. */
async function followHint(page) {
  const [answer] = await Promise.all([page.waitForResponse('**/hint'), page.keyboard.press('?')]);
  const { move: hinted } = await answer.json();
  await sees(page, 'Hint:');
  for (const marked of await page.locator('.in-hand.hinted').all()) await marked.press('Space');
  await move(page, async () => {
    if (hinted.move === 'layDownCard') await page.locator('.meld-button.hinted').click();
    else await page.keyboard.press(PRESS[hinted.move]);
  });
}

async function playToTheEnd(page) {
  for (;;) {
    await mayMove(page).or(result(page)).first().waitFor({ timeout: 100_000 });
    if (await result(page).isVisible()) return;
    await followHint(page);
  }
}

describeInBrowser('playing', (venue) => {
  async function invite(game, prepare = async () => {}) {
    const ada = await venue.visit();
    await choose(ada, game, 'Ada');
    await ada.getByLabel('Hints').selectOption('On');
    await prepare(ada);
    await button(ada, /^Invite/).click();
    const grace = await venue.visit({ at: await ada.getByLabel('Invitation link').inputValue() });
    await grace.getByLabel('Your name').fill('Grace');
    await button(grace, 'Take a seat').click();
    return [ada, grace];
  }

  async function sitAt(position, visit = {}) {
    const players = [await player(venue), await player(venue, 'Grace')].slice(0, position.people);
    const game = await arrange(venue, { players, ...position });
    return { ...game, players, page: await venue.visit({ token: players[0].token, at: game.at, ...visit }) };
  }

  test.each([
    ['Pig', '20', 'the dice'],
    ['Rummy', null, 'the deal'],
    ['Basic Rummy', '0', 'every deal'],
  ])(
    'two people play %s to the end through an invitation link',
    async (game, target, chance) => {
      const pages = await invite(game, async (page) => target && page.getByLabel('Points to win').fill(target));
      await Promise.all(pages.map(playToTheEnd));

      for (const page of pages) await sees(page, new RegExp(`^This browser checked ${chance}.*saw before the end`));
      const [download] = await Promise.all([pages[1].waitForEvent('download'), pages[1].getByText('Download').click()]);
      const record = JSON.parse(readFileSync(await download.path(), 'utf8'));
      expect(verifyRecord(record, findRules).verdict).toBe('verified');
      expect(new Set(record.fairness.nonces.filter((nonce) => nonce.length >= 16)).size).toBe(2);

      const headlines = await Promise.all(pages.map((page) => result(page).getByRole('heading').textContent()));
      const expected = { 0: ['You won', 'Ada won'], 1: ['Grace won', 'You won'], null: ['A draw', 'A draw'] };
      expect(headlines).toEqual(expected[record.result.winner]);
    },
    240_000,
  );

  test('one click starts a game against a bot, which also works on plain HTTP under a network name', async () => {
    const page = await venue.visit({ at: venue.server.url.replace('127.0.0.1', LAN_HOST) });
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.getByLabel('Points to win').fill('15');
    await button(page, 'Play a bot').click();
    await playToTheEnd(page);
    await sees(page, 'the first to 15 wins');
    await sees(page, 'This browser checked the dice');

    const first = gameIdOf(page);
    await button(page, 'Rematch').click();
    await page.waitForURL((url) => !url.hash.includes(first));
    await sees(page, 'Medium bot rolled');

    await page.getByRole('link', { name: 'Parlour' }).click();
    await button(page, 'Invite a friend').click();
    await button(page, 'Copy').click();
    await sees(page, 'Copied.');
  });

  test("a bot's moves appear one at a time, and the buttons wait for the last", async () => {
    const { page, players, id, view } = await sitAt(
      { rules: 'rummy', people: 1, bots: ['easy'], until: () => true },
      { reducedMotion: 'no-preference' },
    );
    await card(page, cardName(view.hand[0][2])).press('Space');
    await page.evaluate(() => {
      const frames = (window.frames_ = []);
      new MutationObserver(() =>
        frames.push({
          lines: document.querySelectorAll('[role=log] li').length,
          held: document.querySelectorAll('.backs .card').length,
          mayMove: !!document.querySelector('.moves [aria-disabled=false]'),
        }),
      ).observe(document.querySelector('[role=log]'), { childList: true, subtree: true });
    });
    await button(page, 'Discard').click();
    await sees(page, 'Easy bot discarded');

    const { events } = await players[0].getGame(id, { since: 3 });
    const frames = await page.evaluate(() => window.frames_);
    expect(frames.map(({ lines }) => lines)).toEqual(events.map((_, index) => index + 2));
    expect(frames.map(({ mayMove }) => mayMove)).toEqual(events.map((_, index) => index === events.length - 1));
    expect(frames.slice(0, 2).map(({ held }) => held)).toEqual([5, 6]);
  });

  test('a tap, even a double one, only selects a card', async () => {
    const { page, players, id } = await sitAt(positions.twentyCards, {
      hasTouch: true,
      viewport: { width: 360, height: 740 },
    });
    const before = await players[0].getGame(id);
    const corner = { position: { x: 8, y: 20 } };
    expect(await button(page, 'Discard').isDisabled()).toBe(true);
    await hand(page).nth(3).dblclick(corner);
    await hand(page).nth(4).tap(corner);

    expect(await hand(page).nth(4).getAttribute('aria-pressed')).toBe('true');
    expect(await button(page, 'Discard').isEnabled()).toBe(true);
    expect((await players[0].getGame(id)).version).toBe(before.version);
    const sorted = before.view.hand.map(([, , cardId]) => cardId).sort((a, b) => a - b);
    expect(
      await hand(page)
        .getByRole('img')
        .evaluateAll((all) => all.map((each) => each.ariaLabel)),
    ).toEqual(sorted.map(cardName));
  });

  test('a win with a card still in hand is explained to both players', async () => {
    const { page, players, at, moves } = await sitAt(positions.layOffThatLeavesOneCard);
    const rival = await venue.visit({ token: players[1].token, at });
    await card(page, cardName(named(moves, 'layDownCard')[0].card)).press('Space');
    await button(page, 'Lay off').click();

    await sees(page, 'You laid down all but one card. That one counts as the discard');
    await sees(rival, 'Ada laid down all but one card. That one counts as the discard');
    expect(await hand(page).count()).toBe(1);
  });

  test.each(['sevens', ' to '])('a seven that fits two melds goes on the one with "%s" in its name', async (words) => {
    const { page, players, id, moves } = await sitAt(positions.sevenThatFitsTwice);
    const seven = twoWayCard({ moves }, 7);
    await card(page, cardName(seven)).press('Space');
    await button(page, 'Lay off').click();
    const choices = page.getByRole('dialog').getByRole('button', { name: /^Add to/ });
    expect(await choices.count()).toBe(2);
    await move(page, () =>
      page
        .getByRole('dialog')
        .getByRole('button', { name: new RegExp(`^Add to.+${words}`) })
        .click(),
    );

    const { view } = await players[0].getGame(id);
    const meld = view.melds.find((cards) => cards.some(([rank, suit]) => idOf(rank, suit) === seven));
    expect(meld.every(([rank]) => rank === 7)).toBe(words === 'sevens');
  });

  test('the end of a deal shows the hands that were left, and goes on the score sheet', async () => {
    const { page, players, id } = await sitAt(positions.lastDiscardOfADeal);
    await hand(page).click();
    await button(page, 'Discard').click();
    await sees(page, 'Deal 1 is over');
    const { points, hands } = (await players[0].getGame(id, { since: -1 })).events[0].dealEnded;
    expect(await page.getByRole('dialog').getByRole('img').count()).toBe(hands[1].length);

    await button(page, 'Next deal').click();
    await hand(page).nth(9).waitFor();
    await page.reload();
    await sees(page, 'Score sheet');
    expect(await page.getByRole('cell').allTextContents()).toEqual([`${points}`, '–', `${points}`, '0']);
  });

  test('the chart of a game of Pig marks each choice that cost a point or more', async () => {
    const { page, players, id } = await sitAt(positions.winningRoll);
    await button(page, 'Roll').click();
    await sees(page, 'Your chance to win');
    const mistakes = (await players[0].analysis(id)).moves.filter(({ cost }) => cost >= 0.01);
    const own = mistakes.filter(({ seat }) => seat === 0);
    expect(own.length).toBeGreaterThan(0);
    expect(await page.locator('.chance-chart circle').count()).toBe(mistakes.length);
    await sees(page, `You made ${own.length} mistake`);
  });

  test('a Record that is not the game that was played fails the check', async () => {
    const { page } = await sitAt(positions.winningRoll);
    await page.route('**/record', async (route) => {
      const record = await (await route.fetch()).json();
      record.events.at(-1).dice = [1];
      await route.fulfill({ json: record });
    });
    await button(page, 'Roll').click();
    await sees(page, /This game failed the check\. Event \d+ does not follow/);
    expect(await page.getByText('This browser checked').count()).toBe(0);
  });

  test('the host fills a big table with bots, and the others play on when somebody resigns', async () => {
    const [ada, grace] = await invite('Pig', async (page) => {
      await page.getByLabel('Players', { exact: true }).selectOption('10');
      await page.getByRole('radio', { name: '2', exact: true }).check();
    });
    await sees(ada, '2 of 10 seats');
    await button(ada, 'Add a bot').click();
    await sees(grace, '3 of 10 seats');
    await button(ada, 'Start now').click();
    await resign(ada);

    await sees(ada, 'You are out. Grace’s turn');
    await button(grace, 'Roll').click();
    await sees(ada, /Grace rolled (a \d and a \d|two 1s)/);
    expect(await grace.locator('.seat.out').allTextContents()).toEqual([expect.stringContaining('Ada')]);
    expect(await button(ada, 'Resign').count()).toBe(0);
  });

  test('strangers meet by quick match, are watched from the public list, and agree a rematch', async () => {
    const [ada, grace, onlooker] = [await venue.visit(), await venue.visit(), await venue.visit()];
    for (const [page, name] of [
      [ada, 'Ada'],
      [grace, 'Grace'],
    ]) {
      await choose(page, 'Rummy', name);
      await Promise.all([page.waitForResponse('**/quick-match'), button(page, 'Quick match').click()]);
    }
    await sees(ada, 'Your turn');
    expect(await ada.getByRole('timer').textContent()).toMatch(/^(1:00|0:[3-5]\d)$/);

    await onlooker.reload();
    await onlooker.getByRole('link', { name: /Ada and Grace.*Watch/ }).click();
    await sees(onlooker, 'You are watching');
    expect(await onlooker.getByRole('main').getByRole('img').count()).toBe(0);

    await button(ada, 'Resign').click();
    await button(ada, 'Keep playing').click();
    await resign(grace);
    await sees(onlooker, 'Ada won');
    await button(grace, 'Rematch').click();
    await button(ada, 'Accept').click();
    await sees(grace, 'Your turn');
    await sees(ada, 'Grace’s turn');
  });

  test('a player who stops looking for a match leaves no empty chair behind', async () => {
    const page = await venue.visit();
    const [asked] = await Promise.all([page.waitForResponse('**/quick-match'), button(page, 'Quick match').click()]);
    await Promise.all([page.waitForResponse('**/leave'), page.goBack()]);
    const next = await (await player(venue)).quickMatch({ rules: 'pig' });
    expect(next).toMatchObject({ status: 'waiting', id: expect.not.stringMatching((await asked.json()).id) });
  });

  test('a game with no board of its own is played on the plain one', async () => {
    const { page } = await sitAt(positions.winningRoll);
    await sees(page, 'Your turn');
    await disguisePig(page);
    await sees(page, 'Score total');
    expect(await page.locator('.moves').getByRole('button').allTextContents()).toEqual(['Roll', 'Hold']);
    expect(await log(page).allTextContents()).toContainEqual(
      expect.stringMatching(/^Grace: throw bones \(dice \d; bust no;/),
    );
    await button(page, 'Hold').click();
    await sees(page, 'Grace’s turn');
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
});
