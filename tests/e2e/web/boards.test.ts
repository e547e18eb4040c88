import { cardName, idOf } from '../../../lib/rules/cards.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { expectAccessible } from './accessible.ts';
import { at, UNBROKEN } from './company.ts';
import { button, card, disguisePig, hand, log, move, sees } from './pages.ts';
import { named, player, positions, sitAt, twoWayCard } from './positions.ts';

describeInBrowser('the boards', (venue) => {
  test("a bot's moves appear one at a time, and the buttons wait for the last", async () => {
    const { page, players, id, view } = await sitAt(
      venue,
      { rules: 'rummy', rival: null, bots: ['easy'], until: () => true },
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
      ).observe(document.querySelector('.log'), { childList: true, subtree: true });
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
    const { page, players, id } = await sitAt(venue, positions.twentyCards, {
      hasTouch: true,
      viewport: { width: 360, height: 740 },
    });
    const before = await players[0].getGame(id);
    const corner = { position: { x: 8, y: 20 } };
    expect(await button(page, 'Discard').isDisabled()).toBe(true);
    await hand(page).nth(3).dblclick(corner);
    expect(await hand(page).nth(3).getAttribute('aria-pressed')).toBe('true');
    await hand(page).nth(3).tap(corner);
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
    const { page, players, at, moves } = await sitAt(venue, positions.layOffThatLeavesOneCard);
    const rival = await venue.visit({ token: players[1].token, at });
    await card(page, cardName(named(moves, 'layDownCard')[0].card)).press('Space');
    await button(page, 'Lay off').click();

    await sees(page, 'You laid down all but one card. That one counts as the discard');
    await sees(rival, 'Ada laid down all but one card. That one counts as the discard');
    expect(await hand(page).count()).toBe(1);
  });

  test.each(['sevens', ' to '])('a seven that fits two melds goes on the one with "%s" in its name', async (words) => {
    const { page, players, id, moves } = await sitAt(venue, positions.sevenThatFitsTwice);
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
    const { page, players, id } = await sitAt(venue, positions.lastDiscardOfADeal);
    await hand(page).click();
    await button(page, 'Discard').click();
    await sees(page, 'Deal 1 is over');
    const { points, hands } = (await players[0].getGame(id, { since: -1 })).events[0].dealEnded;
    expect(await page.getByRole('dialog').getByRole('img').count()).toBe(hands[1].length);
    const counts = hands[1].map(([rank]) => Math.min(rank, 10)).sort((a, b) => a - b);
    const sum = counts.reduce((total, count) => total + count);
    expect(await page.locator('dialog :is(small, .arithmetic)').allTextContents()).toEqual([
      counts.length > 1 ? `${counts.join(' + ')} = ${sum}` : `${sum}`,
      points === sum ? `In all: ${sum}` : `In all: ${sum}, doubled to ${points}`,
    ]);

    await button(page, 'Next deal').click();
    await hand(page).nth(9).waitFor();
    await page.reload();
    await sees(page, 'Score sheet');
    expect(await page.getByRole('cell').allTextContents()).toEqual([`${points}`, '–', `${points}`, '0']);
  });

  test('the chart of a game of Pig marks each choice that cost a point or more', async () => {
    const { page, players, id } = await sitAt(venue, positions.winningRoll);
    await button(page, 'Roll').click();
    await sees(page, 'Your chance to win');
    const mistakes = (await players[0].analysis(id)).moves.filter(({ cost }) => cost >= 0.01);
    const own = mistakes.filter(({ seat }) => seat === 0);
    expect(own.length).toBeGreaterThan(0);
    expect(await page.locator('.chance-chart circle').count()).toBe(mistakes.length);
    await sees(page, `You made ${own.length} mistake`);
  });

  test('a Record that is not the game that was played fails the check', async () => {
    const { page } = await sitAt(venue, positions.winningRoll);
    await page.route('**/record', async (route) => {
      const record = await (await route.fetch()).json();
      record.events.at(-1).dice = [1];
      await route.fulfill({ json: record });
    });
    await button(page, 'Roll').click();
    await sees(page, /This game failed the check\. Event \d+ does not follow/);
    expect(await page.getByText('This browser checked').count()).toBe(0);
  });

  test('a game with no board of its own is played on the plain one', async () => {
    const { page } = await sitAt(venue, positions.winningRoll);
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

describeInBrowser("Hold'em's board", (venue) => {
  test('nine play a hand on a phone, with a raise by keyboard, check/fold and side pots', async () => {
    const stakes = [200, 200, 200, 200, 200, 200, 40, 80, 120];
    const people = await Promise.all(stakes.map((_, seat) => player(venue, seat ? `Seat ${seat}` : UNBROKEN)));
    const { id } = await people[0].startGame({ rules: 'holdem', turnSeconds: 3600, options: { pauseSeconds: 1 } });
    for (const seat of [1, 2, 3, 4, 6, 7, 8])
      await people[seat].joinGame(id, { seat, seatOptions: { chips: stakes[seat] } });
    const play = async (seat, move, rest?) => people[seat].move(await people[seat].getGame(id), { move, ...rest });

    const page = await venue.visit({ token: people[5].token, at: at({ id }), viewport: { width: 360, height: 640 } });
    await button(page, 'Sit here, in seat 6').click();
    await button(page, 'Take the seat').click();
    await sees(page, 'You play from the next hand.');
    await play(0, 'fold');

    const tick = button(page, 'Check/fold');
    await tick.click();
    await page.keyboard.press('x');
    await page.getByRole('button', { name: 'Check/fold', pressed: false }).waitFor();
    await play(4, 'call');
    await page.getByRole('spinbutton', { name: 'Raise to' }).fill('3');
    await sees(page, 'A whole number from 4 to 200');
    expect(await button(page, 'Raise').isDisabled()).toBe(true);
    await page.getByRole('slider').press('h');
    const { y, height } = await button(page, 'Raise to 6').boundingBox();
    expect(y + height + (await page.evaluate(() => scrollY))).toBeLessThanOrEqual(640);
    await expectAccessible(page);
    await page.getByRole('slider').press('ArrowRight');
    await page.keyboard.press('Enter');
    await sees(page, 'You raised to 7.');

    await tick.click();
    // With nobody else left to deal to, the showdown stays on the table.
    for (const seat of [0, 1, 2, 3, 4, 6, 7, 8]) await play(seat, 'sitOut', { away: true });
    for (const seat of [6, 7, 8]) await play(seat, 'raise', { to: stakes[seat] });
    await play(0, 'call');
    for (const seat of [1, 2, 3, 4]) await play(seat, 'fold');

    const winners = page.getByRole('region', { name: 'The table' }).getByRole('list', { name: 'How the hand ended' });
    await winners.waitFor();
    const { won, pots } = (await people[0].getGame(id, { since: 0 })).events.findLast(({ type }) => type === 'settle');
    const paid = won.filter(Boolean);
    expect(pots).toHaveLength(3);
    expect((await winners.locator('b').allTextContents()).sort()).toEqual(paid.map((chips) => `won ${chips}`).sort());
    expect(await winners.getByRole('img').count()).toBe(5 * paid.length);

    const hands = page.getByRole('region', { name: 'Last hands' });
    await hands.getByText('Hand 2').click();
    await hands.getByText('You lost 7').waitFor();
    await hands.getByText('Seat 6 raised to 40, all in.').waitFor();
    await expectAccessible(page);
  });
});
