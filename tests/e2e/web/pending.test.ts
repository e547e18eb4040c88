import { legalMovesOf } from 'parlour/engine';
import { describeInBrowser } from '../../support/browser.ts';
import { allClear, button, hand, notices, requestsTo, resign, result, sees, stopClock } from './pages.ts';
import { plainCardPlay, player, positions, sitAt } from './positions.ts';

const NO_CONNECTION = /net::ERR_|WebSocket connection to .* failed/;
const PHONE = { viewport: { width: 360, height: 640 } };

const problem = (status, code, detail) => ({ status, json: { title: code, status, code, detail, requestId: 'r' } });

const hasStake = ({ view }) => view.players[0].turnTotal > 0;

const meldIn = (moves) => moves.find(({ move }) => move === 'layDownSet');

const twoMelds = {
  rules: 'basic-rummy',
  choose: plainCardPlay,
  until: ({ moves, view, after }) =>
    view.hand.length > 9 && meldIn(moves) && meldIn(legalMovesOf(after(meldIn(moves)).match)),
};

const ACTIONS = {
  roll: {
    position: { ...positions.winningRoll, until: ({ after }) => after({ move: 'roll' }).match.position.turn === 0 },
    act: (page) => button(page, 'Roll').click(),
    what: 'your move',
  },
  discardCard: {
    position: { rules: 'rummy', until: () => true },
    async act(page) {
      await hand(page).last().click();
      await button(page, 'Discard').click();
    },
    what: 'your move',
  },
  resign: { position: positions.winningRoll, act: resign, what: 'your resignation' },
};

describeInBrowser('an action that is under way', (venue) => {
  async function arrive(type) {
    const { page, players, id } = await sitAt(venue, ACTIONS[type].position, PHONE);
    const { version } = await players[0].getGame(id);
    const since = async () => (await players[0].getGame(id, { since: version })).events.map((event) => event.type);
    await page.clock.install();
    await sees(page, 'Your turn');
    return { page, players, id, since };
  }

  /** Lets that many attempts fail, each after as long a pause as the page likes. */
  async function sitOut(page, attempts, count) {
    while (attempts.length < count) await page.clock.runFor(2000);
  }

  test('an undo takes back one move, though it is pressed twice and its answer is lost', async () => {
    const { page, players, id, view } = await sitAt(venue, twoMelds, PHONE);
    const [ada] = players;
    await page.routeWebSocket(/./, () => {});
    const lay = async (game) => ada.move(game, meldIn(game.legalMoves));
    const once = await lay(await ada.getGame(id));
    const { version } = await lay(once);
    await page.reload();
    await hand(page).first().click();

    const attempts = requestsTo(page, /\/undo$/);
    await page.route('**/v1/games/**', async (route) => {
      const response = await route.fetch();
      await (attempts.length > 0 && attempts.length < 3 ? route.abort() : route.fulfill({ response }));
    });
    // A poll that began before the route could bring news of the undo, and the outage would then never end.
    await page.waitForRequest(new RegExp(`/games/${id}\\?`));
    await button(page, 'Undo').dblclick();
    await sees(page, 'You took back a move.');
    await allClear(page);
    expect(attempts).toEqual(Array(3).fill({ version }));
    expect(await hand(page).count()).toBe(once.view.hand.length);
    expect(await hand(page).and(page.locator('[aria-pressed=true]')).count()).toBe(0);

    await page.keyboard.press('z');
    await button(page, 'Undo').waitFor({ state: 'detached' });
    expect(await hand(page).count()).toBe(view.hand.length);
    await resign(page);
    await sees(page, 'This browser checked every deal');
    venue.expectComplaints(NO_CONNECTION);
  });

  test.each(Object.keys(ACTIONS))('%s is shown as sending through a long outage, and then made once', async (type) => {
    const { page, since } = await arrive(type);
    const attempts = requestsTo(page, new RegExp(`/${type}$`));
    await page.context().setOffline(true);
    await ACTIONS[type].act(page);
    await sitOut(page, attempts, 8);
    expect(await notices(page).allTextContents()).toEqual([
      `You are offline. Sending ${ACTIONS[type].what} as soon as the connection returns.`,
    ]);
    const [header, notice] = [await page.getByRole('banner').boundingBox(), await notices(page).boundingBox()];
    expect(notice.y).toBeGreaterThan(header.y + header.height);
    expect(notice.y + notice.height).toBeLessThanOrEqual(640);

    await page.context().setOffline(false);
    await allClear(page);
    expect(await since()).toEqual([type]);
    venue.expectComplaints(NO_CONNECTION);
  });

  test.each(['roll', 'resign'])('%s, whose answer never comes, is settled by news of the game', async (type) => {
    const { page, since } = await arrive(type);
    let letThrough;
    const held = new Promise((resolve) => (letThrough = resolve));
    await page.route(`**/${type}`, (route) => held.then(() => route.fetch()).catch(() => {}));
    await ACTIONS[type].act(page);
    await sees(page, `Sending ${ACTIONS[type].what}…`);
    letThrough();
    await allClear(page);
    expect(await since()).toEqual([type]);
  });

  test('a move outlasts a visit to the home page, and cannot be made again on the way back', async () => {
    const { page, since } = await arrive('roll');
    await page.route('**/roll', (route) => route.fulfill(problem(503, 'unavailable', 'The table is busy.')));
    await button(page, 'Roll').click();
    await page.getByRole('link', { name: 'Parlour' }).click();
    await sees(page, 'Pull up a chair');
    await sees(page, 'Sending your move…');
    await page.goBack();
    expect(await button(page, 'Roll').isDisabled()).toBe(true);
    await page.unroute('**/roll');
    await allClear(page);
    expect(await since()).toEqual(['roll']);
    venue.expectComplaints(/status of 503/);
  });

  test.each(Object.keys(ACTIONS))('%s is still waiting after a reload, and is then made once', async (type) => {
    const { page, since } = await arrive(type);
    await page.route(`**/${type}`, (route) => route.abort());
    await ACTIONS[type].act(page);
    await sees(page, `Sending ${ACTIONS[type].what}…`);
    await page.reload();
    await sees(page, `Sending ${ACTIONS[type].what}…`);
    if (type === 'roll') expect(await button(page, 'Roll').isDisabled()).toBe(true);
    await page.unroute(`**/${type}`);
    await page.clock.runFor(5000);
    await allClear(page);
    await page.reload();
    await page.getByRole('log', { name: 'Moves' }).waitFor();
    expect([await since(), await notices(page).count()]).toEqual([[type], 0]);
    venue.expectComplaints(NO_CONNECTION);
  });

  test('a move that the game has passed by the time of the reload is not made', async () => {
    const { page, players, id, since } = await arrive('roll');
    await page.route('**/roll', (route) => route.abort());
    await button(page, 'Roll').click();
    await page.goto('about:blank');
    await page.unrouteAll();
    await players[0].move(await players[0].getGame(id), { move: 'hold' });
    await page.goBack();
    await sees(page, 'The game moved on before your move arrived.');
    expect(await since()).toEqual(['hold']);
    venue.expectComplaints(/net::ERR_|status of 409/);
  });

  test('a refusal goes when the game moves on', async () => {
    const { page, players, id } = await arrive('roll');
    await page.route('**/roll', (route) => route.fulfill(problem(500, 'internal', 'Something broke.')));
    await button(page, 'Roll').click();
    await sees(page, 'Something went wrong on the server. If you report it, quote r.');
    await players[0].move(await players[0].getGame(id), { move: 'roll' });
    await allClear(page);
    venue.expectComplaints(/status of 500/);
  });

  test('a new game whose answers are lost is made once', async () => {
    const ada = await player(venue);
    const page = await venue.visit({ token: ada.token });
    await page.route('**/v1/games', (route) => route.fetch().then(() => route.abort()), { times: 3 });
    await button(page, 'Play a bot').click();
    await button(page, 'Roll').waitFor();
    expect((await ada.myGames()).games).toHaveLength(1);
    venue.expectComplaints(NO_CONNECTION);
  });

  test('resigning while nine bots are played back shows at once', async () => {
    const { page } = await sitAt(
      venue,
      { ...ACTIONS.roll.position, rival: null, bots: Array(9).fill('hard'), until: hasStake },
      { reducedMotion: 'no-preference' },
    );
    await sees(page, 'Your turn');
    await stopClock(page);
    await button(page, 'Hold').click();
    await button(page, 'Skip').waitFor();
    await resign(page);
    await sees(page, 'You resigned. Only bots were left to play.');
    expect(await result(page).count()).toBe(1);
  });
});

describeInBrowser('the parts that load after the first screen', (venue) => {
  const NOT_LOADED = 'This part of the page did not load.';

  /** Reloads the page, and answers in the server's place when it asks for those parts. */
  async function withoutParts(page, answer) {
    await page.route('**/assets/*.js', async (route) => {
      const response = await route.fetch();
      await ((await response.text()).includes('Download the Record') ? answer(route) : route.fulfill({ response }));
    });
    await page.reload();
  }

  test('a game that outlasts a deploy still shows its result', async () => {
    const { page } = await sitAt(venue, positions.winningRoll);
    await page.getByRole('region', { name: 'Chat' }).waitFor();
    await page.route('**/assets/*', (route) => route.fulfill({ status: 404 }));
    await button(page, 'Roll').click();
    await result(page).getByText('You won').waitFor();
    await sees(page, 'The engine did not load');
    venue.expectComplaints(/status of 404/);
  });

  test('play goes on without them, and a reload is offered', async () => {
    const { page } = await sitAt(venue, positions.winningRoll);
    await withoutParts(page, (route) => route.fulfill({ status: 404 }));
    await button(page, 'Roll').click();
    await page.getByText(NOT_LOADED).nth(1).waitFor();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await button(page, 'Reload the page').first().click();
    await result(page).getByText('You won').waitFor();
    venue.expectComplaints(/status of 404/);
  });

  test('they come by themselves after an outage', async () => {
    const page = await venue.visit({ at: '#/leaderboard/pig', hasty: true });
    await withoutParts(page, (route) => route.abort());
    await sees(page, NOT_LOADED);
    await page.unrouteAll();
    await page.clock.runFor(3000);
    await page.getByRole('heading', { name: /leaderboard/i }).waitFor();
    venue.expectComplaints(/ERR_FAILED/);
  });
});

describeInBrowser('something that cannot be loaded', (venue) => {
  async function failing(page, address, answer, notice, placeholder, mended) {
    await page.route(address, (route) => route.fulfill(answer));
    await page.reload();
    await sees(page, notice);
    await sees(page, placeholder);
    await page.unroute(address);
    await sees(page, mended);
    await allClear(page);
    venue.expectComplaints(/status of 50[03]/);
  }
  const BUSY = problem(503, 'unavailable', 'The table is busy.');

  test('the rules, and the lists, are named with the cause until they load', async () => {
    const page = await venue.visit({ token: (await player(venue)).token });
    const noRules = 'Could not load the games on offer. The server is busy.';
    await failing(page, '**/v1/rules', BUSY, noRules, 'as soon as the server answers', 'Pull up a chair');
    const noLists = /Could not load (your games and the public games|the public games and your games)\. The server is/;
    await failing(page, /\/games\?/, BUSY, noLists, 'This list could not be loaded.', 'will wait for you here');
  });

  test('so is the Record', async () => {
    const { page, players, id } = await sitAt(venue, positions.winningRoll);
    await players[0].resign(id);
    const [broken, notice] = [
      problem(500, 'internal', 'Something broke.'),
      'Could not load the Record. Something went wrong on the server.',
    ];
    await failing(page, '**/record', broken, notice, 'cannot check the dice', 'This browser checked');
  });

  test('a refused token is explained, until the player starts afresh', async () => {
    const page = await venue.visit({ token: 'from.another.database' });
    await sees(page, 'The server no longer knows you');
    await button(page, 'Play a bot').click();
    await button(page, 'Roll').waitFor();
    expect(await notices(page).count()).toBe(0);
    venue.expectComplaints(/status of 401/);
  });
});
