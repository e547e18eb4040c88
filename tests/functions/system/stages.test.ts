import { moveHandler } from '../../../lib/api/http/handlers.ts';
import { readSettings } from '../../../lib/api/settings.ts';
import { openStage } from '../../../lib/api/stage.ts';
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { defineConfig } from '../../../lib/index.ts';
import { pigBots } from '../../../lib/rules/pig/bots.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { handlerOf, httpEvent } from '../../support/gatewayEvents.ts';
import { at, seatedGame } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();

async function call(method, path, { token, body, invocation, handler } = {}) {
  const { name, event } = httpEvent(method, path, { token, body });
  return JSON.parse((await (handler ?? (await handlerOf(name)))(event, invocation)).body);
}

describe('a handler that is handed no stage, as on Lambda', () => {
  function setEnvironment(settings = {}) {
    const all = { TABLE: stage.database.table.name, DYNAMODB_URL: stage.proxy.url, LOG: 'off', ...settings };
    const variables = Object.entries(all).map(([name, value]) => [`PARLOUR_${name}`, value]);
    jest.replaceProperty(process, 'env', { ...process.env, ...Object.fromEntries(variables) });
  }
  afterEach(() => jest.restoreAllMocks());

  test("plays the config's games on the table that the environment names", async () => {
    setEnvironment();
    const { token } = await call('POST', '/v1/players');
    const game = await call('POST', '/v1/games', { token, body: { rules: 'pig', bots: ['easy'] } });
    const { version } = await call('POST', at(game, '/moves/hold'), { token });
    expect(version).toBeGreaterThan(game.version + 1);
    expect(ok(await stage.caller(token).get(at(game))).version).toBe(version);
  });

  test("plays, and bots reply, when a fork's function file makes it", async () => {
    setEnvironment();
    const { players, game } = await seatedGame(stage, { rules: 'pig', bots: ['easy'] });
    const handler = moveHandler('hold', defineConfig({ games: [{ rules: pig, bots: pigBots }] }));
    const { events } = await call('POST', at(game, '/moves/hold'), { token: players[0].token, handler });
    expect(events.map(({ seat }) => seat).slice(0, 2)).toEqual([0, 1]);
  });

  test.each([
    { GUESTS: 'maybe' },
    { RETENTION_DAYS: '0' },
    { OIDC_ISSUER: 'https://issuer.example' },
    { OIDC_CLIENT_ID: 'web' },
    { OIDC_ISSUER: 'issuer.example', OIDC_AUDIENCE: 'parlour' },
    { ORIGINS: 'cards.example' },
  ])('is stopped by the setting %j, and does not guess', async (settings) => {
    setEnvironment(settings);
    expect(await call('POST', '/v1/players')).toMatchObject({ status: 500, code: 'internal' });
  });
});

describe('a stage with a config of its own', () => {
  function invocationWith(config, overrides = {}) {
    const settings = readSettings({ PARLOUR_TABLE: 'given', PARLOUR_LOG: 'off' });
    return { stage: openStage(catalogueOf(config), settings, { table: stage.database.table, ...overrides }) };
  }

  test('offers exactly its games, on its own clock, beside another in the same process', async () => {
    const invocation = invocationWith(defineConfig({ games: [{ rules: pig, bots: pigBots }] }), { now: () => 0 });
    const { token } = await call('POST', '/v1/players', { invocation });
    const start = (rules) => call('POST', '/v1/games', { token, body: { rules }, invocation });

    expect(await start('pig')).toMatchObject({ createdAt: '1970-01-01T00:00:00.000Z' });
    expect(await start('rummy')).toMatchObject({ code: 'invalid-request', detail: '"rules" must be "pig".' });
    expect((await call('GET', '/v1/rules', { invocation })).rules.map(({ id }) => id)).toEqual(['pig']);
    expect((await call('POST', '/v1/games/x/moves/fly', { invocation })).detail).toMatch(/are roll, hold\.$/);
    expect(ok(await stage.caller().get('/v1/rules')).rules.map(({ id }) => id)).toContain('rummy');
  });

  test("touches no other game for a move, and the game's bots only when one is on turn", async () => {
    const touched = new Set();
    // As in a deployed function, where reading either of these two loads it.
    const note = (game, field) => ['rules', 'bots'].includes(field) && touched.add(`${game.id} ${field}`);
    const watched = (game) =>
      new Proxy({ ...game, isGivenBots: true }, { get: (it, field) => (note(it, field), it[field]) });
    const entries = stage.games.ids.map((id) => ({ rules: stage.games.findRules(id), bots: stage.games.findBots(id) }));
    const invocation = invocationWith({ games: defineConfig({ games: entries }).games.map(watched) });

    for (const [bots, expected] of [
      [[], ['pig rules']],
      [['easy'], ['pig rules', 'pig bots']],
    ]) {
      const { players, game } = await seatedGame(stage, { rules: 'pig', bots });
      await call('POST', at(game, '/moves/hold'), { token: players[0].token, invocation });
      expect([...touched]).toEqual(expected);
    }
  });

  test('fails a move, and stores nothing, if a bot would be on turn and the config no longer has any', async () => {
    const { players, game } = await seatedGame(stage, { rules: 'pig', bots: ['easy'] });
    const invocation = invocationWith(
      defineConfig({ games: [{ ...pig, contract: { ...pig.contract, hasBots: false } }] }),
    );
    expect((await call('POST', at(game, '/moves/hold'), { token: players[0].token, invocation })).status).toBe(500);
    expect(ok(await players[0].get(at(game))).version).toBe(game.version);
  });

  test('logs why the rules of a game did not load, and does not call the game damaged', async () => {
    const { game } = await seatedGame(stage, { rules: 'pig' });
    const missing = {
      id: 'pig',
      get rules() {
        throw new Error('Cannot find the file.');
      },
    };
    const invocation = invocationWith({ games: [missing] });
    const write = jest.spyOn(process.stdout, 'write').mockImplementation(() => true);
    invocation.stage.settings.log = 'text';
    const { detail } = await call('GET', at(game), { invocation });
    const [[line]] = write.mock.calls;
    write.mockRestore();
    expect([detail, line]).toEqual([
      expect.stringMatching(/^The server failed/),
      expect.stringContaining('ms  Error: Cannot find the file.'),
    ]);
  });
});

test.each([
  [
    [
      { rules: pig, bots: pigBots },
      { rules: pig, bots: pigBots },
    ],
    'Game 2 of the config, pig, is listed twice.',
  ],
  [[{ rules: pig, bots: { ...pigBots, rules: 'rummy' } }], 'Game 1 of the config, pig, is given the bots of rummy.'],
  [[pig], 'Game 1 of the config, pig, says that it has bots, and is given none.'],
])('a config that could not be served is refused (%#)', (games, message) => {
  expect(() => defineConfig({ games })).toThrow(message);
});
