import { keys } from '../../../lib/store/keys.ts';
import { deleteItems, getItem, putItem } from '../../../lib/store/table.ts';
import { routes } from '../../support/games.ts';
import { answerOf } from '../../../lib/testing/stage/gateway.ts';
import { httpEvent } from '../../support/gatewayEvents.ts';
import { at, seatedGame, send } from '../../support/play.ts';
import { lengthen } from '../../support/shortcuts.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';
import { pathOf, VALID_BODIES } from '../../support/validBodies.ts';

const stage = useStage();

// With no provider, the last is refused before the table is asked.
const NEED_NO_TABLE = ['listRules', 'openapi', 'getPlayer', 'claimIdentity'];

test.each(['throttle', 'fail', 'hang'])('while calls %s, each route answers 503, and then recovers', async (fault) => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  const callAll = () =>
    Promise.all(
      Object.entries(routes)
        .filter(([name]) => !NEED_NO_TABLE.includes(name))
        .map(([name, route]) =>
          stage.request(route.method, pathOf(route, { game, player: players[0] }), {
            token: players[0].token,
            body: VALID_BODIES[name],
          }),
        ),
    );

  stage.proxy.intercept = () => fault;
  for (const answer of await callAll()) {
    expect(answer).toMatchObject({ status: 503, body: { code: 'unavailable' }, headers: { 'retry-after': '1' } });
  }
  stage.proxy.intercept = null;
  expect((await callAll()).filter(({ status }) => status >= 500)).toEqual([]);
});

test('a request on a slow table has one time budget, and says 503 itself when that is spent', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  await players[0].post(at(game, '/resign'));
  const realNow = performance.now.bind(performance);

  for (const [path, body] of [['/v1/quick-match', { rules: 'pig' }], [at(game, '/rematch')]]) {
    // Each call seems to take two seconds.
    let spent = 0;
    const clock = jest.spyOn(performance, 'now').mockImplementation(() => realNow() + spent);
    stage.proxy.intercept = () => void (spent += 2000);
    const lambda = { getRemainingTimeInMillis: () => 5000 };
    const { name, event } = httpEvent('POST', path, { token: players[0].token, body });
    const reply = await stage.invoke(name, event, lambda).finally(() => clock.mockRestore());
    expect([outcome(answerOf(reply)), spent]).toEqual(['503 unavailable', 4000]);
    stage.proxy.intercept = null;
    expect(outcome(await players[0].post(path, body))).toBe('200');
  }
});

test.each([
  ['has a flipped bit', (item) => ({ data: item.data.map((byte, index) => (index === 40 ? byte ^ 1 : byte)) })],
  ['has lost its data', () => ({ data: 'text' })],
  ['is of a newer format', () => ({ format: 4 })],
])('a game that %s fails alone and is never written over', async (_, damage) => {
  const { players, game } = await seatedGame(stage, { rules: 'pig', turnSeconds: 5 });
  const healthy = ok(await players[0].post('/v1/games', { rules: 'pig', bots: ['easy'] }));
  const { table } = stage.database;
  const item = await getItem(table, keys.game(game.id));
  await putItem(table, { ...item, ...damage(item) });
  stage.wait(60_000);

  const calls = await stage.callsOf(async () => {
    for (const answer of [await players[0].get(at(game)), await send(players[0], game, { move: 'roll' })]) {
      expect(answer.body).toMatchObject({
        code: 'internal',
        detail: expect.stringMatching(/^This game cannot be read/),
      });
    }
    await stage.openSocket().send({ action: 'watch', gameId: game.id });
    expect(ok(await players[0].get('/v1/players/me/games')).games).toMatchObject([{ id: healthy.id }]);
  });
  expect(calls.filter(({ isWrite, pk }) => isWrite && pk?.includes(game.id))).toEqual([]);
  await stage.sweep();
  const { format, data, revision } = { ...item, ...damage(item) };
  expect(await getItem(table, keys.game(game.id))).toMatchObject({ format, data, revision });
  expect(outcome(await send(players[0], healthy, { move: 'roll' }))).toBe('200');
});

test('a missing page fails the history that needs it, and play goes on', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  const long = await lengthen(stage, game, 100);
  await deleteItems(stage.database.table, [keys.page(game.id, 1)]);
  expect(outcome(await players[0].get(at(game, '?since=0')))).toBe('500 internal');
  expect(outcome(await send(players[long.turn], long, { move: 'hold' }))).toBe('200');
});
