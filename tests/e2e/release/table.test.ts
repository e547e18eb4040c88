// Each release fills a data folder, and today's server takes over that folder and its port.
import { join } from 'node:path';
import { unmarshall } from '@aws-sdk/util-dynamodb';
import { missingItems, shapesOf } from '../../store/shapes.ts';
import { useProjectFolder } from '../../support/compile.ts';
import { httpTransport } from '../../support/loopback.ts';
import { openSocket, playToTheEnd, sensibleMove, signUp } from '../../support/players.ts';
import { startServer, type Server } from '../../support/server.ts';
import { comparable, LAST, RELEASED_GAMES, RELEASES, until, useRelease, verified, verify } from './release.ts';

/** Past this version a game has two pages. */
const PAGED = 50;
/** One deal of Basic Rummy, and the game of Pig that has an analysis. */
const OPTIONS = { pig: {}, rummy: {}, 'basic-rummy': { target: 0 } };
const KEYED = { rules: 'pig', options: { dice: 2 }, nonce: 'north', turnSeconds: 3600 };

/** A quick match lasts a minute. From now on that takes an hour, so none runs out on a slow machine. */
function slowClock() {
  const script = `const { now } = Date; Date.now = () => Math.floor(${Date.now()} + (now() - ${Date.now()}) / 60);`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}` };
}

describe.each(RELEASES)('a data folder of %s', (commit) => {
  let server: Server;
  // Declared first, so that the server stops before its folder goes.
  afterAll(() => server?.stop());
  const release = useRelease(commit);
  const data = join(useProjectFolder(), 'data');

  let ada, bo, cy, di;
  let keyed, matched, queued, firstPage, released, today, watched, items, code, erased;
  const games = {};

  const startKeyed = (settings) =>
    release
      .client()
      .createClient({ url: server.url, token: ada.token })
      .startGame(settings, { idempotencyKey: 'first' });

  async function between(settings) {
    const { id } = await ada.post('/games', { ...settings, nonce: 'north' });
    return bo.post(`/games/${id}/join`, { nonce: 'south' });
  }

  /** Begins again if the game ends too soon. */
  async function paged(rules) {
    let game = await between({ rules, options: OPTIONS[rules], visibility: 'public', turnSeconds: 3600 });
    while (game.status === 'active' && game.version < PAGED) {
      const player = [ada, bo][game.turn];
      game = await (game.you === game.turn ? player.move(game, sensibleMove(game)) : player.get(`/games/${game.id}`));
    }
    return game.status === 'active' ? game : paged(rules);
  }

  async function gamesOf(rules) {
    const options = OPTIONS[rules];
    const waiting = await ada.post('/games', { rules, options, visibility: 'public' });
    const withBot = await ada.post('/games', { rules, options, bots: ['medium'] });
    const finished = await playToTheEnd((await ada.post('/games', { rules, options, bots: ['medium'] })).id, [ada]);
    const abandoned = await ada.post(`/games/${(await ada.post('/games', { rules })).id}/leave`);
    const resigned = await bo.post(`/games/${(await between({ rules, options })).id}/resign`);
    const rematch = await ada.post(`/games/${resigned.id}/rematch`);
    await ada.move(withBot, sensibleMove(withBot));
    return { waiting, withBot, finished, abandoned, resigned, rematch, paged: await paged(rules) };
  }

  /** What only the last release has: a rating, a chat, a link code, a list of turns, and a player who is erased. */
  async function useThePlayers() {
    const rated = await between({ rules: 'pig', rated: true });
    await bo.move(await ada.move(rated, { move: 'hold' }), { move: 'hold' });
    await bo.post(`/games/${rated.id}/chat`, { text: 'Enough' });
    await bo.post(`/games/${rated.id}/resign`);
    await until(async () => (await ada.get(`/games/${rated.id}`)).ratingChanges);
    await ada.get('/players/me/games?turn=mine');
    ({ code } = await ada.post('/players/me/link'));

    erased = await signUp(server.url, 'Eve');
    await erased.post(`/games/${(await ada.post('/games', { rules: 'pig', players: 3 })).id}/join`);
    await release.client().createClient({ url: server.url, token: erased.token }).deleteMe();
  }

  async function addWatcher() {
    return (await openSocket(server.socketUrl)).ask(JSON.stringify({ action: 'watch', gameId: watched.id }));
  }

  async function scan(from?) {
    const request = JSON.stringify({ TableName: 'parlour', ExclusiveStartKey: from });
    const { Items, LastEvaluatedKey } = JSON.parse((await httpTransport(server.dynamodb)('Scan', request))[1]);
    return [...Items.map((item) => unmarshall(item)), ...(LastEvaluatedKey ? await scan(LastEvaluatedKey) : [])];
  }

  /** All that these players can read, by reader and path. */
  async function readEverything() {
    const answers = {};
    for (const [name, player] of Object.entries({ ada, bo, cy })) {
      const read = async (path) => (answers[`${name} ${path}`] = await player.get(path));
      await read('/players/me');
      await read('/players/me/games?status=waiting,finished&limit=100');
      const lists = [await read('/players/me/games?limit=100'), await read('/games?limit=100')];
      for (const { id, status } of lists.flatMap((list) => list.games)) {
        await read(`/games/${id}?since=0`);
        if (status === 'finished') await read(`/games/${id}/record`);
        if (id === games.pig.finished.id) await read(`/games/${id}/analysis`);
      }
    }
    return answers;
  }

  beforeAll(async () => {
    server = await release.serve({ data, flags: ['--quotas'] });
    [ada, bo, cy, di] = await Promise.all(['Ada', 'Bo', 'Cy', 'Di'].map((name) => signUp(server.url, name)));
    const timed = await between({ rules: 'pig', turnSeconds: 5 });
    keyed = await startKeyed(KEYED);
    for (const rules of RELEASED_GAMES) games[rules] = await gamesOf(rules);
    await until(async () => (await ada.get(`/games/${timed.id}`)).status !== 'active');
  }, 300_000);

  beforeAll(async () => {
    await server.stop();
    const options = { data, port: server.port, flags: ['--quotas'], env: slowClock() };
    server = await release.serve(options);
    await cy.post('/quick-match', { rules: 'pig' });
    matched = await di.post('/quick-match', { rules: 'pig' });
    queued = await ada.post('/quick-match', { rules: 'pig' });
    if (commit === LAST) await useThePlayers();
    watched = await between({ rules: 'pig', visibility: 'public' });
    let answer = await addWatcher();
    // The last release checks a game's watchers before it refuses one. On the slow clock it may admit a few too many.
    while (commit === LAST && answer.type === 'game') answer = await addWatcher();
    released = await readEverything();
    firstPage = await ada.get('/players/me/games?limit=5');
    items = await scan();
    // A kill leaves the watchers' rows behind.
    await server.kill();
    server = await startServer(options);
    today = await readEverything();
  }, 300_000);

  it('holds every kind of item that the release could write', async () => {
    const { keys } = await import(join(release.folder, 'lib/store/keys.ts'));
    expect(missingItems(shapesOf(keys), items)).toEqual([]);
  });

  it('pushes a move to a player, in a game whose old watchers are gone', async () => {
    const socket = await openSocket(server.socketUrl);
    const watch = JSON.stringify({ action: 'watch', gameId: watched.id, token: bo.token });
    expect(await socket.ask(watch)).toMatchObject({ type: 'game' });
    const { version } = await ada.move(watched, { move: 'hold' });
    expect(await socket.next().finally(socket.close)).toMatchObject({ game: { version } });
  });

  if (commit === LAST) {
    it('keeps a link code and an erasure', async () => {
      expect((await di.post('/players/link', { code })).player.name).toBe('Ada');
      await expect(erased.post('/games', { rules: 'pig' })).rejects.toThrow('401');
    });
  }

  it('keeps the quick-match queue, and those whom it has seated', async () => {
    expect(await di.post('/quick-match', { rules: 'pig' })).toMatchObject({ id: matched.id, you: 1 });
    expect(await bo.post('/quick-match', { rules: 'pig' })).toMatchObject({ id: queued.id, status: 'active' });
  });

  it('gives the old tokens every view, event, list and Record that the release gave', () => {
    expect(released[`cy /games/${games.rummy.paged.id}?since=0`].events.length).toBeGreaterThanOrEqual(PAGED);
    const expected = Object.entries(released).map(([key, answer]) => [key, comparable(answer)]);
    expect(today).toMatchObject(Object.fromEntries(expected));
  });

  it('follows a cursor of the release', async () => {
    const ids = (list) => list.games.map(({ id }) => id);
    const rest = await ada.get(`/players/me/games?limit=100&cursor=${encodeURIComponent(firstPage.cursor)}`);
    expect([...ids(firstPage), ...ids(rest)]).toEqual(ids(released['ada /players/me/games?limit=100']));
  });

  it('knows an idempotency key', async () => {
    expect((await startKeyed(KEYED)).id).toBe(keyed.id);
    await expect(startKeyed({ rules: 'rummy' })).rejects.toMatchObject({ code: 'key-reused' });
  });

  it("verifies the release's Records", async () => {
    const records = Object.keys(released).filter((key) => /^ada .*record$/.test(key));
    expect(records.length).toBeGreaterThan(3 * RELEASED_GAMES.length);
    for (const key of records) expect(await verify(released[key])).toEqual(verified(released[key]));
  });

  describe.each(RELEASED_GAMES)('%s', (rules) => {
    async function expectToPlayOut({ id }, players) {
      expect((await playToTheEnd(id, players)).result.reason).toMatch(/^(won|stalemate)$/);
      const record = await ada.get(`/games/${id}/record`);
      expect(record.fairness.commitment).toBe(released[`ada /games/${id}?since=0`].fairness.commitment);
      expect(await verify(record)).toEqual(verified(record));
      expect(record).toMatchObject({ format: 3, oldEndings: true });
    }

    it('knows a move from an old page when it is sent again', async () => {
      const { id, version, events } = released[`ada /games/${games[rules].paged.id}?since=0`];
      const first = events.find(({ type }) => ['roll', 'drawCard'].includes(type));
      const repeat = await [ada, bo][first.seat].move({ id, version: first.version - 1 }, { move: first.type });
      expect(repeat.version).toBe(version);
    });

    it('plays a game with pages and a clock to its end', () => expectToPlayOut(games[rules].paged, [ada, bo]));

    it('plays a game with a bot to its end', () => expectToPlayOut(games[rules].withBot, [ada]));

    it('starts a game that was waiting', async () => {
      expect(await bo.post(`/games/${games[rules].waiting.id}/join`)).toMatchObject({ status: 'active', you: 1 });
    });

    it('starts a rematch that was offered', async () => {
      const { resigned, rematch } = games[rules];
      expect(await bo.post(`/games/${resigned.id}/rematch`)).toMatchObject({
        id: rematch.id,
        status: 'active',
        you: 0,
      });
    });
  });
});
