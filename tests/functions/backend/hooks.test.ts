import { setTimeout as sleep } from 'node:timers/promises';
import { defineConfig, Refusal } from '../../../lib/index.ts';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { act, look, send } from '../seats/table.ts';
import { refusal, useStudio } from './studio.ts';

const { stage, code, people } = useStudio();
const create = (player, body = {}) => player.post('/v1/games', { rules: 'pig', ...body });

async function finishedGame() {
  const game = await act(people.bo, ok(await create(people.ada)), 'join');
  return act(people.bo, game, 'resign');
}

// Each makes what it needs, and gives the request that runs the hook.
const WAYS_IN = [
  ['beforeCreate', 'a new game', async () => () => create(people.ada)],
  ['beforeCreate', 'a quick match', async () => () => people.ada.post('/v1/quick-match', { rules: 'pig' })],
  ['beforeCreate', 'a rematch', () => finishedGame().then((game) => () => send(people.ada, game, 'rematch'))],
  ['beforeSeat', 'creating', async () => () => create(people.ada, { rules: 'holdem' })],
  [
    'beforeSeat',
    'joining',
    () =>
      create(people.ada).then(
        ({ body }) =>
          () =>
            send(people.bo, body, 'join'),
      ),
  ],
  [
    'beforeSeat',
    'an invitation',
    () =>
      create(people.ada, { invite: [people.bo.id] }).then(
        ({ body }) =>
          () =>
            send(people.bo, body, 'join'),
      ),
  ],
  ...['pig', 'holdem'].map((rules) => [
    'beforeSeat',
    `a quick match of ${rules}`,
    () => people.ada.post('/v1/quick-match', { rules }).then(() => () => people.bo.post('/v1/quick-match', { rules })),
  ]),
  [
    'beforeSeat',
    'accepting a rematch',
    async () => {
      const game = await finishedGame();
      await act(people.ada, game, 'rematch');
      return () => send(people.bo, game, 'rematch');
    },
  ],
  [
    'beforeChat',
    'a message',
    () =>
      create(people.ada).then(
        ({ body }) =>
          () =>
            send(people.ada, body, 'chat', { text: 'Hi' }),
      ),
  ],
  ['beforeName', 'signing up', async () => () => stage.caller().post('/v1/players')],
  ['beforeName', 'a new name', async () => () => people.ada.post('/v1/players/me/token', { name: 'Eve' })],
];

test.each(WAYS_IN)('%s can refuse %s, and what else it throws is only logged', async (hook, _, prepare) => {
  const ask = await prepare();
  const isLasting = ({ isWrite, sk }) => isWrite && /^(game|message#)/.test(sk);
  const calls = await stage.callsOf(async () => {
    code[hook] = () => Promise.reject(new Refusal('Members only.'));
    expect(refusal(await ask())).toBe('403 not-allowed: Members only.');
    code[hook] = () => Promise.reject(new Error('The password is swordfish.'));
    expect(refusal(await ask())).toBe(
      '503 unavailable: The server could not finish its checks. Try again in a moment.',
    );
  });
  expect(calls.filter(isLasting)).toEqual([]);
  expect(stage.errors.map(({ message, cause }) => [message, cause.message])).toEqual([
    [`The hook ${hook} failed.`, 'The password is swordfish.'],
  ]);
  delete code[hook];
  ok(await ask());
});

test("after three seconds the answer is 503, and the hook's server takes no more calls", async () => {
  let kept;
  code.beforeCreate = (_, server) => ((kept = server), sleep(60_000, null, { ref: false }));
  expect(outcome(await create(people.ada))).toBe('503 unavailable');
  await expect(kept.storage.update(null, 'late', () => 1)).rejects.toThrow('beforeCreate is over');
  expect(await stage.server.storage.get(null, 'late')).toBeUndefined();
});

test("a refusal by the hook's server is not passed on to the player", async () => {
  code.beforeCreate = (_, server) => server.getGame('0000');
  expect(outcome(await create(people.ada))).toBe('503 unavailable');
});

test.each([
  [false, '503 unavailable'],
  [new Error('No.'), '503 unavailable'],
  [new Refusal('No.'), '403 not-allowed'],
])('a hook that returns %p lets nobody sit', async (given, expected) => {
  code.beforeSeat = () => given;
  expect(outcome(await create(people.ada))).toBe(expected);
});

describe('beforeCreate', () => {
  test('keeps the options that it does not name', async () => {
    code.beforeCreate = () => ({ options: { target: 50 } });
    expect(ok(await create(people.ada, { options: { dice: 2 } })).options).toEqual({ target: 50, dice: 2 });
  });

  test('gets the settings with their defaults, and may change them', async () => {
    code.beforeCreate = jest.fn(({ settings }) => ({
      ...settings,
      players: 4,
      turnSeconds: 30,
      options: { target: 50 },
      metadata: { cup: 7 },
    }));
    const game = ok(await create(people.ada, { seat: 1, visibility: 'public' }));
    expect(code.beforeCreate.mock.calls[0][0]).toMatchObject({
      player: { id: people.ada.id, name: 'Ada' },
      settings: { rules: 'pig', kind: 'new', players: 2, options: { target: 100 }, turnSeconds: null, metadata: null },
    });
    const shown = { turnSeconds: 30, options: { target: 50, dice: 1 }, metadata: { cup: 7 }, creator: 1 };
    expect(game).toMatchObject({ ...shown, seats: [null, { name: 'Ada' }, null, null] });
    expect(ok(await stage.caller().get('/v1/games')).games).toMatchObject([shown]);
  });

  test.each([
    [{ rules: 'holdem' }, '"rules" must not be changed.'],
    [{ options: { target: 5 } }, '"options.target" must be at least 10.'],
    [{ metadata: 'x'.repeat(511) }, '"metadata" must be at most 512 bytes as JSON.'],
    [{ turnSecond: 30 }, '"turnSecond" is not a field'],
    ['pig', '"settings"'],
  ])('fails if it gives %j', async (given, words) => {
    code.beforeCreate = () => given;
    expect(outcome(await create(people.ada))).toBe('503 unavailable');
    expect(stage.errors[0].cause.cause.message).toContain(words);
  });

  test('is not asked again for a repeat, and a rematch does not inherit its metadata', async () => {
    code.beforeCreate = jest.fn(({ settings }) => (settings.kind === 'new' ? { metadata: 'final' } : undefined));
    const ask = async () =>
      ok(await people.ada.post('/v1/games', { rules: 'pig', bots: ['easy'] }, { 'idempotency-key': 'k' }));
    const game = await ask();
    expect([(await ask()).id, code.beforeCreate.mock.calls.length]).toEqual([game.id, 1]);
    await act(people.ada, game, 'resign');
    expect((await act(people.ada, game, 'rematch')).metadata).toBeNull();
  });
});

test('only the studio sets metadata, or lets bots sit at an open table', async () => {
  const { ada } = people;
  for (const body of [{ metadata: 1 }, { allowBots: true }])
    expect(outcome(await create(ada, body))).toBe('400 invalid-request');
  const noBots = '403 not-allowed: Bots may not play in this game.';
  expect(refusal(await create(ada, { rules: 'holdem', bots: ['easy'] }))).toBe(noBots);
  const table = ok(await create(ada, { rules: 'holdem' }));
  expect([table.allowBots, refusal(await send(ada, table, 'bots', { level: 'easy' }))]).toEqual([false, noBots]);
  expect(ok(await ada.get('/v1/rules')).rules.map(({ allowBots }) => allowBots)).toEqual([true, false]);

  code.beforeCreate = () => ({ allowBots: true });
  await act(ada, ok(await create(ada, { rules: 'holdem', bots: ['easy'] })), 'bots', { level: 'easy' });
});

test('quick match passes over a table that the studio keeps the player from, or whose stakes are not theirs', async () => {
  const { ada, bo, cy } = people;
  await stage.server.createGame({
    rules: 'holdem',
    seats: [],
    visibility: 'public',
    options: { minChips: 500, maxChips: 500 },
  });
  for (const terms of [{ options: { bigBlind: 199 } }, { turnSeconds: 3600 }])
    ok(await create(ada, { rules: 'holdem', visibility: 'public', ...terms }));
  const closed = ok(await create(bo, { rules: 'holdem', visibility: 'public' }));
  code.beforeSeat = jest.fn(({ game }) => (game.id === closed.id ? Promise.reject(new Refusal('No.')) : null));
  const { id } = ok(await cy.post('/v1/quick-match', { rules: 'holdem' }));
  expect(code.beforeSeat.mock.calls.map(([{ game }]) => game.id)).toEqual([closed.id, id]);
  expect((await look(cy, { id })).quickMatch).toBe(true);
});

test('beforeChat changes a message once, and its repeat is known by what was typed', async () => {
  const game = ok(await create(people.ada));
  let count = 0;
  code.beforeChat = ({ text }) => text.replace('darn', `*${++count}`);
  const say = (text) => send(people.ada, game, 'chat', { text }, 'key');
  expect([ok(await say('Oh darn')).message.text, ok(await say('Oh darn')).message.text]).toEqual(['Oh *1', 'Oh *1']);
  expect(outcome(await say('Oh *1'))).toBe('422 key-reused');
  expect(JSON.stringify(ok(await people.ada.get(at(game, '/chat'))))).not.toContain('darn');
});

test('beforeName changes a name, which must still be a valid one', async () => {
  code.beforeName = jest.fn(({ name }) => name.toUpperCase());
  const eve = await stage.signUp('Eve');
  expect(ok(await eve.post('/v1/players/me/token', { name: 'Evie' })).player.name).toBe('EVIE');
  ok(await eve.post('/v1/players/me/token'));
  expect(code.beforeName.mock.calls.map(([{ player }]) => player)).toEqual([null, { id: eve.id, name: 'EVE' }]);
  code.beforeName = () => ' ';
  expect(outcome(await stage.caller().post('/v1/players'))).toBe('503 unavailable');
});

test('a move at a staked table runs no hook, and is one read and one write', async () => {
  const game = await act(people.bo, ok(await create(people.ada, { rules: 'holdem' })), 'join');
  await look(people.ada, game);
  for (const name of ['beforeCreate', 'beforeSeat', 'beforeChat', 'beforeName'])
    code[name] = () => Promise.reject(new Error(name));
  const calls = await stage.callsOf(() => act(people.ada, game, 'moves/call'));
  expect(calls.map(({ operation }) => operation)).toEqual(['GetItem', 'PutItem']);
});

test.each([
  [{ hook: {} }, 'The config has "hook", and takes only `games`, `hooks`, `routes`, `onEvent`.'],
  [{ hooks: { beforeJoin() {} } }, 'The config\'s `hooks` has "beforeJoin", and takes only `beforeCreate`'],
  [{ hooks: { beforeSeat: 'stake' } }, "The config's `beforeSeat` must be a function."],
])('a config with %j is refused', (fields, words) => {
  expect(() => defineConfig({ games: ['pig'], ...fields })).toThrow(words);
});
