import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { unmarshall } from '@aws-sdk/util-dynamodb';
import { keys } from '../../../lib/store/keys.ts';
import { getItem, putItem } from '../../../lib/store/table.ts';
import { at, pass, playOn, seatedGame } from '../../support/play.ts';
import { lengthen } from '../../support/shortcuts.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
beforeEach(async () => {
  await stage.emptyTable();
  // The first run finds that there is nothing to migrate, and the second remembers that.
  for (let run = 0; run < 2; run++) await stage.sweep();
});

const DAY = 86_400_000;
/** Of a run that finds nothing to do, once the table is migrated. */
const IDLE_CALLS = 17;

/** Straight from the table, because a request would run the clock itself. */
const resultOf = async ({ id }) => (await stage.load(id)).game.match.position.result;

async function itemsOf({ id }) {
  return (await stage.database.client.send(new ScanCommand({ TableName: stage.database.table.name }))).Items.map(
    (item) => unmarshall(item),
  ).filter(({ pk }) => pk.includes(id));
}

async function waitingGames(count) {
  const ada = await stage.signUp();
  const games = [];
  // One at a time: on a busy machine, forty calls at once can outlast the store's time limit.
  while (games.length < count) games.push(ok(await ada.post('/v1/games', { rules: 'pig' })));
  return games;
}

/** A function's time limit, where each call to the table takes a second. */
function timeForCalls(calls) {
  const from = stage.proxy.calls.length;
  return () => 8000 + (calls - (stage.proxy.calls.length - from)) * 1000;
}

test('a timed game that nobody looks at ends by itself, and not before its deadline', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig', turnSeconds: 60 });
  stage.wait(40_000);
  await playOn(players, game, { moves: 2, choose: pass });
  stage.wait(30_000);
  expect(await stage.sweep()).toMatchObject({ looked: 1 });
  expect(await resultOf(game)).toBeNull();
  expect(await stage.sweep()).toMatchObject({ looked: 0 });
  stage.wait(30_000);
  await stage.sweep();
  expect(await resultOf(game)).toEqual({ winner: 1, reason: 'timeout' });
});

test('stale games are abandoned, and until then cost the sweep no read', async () => {
  const [waiting] = await waitingGames(1);
  const { game: idle } = await seatedGame(stage, { rules: 'rummy' });
  const calls = await stage.callsOf(stage.sweep);
  expect(calls.map(({ operation, pk = '' }) => `${operation} ${pk}`.trim()).sort()).toEqual([
    'GetItem heartbeat',
    'GetItem shards',
    'PutItem heartbeat',
    ...Array(14).fill('Query'),
  ]);
  stage.wait(7 * DAY);
  await stage.sweep();
  expect([await resultOf(waiting), await resultOf(idle)]).toEqual([{ winner: null, reason: 'abandoned' }, null]);
  stage.wait(23 * DAY);
  await stage.sweep();
  expect((await resultOf(idle)).reason).toBe('abandoned');
});

test('an expired game goes with its pages and rows, over several runs if need be', async () => {
  stage.configure({ RETENTION_DAYS: 2 });
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  await lengthen(stage, game, 1000);
  await stage.openSocket().send({ action: 'watch', gameId: game.id, token: players[0].token });
  await players[0].post(at(game, '/resign'));
  stage.wait(2 * DAY - 60_000);
  expect(await stage.sweep()).toMatchObject({ deleted: 0 });

  stage.wait(60_000);
  expect(await stage.sweep(timeForCalls(IDLE_CALLS + 3))).toMatchObject({ looked: 1, deleted: 0 });
  expect(outcome(await players[0].get(at(game, '/record')))).toBe('404 not-found');
  expect(ok(await players[0].get('/v1/players/me/games')).games).toEqual([]);
  expect(await stage.sweep()).toMatchObject({ deleted: 1 });
  expect(await itemsOf(game)).toEqual([]);
});

test('a backlog is worked off over several runs, each inside its time, and the lag is reported', async () => {
  const games = await waitingGames(40);
  stage.wait(8 * DAY);
  const reports = [];
  do {
    const remaining = timeForCalls(IDLE_CALLS + 17);
    reports.push(await stage.sweep(remaining));
    expect(remaining()).toBeGreaterThanOrEqual(0);
    // As the courier would. The sweep delivers jobs side by side, which this clock would count one after another.
    await stage.deliver();
  } while (reports.at(-1).lagSeconds > 0);
  expect(reports.length).toBeGreaterThan(2);
  expect(reports[0].lagSeconds).toBeGreaterThanOrEqual(DAY / 1000);
  for (const game of games) expect(await resultOf(game)).not.toBeNull();
});

test('a game that fails is counted and keeps its data, and the rest are swept', async () => {
  const [damaged, ...others] = await waitingGames(12);
  const { table } = stage.database;
  await putItem(table, { ...(await getItem(table, keys.game(damaged.id))), lookAt: 0, data: Buffer.from('damaged') });
  const before = await itemsOf(damaged);
  stage.wait(7 * DAY);
  expect(await stage.sweep()).toMatchObject({ looked: 12, failed: 1 });
  expect(await Promise.all(others.map(resultOf))).not.toContain(null);
  const unchanged = before.map((item) => (item.data ? { ...item, lookAt: expect.any(Number) } : item));
  expect(await itemsOf(damaged)).toMatchObject(unchanged);
});

describe('a game that keeps failing', () => {
  async function damagedGame() {
    const [game] = await waitingGames(1);
    const { table } = stage.database;
    const item = await getItem(table, keys.game(game.id));
    await putItem(table, { ...item, lookAt: 0, data: Buffer.from('damaged') });
    stage.freezeTime();
    return {
      game,
      mend: async () => putItem(table, { ...(await getItem(table, keys.game(game.id))), data: item.data }),
    };
  }

  test('is counted once, looked at less and less, and deleted when a finished game would be', async () => {
    const { game } = await damagedGame();
    const reports = [];
    for (let minute = 0; minute <= 20; minute++, stage.wait(60_000)) reports.push(await stage.sweep());
    expect(reports.flatMap(({ looked }, minute) => (looked ? minute : []))).toEqual([0, 1, 2, 4, 8, 16]);
    expect(reports.map(({ failed }) => failed)).toEqual([1, ...Array(20).fill(0)]);

    stage.wait(89 * DAY);
    expect(await stage.sweep()).toMatchObject({ looked: 1, failed: 0, deleted: 0 });
    stage.wait(DAY);
    expect(await stage.sweep()).toMatchObject({ failed: 0, deleted: 1 });
    expect(await itemsOf(game)).toEqual([]);
  });

  test('is a game like any other once it loads again', async () => {
    const { game, mend } = await damagedGame();
    await stage.sweep();
    await mend();
    stage.wait(100 * DAY);
    expect(await stage.sweep()).toMatchObject({ failed: 0, deleted: 0 });
    expect((await resultOf(game)).reason).toBe('abandoned');
    expect(await getItem(stage.database.table, keys.game(game.id))).not.toHaveProperty('failingSince');
  });

  test.each([new Error('A bug.'), null])('is also one whose rules throw %p, which lists pass over', async (thrown) => {
    const { players, game } = await seatedGame(stage, {
      rules: 'pig',
      players: 3,
      turnSeconds: 5,
      visibility: 'public',
    });
    const healthy = ok(await players[0].post('/v1/games', { rules: 'pig', visibility: 'public' }));
    const remove = jest.spyOn(stage.games.findRules('pig', 1), 'remove').mockImplementation(() => {
      throw thrown;
    });
    stage.wait(5000);
    const lists = [await players[0].get('/v1/games'), await players[0].get('/v1/players/me/games')];
    const reports = [await stage.sweep(), await stage.sweep()];
    remove.mockRestore();

    expect(lists.map((list) => ok(list).games)).toMatchObject(Array(2).fill([{ id: healthy.id }]));
    expect(reports).toMatchObject([{ looked: 1, failed: 1 }, { looked: 0 }]);
    expect(ok(await players[0].get(at(game))).seats[0].out).toBe(true);
  });

  test('is not one that the table was too busy for', async () => {
    await waitingGames(1);
    stage.wait(7 * DAY);
    stage.proxy.intercept = ({ operation, sk }) => operation === 'GetItem' && sk === 'game' && 'throttle';
    for (let run = 0; run < 2; run++) expect(await stage.sweep()).toMatchObject({ looked: 1, failed: 1 });
  });
});
