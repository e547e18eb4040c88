import { cardName } from '../../../lib/rules/cards.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { expectAccessible } from './accessible.ts';
import {
  button,
  card,
  choose,
  gameIdOf,
  hand,
  hasLostFocus,
  log,
  move,
  notices,
  requestsTo,
  result,
  sees,
  stopClock,
} from './pages.ts';
import { player } from './positions.ts';

const NAMES = ['Ada', 'Grace', 'Edsger', 'Barbara'];

const seat = (page, name) => page.locator('.table .seat').filter({ has: page.getByTitle(name, { exact: true }) });
const form = (page, name) => page.getByRole('form', { name });

describeInBrowser('games with moves at once', (venue) => {
  beforeAll(async () => {
    await venue.server.stop();
    venue.server = await startServer({ flags: ['--config', 'tests/web/atOnce/parlour.config.ts'] });
  });

  /** Ada has the page and seat 0. `playFor` makes a seat's first legal move, or the one that is given. */
  async function sit(settings, people, visit = {}) {
    const players = await Promise.all(NAMES.slice(0, people).map((name) => player(venue, name)));
    const { id } = await players[0].startGame({ players: people, ...settings });
    for (const other of players.slice(1)) await other.joinGame(id);
    const page = await venue.visit({ token: players[0].token, at: `/#/game/${id}`, ...visit });
    await page.getByRole('heading', { level: 1 }).waitFor();
    const gameOf = (place = 0) => players[place].getGame(id);
    const playFor = async (place, chosen?) => {
      const game = await gameOf(place);
      return players[place].move(game, chosen ?? game.legalMoves[0]);
    };
    return { page, players, id, gameOf, playFor };
  }

  test('a challenge is to the smallest table that the game takes, and each game has a leaderboard', async () => {
    const grace = await player(venue, 'Grace');
    const page = await venue.visit({ at: `/#/player/${grace.seat.playerId}` });
    await page.getByLabel('Game', { exact: true }).selectOption('Hearts');
    await sees(page, 'The table is for 4, so you get a link for the other seats.');
    await button(page, 'Challenge').click();
    await sees(page, '1 of 4 seats is taken');
    await page.getByRole('region', { name: 'Chat' }).waitFor();
    await page.goto('/#/leaderboard/hearts');
    await sees(page, 'Nobody is listed here yet.');
    await expectAccessible(page);
  });

  test('Hearts: cards are passed at once, a stand-in plays on, and the end is ranked and checked', async () => {
    const { page, players, id, gameOf, playFor } = await sit({ rules: 'hearts', options: { target: 1 } }, 4);
    await sees(page, 'Also to move: Grace, Edsger and Barbara.');
    const passed = (await gameOf()).view.hand.slice(-3);
    for (const each of passed.slice(0, 2)) await card(page, cardName(each)).press('Space');
    expect(await button(page, 'Pass').isDisabled()).toBe(true);
    await playFor(1);
    await sees(page, 'Also to move: Edsger and Barbara.');
    await page.reload();
    await card(page, cardName(passed[2])).press('Space');
    await expectAccessible(page);
    await button(page, 'Pass').click();
    await sees(page, `You: pass (${passed.map(cardName).join(', ')}).`);
    await sees(page, 'Waiting for 2 players');

    await players[2].resign(id);
    await seat(page, 'Edsger').getByText('Left, and a bot plays').waitFor();
    let game = await playFor(3);
    await sees(page, 'received');
    for (let plays = 0; game.status === 'active';) {
      if (game.awaiting[0] !== 0) {
        game = await playFor(game.awaiting[0]);
        continue;
      }
      const { legalMoves, version } = await gameOf();
      await page.waitForFunction((lines) => document.querySelectorAll('[role=log] li').length === lines, version - 4);
      await card(page, cardName(legalMoves[0].card)).press('Space');
      if (++plays === 3) await expectAccessible(page);
      await move(page, () => button(page, 'Play').click());
      game = await gameOf();
    }

    await page.getByRole('dialog', { name: 'Round 1 is over' }).getByText('Points').waitFor();
    await button(page, 'See the result').click();
    await sees(page, 'This browser checked the game');
    const places = await result(page).locator('.place').allTextContents();
    // The deal can leave the two losers level, and a list would then say no more than who won and who left.
    const isListed = game.ranks.toSorted().join() !== '1,2,2,4';
    expect(places.map((place) => parseInt(place))).toEqual(isListed ? game.ranks.toSorted() : []);
    if (isListed) expect(await result(page).getByRole('listitem').last().textContent()).toContain('Edsger');
    await expectAccessible(page);
  });

  test('Liar’s Dice: a call is made out of turn, and a seat is knocked out', async () => {
    const { page, playFor } = await sit({ rules: 'liars-dice', options: { dice: 1 } }, 3);
    await page.getByLabel('Count').fill('3');
    await page.getByLabel('Face').selectOption('4');
    await expectAccessible(page);
    await button(page, 'Bid').click();
    await sees(page, 'You: bid (count 3; face 4).');
    await playFor(1, { move: 'bid', count: 3, face: 6 });
    await sees(page, 'You may move out of turn.');
    expect(await page.title()).not.toContain('Your turn');
    await button(page, 'Call').click();
    await button(page, 'Next round').click();
    await page.locator('.seat.out').getByText('Knocked out').waitFor();
    await sees(page, /You: call\. Cups: You \(\d\), Grace \(\d\), Edsger \(\d\)\. Found: \d\. Loser: \w+\./);
    await expectAccessible(page);
  });

  test('Liar’s Dice: the end of a round is shown with its bid, to a spectator too, and can be opened again', async () => {
    const { page, id, playFor } = await sit({ rules: 'liars-dice', visibility: 'public' }, 2);
    const watcher = await venue.visit({ at: `/#/game/${id}` });
    await sees(watcher, 'Ada’s turn');
    await playFor(0, { move: 'bid', count: 10, face: 6 });
    await playFor(1, { move: 'call' });
    for (const [each, name] of [
      [page, 'You'],
      [watcher, 'Ada'],
    ]) {
      const dialog = each.getByRole('dialog', { name: 'Round 1 is over' });
      expect(await dialog.textContent()).toMatch(
        new RegExp(`${name}: bid \\(count 10; face 6\\)\\.Grace: call\\..*Found\\dLoser${name}`),
      );
      expect(await dialog.getByRole('img', { name: /^A die showing/ }).count()).toBe(10);
    }
    await expectAccessible(page);
    await button(page, 'Next round').click();

    await playFor(0, { move: 'bid', count: 9, face: 5 });
    await playFor(1, { move: 'call' });
    await page.getByRole('dialog').getByText('count 9; face 5').waitFor();
    await button(page, 'Next round').click();
    await page.reload();
    await button(page, 'Round 1').click();
    await page.getByRole('dialog').getByText('count 10; face 6').waitFor();
    await button(page, 'Close').click();
    await expectAccessible(page);
  });

  test("an author's own interlude is shown, or the plain one once the game that it reads has gone on", async () => {
    const { page, playFor } = await sit({ rules: 'feast' }, 2);
    await sees(page, 'Your turn');
    await playFor(1, { move: 'wager', count: 1, face: 1 });
    await sees(page, 'A wager on 1');
    await playFor(1, { move: 'wager', count: 1, face: 2 });
    await playFor(1, { move: 'eat' });
    await page.waitForFunction(() => !document.title.includes('Your turn'));
    await button(page, 'Go on').click();
    const title = () => page.getByRole('dialog').getByRole('heading').first().textContent();
    expect(await title()).toBe('Round 2 is over');
    await button(page, 'Next round').click();
    await button(page, 'Round 1').click();
    expect(await title()).toBe('Round 1 is over');
  });

  test('a half-filled form outlasts a reload, and is fresh when the turn comes round again', async () => {
    const { page, playFor } = await sit({ rules: 'liars-dice' }, 2);
    const count = page.getByLabel('Count');
    await playFor(0, { move: 'bid', count: 1, face: 1 });
    await playFor(1, { move: 'bid', count: 10, face: 1 });
    await sees(page, 'Grace: bid');
    await count.fill('7');
    await button(page, 'Call').click();
    await sees(page, 'You: call');
    await page.keyboard.press('Escape');
    await playFor(1, { move: 'bid', count: 2, face: 1 });
    await sees(page, 'Grace: bid (count 2');
    expect(await count.inputValue()).toBe('3');

    await count.fill('6');
    await page.getByLabel('Face').selectOption('5');
    await page.reload();
    expect([await count.inputValue(), await page.getByLabel('Face').inputValue()]).toEqual(['6', '5']);
  });

  test('a word game: teams show from the waiting room on, and one of them wins', async () => {
    const { page, id, gameOf, playFor, players } = await sit(
      { rules: 'eavesdrop', players: 4, options: { turns: 1 } },
      3,
    );
    await sees(page, 'Team B');
    expect(await page.locator('.chairs strong').allTextContents()).toEqual(['Team A', 'Team B', 'Team A', 'Team B']);
    await expectAccessible(page);
    players.push(await player(venue, 'Barbara Jane Huberman Liskov'));
    await players[3].joinGame(id);
    const word = page.getByLabel('Word');
    expect(await word.evaluate((field) => field.validity.valueMissing)).toBe(true);
    await word.pressSequentially('z'.repeat(25));
    expect(await word.inputValue()).toHaveLength(24);
    await word.fill('zzz');
    await expectAccessible(page);
    await word.press('Enter');
    await sees(page, 'You: clue (word “zzz”).');
    expect(await hasLostFocus(page)).toBe(false);
    await playFor(2, { move: 'guess', word: (await gameOf()).view.secret });
    for (const place of [1, 3]) await playFor(place, { move: 'guess', word: 'zzz' });
    await sees(page, /guess\. Secret: “\w+”\. Guesses: Edsger \(word “\w+”\), Grace \(word “zzz”\), Barbara/);
    await button(page, 'Next round').click();
    await playFor(1);
    for (const place of [2, 3]) await playFor(place, { move: 'guess', word: 'zzz' });
    await form(page, 'Guess').getByLabel('Word').fill('zzz');
    await button(page, 'Guess').click();
    await button(page, 'See the result').click();
    await result(page).getByRole('heading', { name: 'Your team won' }).waitFor();
    await sees(page, 'This browser checked the game');
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Another game' }).click();
    await sees(page, 'You won');
  });

  test('a form takes every kind of argument, and outlasts a refusal and the moves of others', async () => {
    const { page, gameOf, playFor } = await sit({ rules: 'picnic' }, 2);
    const pack = form(page, 'Pack');
    const note = '<img src=x> & co';
    await pack.getByLabel('Note').fill(note);
    await pack.getByLabel('Drink').selectOption('Cider');
    await pack.getByLabel('Yes').check();
    await pack.getByLabel('Guest').selectOption('Grace');
    await pack.getByRole('button', { name: 'Add' }).click();
    await pack.getByLabel('Name').fill('pie');
    await pack.getByLabel('Slices').selectOption('6');
    await pack.getByLabel('Travel: kind').selectOption('Bus');
    await pack.getByLabel('Line').fill('9a');
    await pack.getByLabel('Prices').fill('{"pie": 2.5}');
    await pack.getByLabel('Plates').fill('60');
    await pack.getByLabel('Plates').press('Enter');
    await sees(page, 'The basket holds 50 plates.');
    venue.expectComplaints(/status of 422/);

    await move(page, () => playFor(1));
    expect(await notices(page).allTextContents()).toEqual([expect.stringContaining('50 plates')]);
    await expectAccessible(page);
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Enter');
    await sees(page, `You: pack. Note: “${note}”.`);
    expect((await gameOf()).view.basket).toEqual({
      note,
      plates: 6,
      drink: 'cider',
      isCold: true,
      guest: 1,
      dishes: [{ name: 'pie', slices: 6 }],
      travel: { by: 'bus', line: '9a' },
      prices: { pie: 2.5 },
    });
    expect(await pack.getByLabel('Note').inputValue()).toBe('');
    await page.locator('.plain-view').getByText(note).waitFor();
    await expectAccessible(page);
  });

  test('what a player wrote is shown as they wrote it, and cannot turn the log around', async () => {
    const { page, gameOf, playFor } = await sit({ rules: 'picnic' }, 2);
    const [pack] = (await gameOf(1)).legalMoves;
    await playFor(1, { ...pack, note: '\u2069\u202eeip', prices: { 'iPod-case': 2 } });
    await sees(page, 'Grace: pack. Note: “eip”. Prices: (“iPod-case” 2).');
    await page.locator('.plain-view').getByText('iPod-case', { exact: true }).waitFor();
  });

  test('only what the schema marks is drawn as a card, a die or a name', async () => {
    const { page } = await sit({ rules: 'picnic' }, 2);
    const view = page.locator('.plain-view');
    await view.getByText('HostYou').waitFor();
    await view.getByText('Ants48').waitFor();
    expect(await view.getByRole('img').getAttribute('aria-label')).toBe('queen of spades');
    expect(
      await seat(page, 'Grace')
        .getByRole('img', { name: /^A die showing/ })
        .count(),
    ).toBe(2);
    expect(await hand(page).count()).toBe(0);
  });

  test('many forms of a move are pickers, and a move goes through although another came first', async () => {
    const { page, playFor } = await sit({ rules: 'picnic' }, 2, { reducedMotion: 'no-preference' });
    const wager = form(page, 'Wager');
    await wager.getByLabel('Count').selectOption('3');
    await wager.getByLabel('Face').selectOption('2');
    await page.evaluate(() => {
      const note = () => (window.wasBlocked = true);
      new MutationObserver(note).observe(document.querySelector('[aria-label=Wager] button'), { attributes: true });
    });
    for (const face of [1, 4]) await move(page, () => playFor(1, { move: 'wager', count: 1, face }));
    expect(await page.evaluate(() => window.wasBlocked)).toBeUndefined();
    expect(await wager.getByRole('button').allTextContents()).toEqual(['Wager (count 3; face 2)']);

    await page.route('**/moves/wager', async (route) => {
      await playFor(1, { move: 'wager', count: 2, face: 1 });
      await sees(page, 'Grace: wager (count 2; face 1).');
      await route.continue();
    });
    await wager.getByRole('button').click();
    await sees(page, 'You: wager (count 3; face 2).');
    expect(await wager.getByLabel('Face').getByRole('option').allTextContents()).toEqual(['3', '4', '5', '6']);

    await button(page, 'Give up').click();
    await result(page).getByRole('heading', { name: 'Everybody lost' }).waitFor();
  });

  test('those who run out of time together are named together', async () => {
    const { page } = await sit({ rules: 'picnic', turnSeconds: 5 }, 2);
    await sees(page, 'You and Grace ran out of time. Nobody was left to play.');
    await sees(page, 'This browser checked the game');
  });

  test('a new game starts from the time settings of its rules, which can be turned off', async () => {
    const page = await venue.visit();
    const requests = requestsTo(page, /\/v1\/games$/);
    await choose(page, 'Bell', 'Ada');
    const fields = ['Time for a turn', 'Time bank', 'Bank gains a turn'].map((label) => page.getByLabel(label));
    const values = await Promise.all(fields.map((field) => field.inputValue()));
    expect(values).toEqual(['20 minutes', '90 seconds', '3 seconds']);
    await fields[0].selectOption('No limit');
    await button(page, 'Invite a friend').click();
    await sees(page, 'It runs whenever it is their turn.');
    expect(requests).toMatchObject([{ turnSeconds: 0, bankSeconds: 90, incrementSeconds: 3 }]);
  });

  test('the clock passes from the turn into the bank', async () => {
    const { page } = await sit({ rules: 'timed', turnSeconds: 600, bankSeconds: 1200 }, 2);
    const banks = page.getByRole('list', { name: 'Time banks' }).getByRole('listitem');
    const clock = page.getByRole('timer', { name: 'Time left' });
    await clock.getByText(/^(10:00|[5-9]:\d\d)$/).waitFor();
    expect(await banks.allTextContents()).toEqual(['You 20:00', 'Grace 20:00']);
    // One jump would not do: an answer that is still on its way sets the page by the server's time again.
    const inBank = clock.filter({ hasText: /^Bank 1\d:\d\d$/ });
    for (let minutes = 2; minutes < 60 && !(await inBank.count()); minutes += 2) {
      await page.clock.setFixedTime(Date.now() + minutes * 60_000);
      await inBank.waitFor({ timeout: 1000 }).catch(() => undefined);
    }
    await inBank.waitFor();
    await banks.filter({ hasText: /^You 1\d:\d\d$/ }).waitFor();
    expect(await banks.last().textContent()).toBe('Grace 20:00');
    await expectAccessible(page);
  });

  test('a timer counts down while nobody is awaited, in the frame or in a button that can still be pressed', async () => {
    const { page, players } = await sit({ rules: 'timed', options: { seconds: 600 } }, 2);
    await button(page, 'Ring').click();
    await sees(page, /^Waiting$/);
    await sees(page, /^Close window in \d+:\d\d$/);
    expect(await page.locator(':is([role=status], [role=log], [aria-live=polite]) [role=timer]').count()).toBe(0);
    await expectAccessible(page);
    await page.goto('/#/');
    await sees(page, 'In play');

    const { id } = await players[0].startGame({ rules: 'bell', options: { seconds: 600 } });
    await players[0].move(await players[1].joinGame(id), { move: 'ring' });
    const own = await venue.visit({ token: players[0].token, at: `/#/game/${id}`, hasty: true });
    const grab = button(own, /^Grab/).filter({ hasText: /\d:\d\d/ });
    await grab.waitFor();
    expect(await own.getByRole('timer').count()).toBe(1);
    expect(await log(own).allTextContents()).toEqual(['You chose to ring.', 'The game began.']);
    await stopClock(own);
    await own.clock.runFor(1000);
    for (const before = await grab.textContent(); (await grab.textContent()) === before;) await own.clock.runFor(200);
    await grab.click();
    // Whoever rang cannot grab, so the server's refusal shows that the press was sent.
    await own.locator('.refusal').waitFor();
    venue.expectComplaints(/status of 409/);
  });

  test('a player is told that the clock moved for them, and the Record of it passes', async () => {
    const { page, players, id } = await sit({ rules: 'timed', turnSeconds: 5, missesAllowed: 100 }, 2);
    await sees(page, 'Time ran out, so the clock moved for you.');
    await sees(page, 'Time ran out. You: pass.');
    await players[1].resign(id);
    await sees(page, 'This browser checked the game');
  });

  test('a game for one starts from the home page, where a game for four has a quick match for four', async () => {
    const page = await venue.visit();
    await choose(page, 'Hearts', 'Ada');
    expect(await button(page, 'Quick match for 4').count()).toBe(1);
    await choose(page, 'Picnic', 'Ada');
    await page.getByRole('group', { name: 'Players' }).getByLabel('1').check();
    await expectAccessible(page);
    await button(page, 'Play alone').click();
    await button(page, 'Give up').click();
    await result(page).getByRole('heading', { name: 'You lost' }).waitFor();
    await sees(page, 'This browser checked the game');
    await expectAccessible(page);
    await button(page, 'Rematch').click();
    await button(page, 'Eat').click();
    await result(page).getByRole('heading', { name: 'You won' }).waitFor();
  });

  test('friends choose seats in one team, and what they bring', async () => {
    const ada = await venue.visit();
    await choose(ada, 'Partners', 'Ada');
    await ada.getByLabel('Green').check();
    await ada.getByRole('group', { name: 'Reveal all at the end' }).getByLabel('No').check();
    await button(ada, 'Invite friends').click();
    await button(ada, 'Move here: seat 2, Team B').click();
    await button(ada, 'Move here: seat 1, Team A').waitFor();

    const grace = await venue.visit({ at: ada.url() });
    await sees(grace, 'Never shown');
    await grace.getByLabel('Your name').fill('Grace');
    await grace.getByLabel('Green').check();
    await button(grace, 'Sit here: seat 4, Team B').click();
    await form(grace, 'What you bring').getByLabel('Blue').check();
    await expectAccessible(grace);
    await button(grace, 'Save').click();
    await sees(grace, 'You will play with this.');

    const others = [await player(venue, 'Edsger'), await player(venue, 'Barbara')];
    for (const other of others) await other.joinGame(gameIdOf(ada));
    const { seats, view } = await others[0].getGame(gameIdOf(ada));
    expect(seats.map(({ name }) => name)).toEqual(['Edsger', 'Ada', 'Barbara', 'Grace']);
    expect(view.colours).toEqual(['red', 'green', 'red', 'blue']);

    const asked = requestsTo(ada, /record|analysis/);
    for (const other of others) await other.resign(gameIdOf(ada));
    await result(ada).getByText('The server keeps this game’s seed').waitFor();
    expect(asked).toEqual([]);
  });

  test('an open table: bots bring what you do, and a friend comes, goes, comes again and is removed', async () => {
    const ada = await venue.visit();
    await choose(ada, 'Stakes', 'Ada');
    expect(await ada.getByText(/^(Rated|Leaderboard)$/).count()).toBe(0);
    await ada.getByLabel('Coins').fill('30');
    await ada.getByLabel('Who can sit or watch').selectOption('Anyone');
    await button(ada, 'Play 2 bots').click();
    await seat(ada, 'Medium bot 4')
      .getByText(/^(29|30|31)$/)
      .waitFor();

    const grace = await venue.visit();
    await grace.getByRole('link', { name: /Stakes with Ada.* Join 1 empty seat of 4/ }).click();
    await button(grace, 'Sit in seat 2').click();
    const dialog = grace.getByRole('dialog');
    await dialog.getByText('Shown at the end').waitFor();
    await dialog.getByLabel('Your name').fill('Grace');
    await dialog.getByLabel('Coins').fill('101');
    await button(grace, 'Take the seat').click();
    await dialog.getByText('Bring at most 100 coins.').waitFor();
    await expectAccessible(grace);
    await dialog.getByLabel('Coins').fill('70');
    await button(grace, 'Take the seat').click();
    await button(grace, 'Leave').click();
    await button(grace, 'Yes, leave').click();
    await grace.getByRole('status').getByText('You left with 70.').waitFor();

    const edsger = await player(venue, 'Edsger');
    await edsger.joinGame(gameIdOf(ada));
    await edsger.leave(gameIdOf(ada));
    await button(grace, 'Sit down').waitFor();
    await sees(grace, 'Edsger left with 10.');
    await button(grace, 'Sit down').click();
    await button(grace, 'Take the seat').click();
    await button(ada, 'Remove Grace').click();
    await button(ada, 'Yes, remove').click();
    await sees(grace, 'You were removed from this table. You left with 70.');
    const comings = () =>
      log(grace)
        .filter({ hasText: /^(You|Edsger) (sat|got|were|left)/ })
        .allTextContents();
    expect((await comings()).reverse()).toEqual([
      ...['You sat down.', 'You got up.', 'You left with 70.'],
      ...['Edsger sat down.', 'Edsger got up.', 'Edsger left with 10.'],
      ...['You sat down.', 'You were removed.', 'You left with 70.'],
    ]);
    expect(await button(grace, /^Sit/).count()).toBe(0);

    await button(ada, 'Add a bot').click();
    await seat(ada, 'Medium bot 2').getByText('30').waitFor();
    await expectAccessible(ada);
    await button(ada, 'Leave').click();
    await sees(ada, 'You are the last person here');
    await button(ada, 'Yes, leave').click();
    await result(ada)
      .getByText(/^You left with \d+\.$/)
      .waitFor();
    expect(await button(ada, 'Rematch').count()).toBe(0);
    for (const page of [ada, grace]) {
      await button(page, 'Check the game').click();
      await sees(page, 'This browser checked the game');
    }
    venue.expectComplaints(/status of (422|403)/);
  });

  test('a quick match at an open table seats you at once, with what you bring, to wait for players', async () => {
    const page = await venue.visit();
    await choose(page, 'Waves', 'Ada');
    await page.getByLabel('Coins').fill('42');
    await button(page, 'Quick match').click();
    await sees(page, 'Waiting for players');
    await seat(page, 'You').getByText('42').waitFor();
    expect(await page.getByLabel('Invitation link').inputValue()).toBe(page.url());
    await page.getByRole('link', { name: 'Parlour' }).click();
    await page.getByRole('region', { name: 'My games' }).getByText('3 empty seats of 4').waitFor();
  });

  test('at a busy table a move out of turn is sent again if the board allows it, and else its refusal stays', async () => {
    const [grace, ada] = [await player(venue, 'Grace'), await player(venue)];
    const { id } = await grace.startGame({ rules: 'waves' });
    await ada.joinGame(id);
    const page = await venue.visit({ token: ada.token, at: `/#/game/${id}` });
    const peek = async () => grace.move(await grace.getGame(id), { move: 'peek' });
    const overtake = () => page.route('**/moves/wave', (route) => peek().then(() => route.continue()), { times: 1 });

    await overtake();
    await button(page, 'Wave now').click();
    await sees(page, 'The game moved on before your move arrived.');
    await move(page, peek);
    await move(page, peek);
    expect(await notices(page).allTextContents()).toEqual(['The game moved on before your move arrived.']);

    await overtake();
    await button(page, 'Wave whenever').click();
    await sees(page, 'You: wave.');
    expect((await ada.getGame(id, { since: 0 })).events.filter(({ type }) => type === 'wave')).toHaveLength(1);
    venue.expectComplaints(/status of 409/);
  });

  test('a long table is opened at its recent events, and a reload still says what you left with', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    let game = await ada.startGame({ rules: 'stakes', seatOptions: { coins: 1000 }, options: { most: 1000 } });
    for (const seat of [2, 3]) game = await ada.addBot(game.id, { level: 'easy', seat, seatOptions: { coins: 1000 } });
    while (game.version < 320) game = await ada.move(game, { move: 'stay' });
    await grace.joinGame(game.id);
    await ada.move(game, { move: 'stay' });

    const page = await venue.visit({ token: ada.token });
    const asked = [];
    page.on('request', (request) => asked.push(new URL(request.url()).searchParams.get('since')));
    await page.goto(`/#/game/${game.id}`);
    await button(page, 'Leave').click();
    await button(page, 'Yes, leave').click();
    await sees(page, 'You are leaving. Your seat is freed as soon as play allows.');
    const { events } = await grace.move(await grace.getGame(game.id), { move: 'stay' });
    const farewell = `You left with ${events.find(({ type }) => type === 'leave').score.toLocaleString('en')}.`;
    await page.getByRole('status').getByText(farewell).waitFor();
    await page.reload();
    await page.getByRole('status').getByText(farewell).waitFor();
    expect(asked.filter((since) => since !== null && since < 320)).toEqual(['-300', '-300']);
    venue.expectComplaints(/status of 403/);
  });

  test('a long game that is no open table is read whole', async () => {
    const ada = await player(venue);
    let game = await ada.startGame({ rules: 'hearts', bots: ['easy', 'easy', 'easy'], options: { target: 500 } });
    while (game.version < 320) game = await ada.move(game, game.legalMoves[0]);
    const { events } = await ada.getGame(game.id, { since: 0 });
    const page = await venue.visit({ token: ada.token, at: `/#/game/${game.id}` });
    await sees(page, `Round ${Math.floor(events.filter(({ type }) => type === 'play').length / 52)}`);
  });
});
