import { setTimeout as sleep } from 'node:timers/promises';
import { keys } from '../../../lib/store/keys.ts';
import { getItem, putItem } from '../../../lib/store/table.ts';
import { at, isGameWrite } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();
beforeEach(() => stage.emptyTable());

/** Asks again after a 503, as the client does: a crowd on a slow machine can outlast one request's patience. */
async function ask(player, rules = 'pig', retries = 5) {
  const answer = await player.post('/v1/quick-match', { rules });
  if (answer.status !== 503 || retries === 0) return ok(answer);
  await sleep(answer.headers['retry-after'] * 1000 * 2 ** (5 - retries));
  return ask(player, rules, retries - 1);
}

test('the first to ask waits, and the next under the same rules plays them', async () => {
  const [ada, bob] = await stage.signUpMany(2);
  const waiting = await ask(ada);
  expect(waiting).toMatchObject({ status: 'waiting', visibility: 'public', turnSeconds: 60, hints: false });
  expect((await ask(bob, 'rummy')).id).not.toBe(waiting.id);
  expect(await ask(bob)).toMatchObject({ id: waiting.id, status: 'active', you: 1 });
});

test('a player gets their unfinished match back, however many have been made since', async () => {
  const [ada, ...others] = await stage.signUpMany(8);
  const game = await ask(ada);
  for (const player of others) await ask(player);
  expect((await ask(ada)).id).toBe(game.id);
  await ada.post(at(game, '/resign'));
  expect(await ask(ada)).toMatchObject({ status: 'waiting', you: 0 });
});

test('so does one who joined it from the lobby', async () => {
  const [ada, bob, eve] = await stage.signUpMany(3);
  const game = await ask(ada);
  await bob.post(at(game, '/join'));
  await ask(eve);
  expect((await ask(bob)).id).toBe(game.id);
});

test('a wait ends after a minute unless the player asks again', async () => {
  const [ada, bob] = await stage.signUpMany(2);
  const game = await ask(ada);
  stage.wait(45_000);
  await ask(ada);
  stage.wait(45_000);
  expect(ok(await ada.get(at(game))).status).toBe('waiting');
  stage.wait(15_000);
  expect(await ask(bob)).toMatchObject({ status: 'waiting', you: 0 });
  expect(ok(await ada.get(at(game))).result.reason).toBe('abandoned');
});

test('forty players at once, some of them twice, make twenty games', async () => {
  stage.freezeTime();
  const players = await stage.signUpMany(40);
  await Promise.all([...players, ...players.slice(10, 25)].map((player) => ask(player)));
  // On a slow machine a call can time out and waste a number. Those whom that leaves alone are moved when they ask again.
  stage.wait(2000);
  const answers = [];
  for (const player of players) answers.push(await ask(player));

  const { games } = ok(await stage.caller().get('/v1/games?limit=100'));
  expect(games.map(({ status }) => status)).toEqual(Array(20).fill('active'));
  const gameOf = new Map(games.flatMap(({ id, seats }) => seats.map(({ playerId }) => [playerId, id])));
  expect(gameOf.size).toBe(40);
  expect(answers.map(({ id }) => id)).toEqual(players.map(({ id }) => gameOf.get(id)));
});

test("a request that is slow to reach its ticket still waits for the draw of the player's other one", async () => {
  stage.freezeTime();
  const ada = await stage.signUp();
  const realNow = performance.now.bind(performance);
  let [spent, reads, release, claimed, drawing] = [0, 0];
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => realNow() + spent);
  const [released, hasClaimed] = [new Promise((done) => (release = done)), new Promise((done) => (claimed = done))];
  stage.proxy.intercept = async ({ operation, pk, sk }) => {
    if (sk === 'queue' && !drawing) {
      drawing = true;
      claimed();
      await released;
    }
    // The second request's first look at the ticket seems to come six seconds late, and its next lets the draw go on.
    if (drawing && operation === 'BatchGetItem') {
      if (++reads === 1) spent = 6000;
      else release();
    }
    if (drawing && operation === 'PutItem' && pk.startsWith('ticket#')) release();
  };
  await Promise.all([ask(ada), hasClaimed.then(() => ask(ada))]);
  clock.mockRestore();
  expect((await getItem(stage.database.table, keys.queue('pig##2#15'))).drawn).toBe(1);
});

test("a player's slow request follows their quick one past a game that it lost", async () => {
  const [ada, bob, eve, ...others] = await stage.signUpMany(6);
  await ask(ada);
  let quick;
  stage.interleave(
    (call) => call.isWrite && call.pk.startsWith('ticket#'),
    async () => {
      await ask(bob);
      quick = await ask(eve);
      for (const player of others) await ask(player);
    },
  );
  expect((await ask(eve)).id).toBe(quick.id);
  expect((await ask(eve)).id).toBe(quick.id);
});

test('a race that is lost does not count against the quota twice', async () => {
  const [ada, bob, eve] = await stage.signUpMany(3);
  stage.configure({ QUOTAS: 'on', GAMES_PER_HOUR: 1 });
  stage.interleave(isGameWrite, async () => [await ask(bob), await ask(eve)]);
  expect((await ask(ada)).status).toBe('waiting');
});

test('a damaged game does not block the queue', async () => {
  const [ada, bob] = await stage.signUpMany(2);
  const game = await ask(ada);
  const { table } = stage.database;
  await putItem(table, { ...(await getItem(table, keys.game(game.id))), data: Buffer.from('damaged') });
  expect(await ask(bob)).toMatchObject({ status: 'waiting', you: 0 });
});

test('a player who joins more from the lobby gets back whichever is still unfinished, the oldest first', async () => {
  const [ada, bob, ...hosts] = await stage.signUpMany(4);
  const first = await ask(ada);
  await ask(bob);
  const joined = [];
  for (const host of hosts) joined.push(ok(await ada.post(at(await ask(host), '/join'))));

  await ada.post(at(joined[1], '/resign'));
  for (const game of [first, joined[0]]) {
    expect((await ask(ada)).id).toBe(game.id);
    await ada.post(at(game, '/resign'));
  }
  expect((await ask(ada)).status).toBe('waiting');
});

test('a player says how long their seat is kept', async () => {
  const [ada, bob] = await stage.signUpMany(2);
  const askBriefly = async () => ok(await ada.post('/v1/quick-match', { rules: 'pig', waitSeconds: 10 }));
  stage.freezeTime();
  const game = await askBriefly();
  stage.wait(9000);
  expect((await askBriefly()).id).toBe(game.id);
  stage.wait(10_000);
  expect(await ask(bob)).toMatchObject({ status: 'waiting', you: 0 });
});
