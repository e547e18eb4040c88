import { useLiveStage } from './liveStage.ts';

const { stage, network, client, pair, holdMoves, open } = useLiveStage();
const hold = { move: 'hold' };
const predict = ({ view }) => ({ ...view, isPredicted: true });

/** Subscribes until the test ends. `until` gives the first snapshot that fits, which may be the present one. */
function follow(store) {
  const waiting = new Set();
  const stop = store.subscribe(() => waiting.forEach((check) => check()));
  network.stops.push(stop);
  const until = (fits) =>
    new Promise((done) => {
      const check = () => fits(store.getSnapshot()) && (waiting.delete(check), done(store.getSnapshot()));
      waiting.add(check);
      check();
    });
  return { ...store, stop, until, live: () => until(({ status }) => status === 'live') };
}

describe('a predicted move', () => {
  test('shows at once, gives way to the answer, and is sent once however often it is pressed', async () => {
    const { ada, id } = await pair();
    const store = follow(ada.gameStore(id, { predict }));
    const { game: before } = await store.live();
    const [first, second] = [store.move(hold), store.move(hold)];
    expect(store.getSnapshot()).toMatchObject({
      pending: true,
      game: { view: { isPredicted: true } },
      confirmed: before,
    });
    const answer = await first;
    expect([await second, answer.version]).toEqual([undefined, before.version + 1]);
    expect(store.getSnapshot()).toMatchObject({ pending: false, events: answer.events });
    expect(store.getSnapshot().game.view).toEqual(answer.view);
  });

  test('that is refused leaves the true game, and says why until the next move', async () => {
    const { ada, bob, id } = await pair();
    const store = follow(bob.gameStore(id, { predict }));
    const { game } = await store.live();
    expect(await store.move(hold)).toBeUndefined();
    expect(store.getSnapshot()).toMatchObject({ pending: false, error: { code: 'not-your-turn' } });
    expect(store.getSnapshot().game.view).toEqual(game.view);
    await ada.move(game, hold);
    await store.move(hold);
    expect(store.getSnapshot().error).toBeUndefined();
  });

  test('that is overtaken leaves the true game before its answer comes', async () => {
    const { ada, bob, id } = await pair();
    const store = follow(ada.gameStore(id, { predict }));
    await store.live();
    const release = holdMoves();
    const moving = store.move(hold);
    const { view } = await bob.resign(id);
    expect(store.getSnapshot()).toMatchObject({ pending: true, game: { status: 'finished' } });
    expect(store.getSnapshot().game.view).toEqual(view);
    release();
    await moving;
    expect(store.getSnapshot()).toMatchObject({ pending: false, error: { code: 'stale-version' } });
  });

  test('that gets no answer leaves the true game', async () => {
    const { ada, id } = await pair();
    const store = follow(ada.gameStore(id, { predict }));
    const { game } = await store.live();
    network.hold = (url) => url.includes('/moves/') && Promise.reject(new TypeError('fetch failed'));
    await store.move(hold);
    expect(store.getSnapshot()).toMatchObject({ pending: false, error: { code: 'network' } });
    expect(store.getSnapshot().game.view).toEqual(game.view);
  });
});

test("a game, its chat and the player's games share one socket, which goes from game to game", async () => {
  const { ada, bob, id } = await pair();
  const [mine, game, again, chat] = [
    ada.myGamesStore(),
    ada.gameStore(id),
    ada.gameStore(id.toLowerCase()),
    ada.chatStore(id),
  ].map(follow);
  await Promise.all([mine.live(), game.live()]);
  await bob.sendChat(id, 'Hello');
  await chat.send('Hi');
  expect(chat.getSnapshot().messages.map(({ text }) => text)).toEqual(['Hello', 'Hi']);
  expect(again.getSnapshot()).toBe(game.getSnapshot());

  const theirs = follow(bob.gameStore(id));
  await theirs.until(({ online }) => online.length === 2);
  for (const store of [game, again, chat]) store.stop();
  expect((await theirs.until(({ online }) => online.length === 1)).online).toEqual([1]);
  const next = await ada.startGame({ rules: 'rummy' });
  expect((await follow(ada.gameStore(next.id)).live()).game.rules).toBe('rummy');
  expect([network.sockets.length, open().length]).toEqual([2, 2]);
});

test('a store has each event once, from as far back as it asks, through a lost socket and a chat that comes late', async () => {
  const { ada, bob, id } = await pair();
  const store = follow(bob.gameStore(id, { history: Infinity }));
  const { game } = await store.live();
  open()[0].close();
  const moved = await ada.move(game, hold);
  follow(bob.chatStore(id));
  await bob.move(moved, hold);
  const { events } = await store.until((state) => state.status === 'live' && state.game.version === 5);
  expect(events.map(({ version }) => version)).toEqual([1, 2, 3, 4, 5]);
});

test('a store with no history skips no event when its watch begins again', async () => {
  const { ada, bob, id } = await pair();
  const store = follow(bob.gameStore(id));
  const { game } = await store.live();
  open()[0].far.state = 'gone';
  const { version } = await ada.move(game, hold);
  follow(bob.chatStore(id));
  expect((await store.until((state) => state.game.version === version)).events).toMatchObject([{ version }]);
});

test("another player never sees the last one's cards, chat or games", async () => {
  const { ada, id } = await pair({ rules: 'rummy' });
  await ada.sendChat(id, 'Secret');
  const stores = [ada.gameStore(id), ada.chatStore(id), ada.myGamesStore()].map(follow);
  const [game, chat, mine] = stores;
  await Promise.all([game.live(), mine.live(), chat.until(({ messages }) => messages.length > 0)]);
  const { token } = ada;
  ada.token = (await stage.signUp()).token;
  expect(stores.map((store) => store.getSnapshot())).toEqual(stores.map(({ initial }) => initial));
  expect((await game.until(({ error }) => error)).error.code).toBe('not-a-player');
  expect((await mine.live()).games).toEqual([]);
  ada.token = token;
  expect(await game.live()).toMatchObject({ error: undefined, game: { you: 0 } });
});

test("a block takes the other's messages off the page, and lifting it brings them back", async () => {
  const { ada, bob, id, ids } = await pair();
  const chat = follow(ada.chatStore(id));
  await bob.sendChat(id, 'Boo');
  await chat.send('Stop');
  const texts = async (count) =>
    (await chat.until(({ messages }) => messages.length === count)).messages.map(({ text }) => text);
  await texts(2);
  await ada.block(ids[1]);
  expect(await texts(1)).toEqual(['Stop']);
  await ada.unblock(ids[1]);
  expect(await texts(2)).toEqual(['Boo', 'Stop']);
});

describe("the player's games", () => {
  test('come live, the most pressing first, with no further request', async () => {
    const { ada, bob, id, ids } = await pair();
    const mine = follow(bob.myGamesStore());
    await mine.live();
    await mine.until(() => network.requests.filter((path) => path.endsWith('/me/games')).length === 2);
    const listed = () => mine.getSnapshot().games.map((game) => game.id);
    const invitation = await ada.startGame({ rules: 'pig', invite: [ids[1]] });
    expect([listed(), mine.getSnapshot().news.id]).toEqual([[invitation.id, id], invitation.id]);
    await ada.move(await ada.getGame(id), hold);
    expect(listed()).toEqual([id, invitation.id]);
    await ada.resign(id);
    expect([listed(), mine.getSnapshot().news.status]).toEqual([[invitation.id], 'finished']);
    expect(network.requests.filter((path) => path.endsWith('/me/games'))).toHaveLength(2);
  });

  test('keep up with a game that the page follows, between its turns too', async () => {
    const [{ ada, bob, id }, cy] = [await pair({ players: 3 }), client()];
    await cy.signUp();
    await cy.joinGame(id);
    const [mine, table] = [cy.myGamesStore(), cy.gameStore(id)].map(follow);
    await Promise.all([mine.live(), table.live()]);
    await mine.until(() => network.requests.filter((path) => path.endsWith('/me/games')).length === 2);
    await Promise.all(network.answers);
    const { version } = await ada.move(await bob.getGame(id), hold);
    await table.until(({ game }) => game.version === version);
    expect(mine.getSnapshot().games).toMatchObject([{ version, turn: 1 }]);
  });

  test('are refused, and not offline, with a bad token, as is a game, until there is a new one', async () => {
    const [{ id }, stranded] = [await pair({ visibility: 'public' }), client({ token: 'corrupt' })];
    const stores = [stranded.myGamesStore(), stranded.gameStore(id)].map(follow);
    for (const store of stores)
      expect((await store.until(({ status }) => status === 'refused')).error.code).toBe('unauthenticated');
    await stranded.ensureGuest();
    for (const store of stores) expect((await store.live()).error).toBeUndefined();
  });

  test("set the client's clock, so that a lobby can count down", async () => {
    const { ada } = await pair();
    stage.wait(3_600_000);
    const { games } = await follow(ada.myGamesStore()).until((state) => state.games);
    expect(ada.now()).toBeGreaterThanOrEqual(Date.parse(games[0].now));
  });

  test('are none for a visitor, begin with signing up, and catch up after a lost socket', async () => {
    const [visitor, host] = [client(), await stage.signUp()];
    const mine = follow(visitor.myGamesStore());
    expect([(await mine.until(({ games }) => games)).games, network.requests]).toEqual([[], []]);
    const { player } = await visitor.signUp();
    await mine.live();
    open()[0].far.state = 'gone';
    await host.post('/v1/games', { rules: 'pig', invite: [player.id] });
    open()[0].close();
    expect((await mine.until(({ games }) => games.length > 0)).games).toMatchObject([{ status: 'waiting', you: 1 }]);
  });
});
