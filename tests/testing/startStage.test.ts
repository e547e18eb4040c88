import { defineConfig } from 'parlour';
import { createClient } from 'parlour/client';
import { pig } from 'parlour/pig';
import { startStage } from 'parlour/testing';
import { DAY_MS } from '../../lib/game/clock.ts';
import { ok, outcome } from '../support/stage.ts';
import { stakes } from '../support/stakes.ts';

const config = defineConfig({ games: ['pig'] });

/** Pig under another name, whose `hold` is `bank`. */
function sow(changes = {}) {
  const { roll, hold } = pig.contract.moves;
  const rename = (from, to) => (move) => (move.move === from ? { move: to } : move);
  const rules = {
    ...pig,
    contract: { ...pig.contract, id: 'sow', hasBots: false, moves: { roll, bank: hold } },
    legalMoves: (state) => pig.legalMoves(state).map(rename('hold', 'bank')),
    play: (state, move, random) => pig.play(state, rename('bank', 'hold')(move), random),
    ...changes,
  };
  return defineConfig({ games: [rules] });
}

function withMoves(...names) {
  const moves = Object.fromEntries(names.map((name) => [name, pig.contract.moves.hold]));
  return sow({ contract: { ...pig.contract, hasBots: false, moves } });
}

async function seated(stage, settings) {
  const clients = [0, 1].map(() => createClient({ url: stage.url, fetch: stage.fetch, retries: 0 }));
  for (const client of clients) await client.signUp();
  const game = await clients[1].joinGame((await clients[0].startGame(settings)).id);
  const move = (name) => stage.request('POST', `/v1/games/${game.id}/moves/${name}`, { token: clients[0].token });
  return { clients, game, move };
}

afterEach(() => jest.restoreAllMocks());

test('has a route and a handler for each move of its games, and for no other', async () => {
  const stage = await startStage(sow());
  const { clients, game, move } = await seated(stage, { rules: 'sow' });
  expect(ok(await move('bank')).turn).toBe(1);
  expect(outcome(await move('hold'))).toBe('404 not-found');

  const event = { headers: { authorization: `Bearer ${clients[1].token}` }, pathParameters: { id: game.id } };
  expect(JSON.parse((await stage.handler('bank')(event)).body)).toMatchObject({ version: game.version + 2, turn: 0 });
  expect(() => stage.handler('hold')).toThrow(/^There is no function named "hold"\. Try .*startGame.*bank/);
});

test('takes text, bytes and headers as they are, and unpacks what comes back', async () => {
  const stage = await startStage(config);
  for (const body of ['{"name":"Zoë"}', Buffer.from('{"name":"Zoë"}'), { name: 'Zoë' }]) {
    expect(ok(await stage.request('post', '/v1/players', { body })).player.name).toBe('Zoë');
  }
  expect(outcome(await stage.request('POST', '/v1/players', { body: '{' }))).toBe('400 invalid-request');

  const zipped = await stage.request('GET', '/v1/openapi.json', { headers: { 'Accept-Encoding': 'gzip' } });
  expect(zipped).toMatchObject({ headers: { 'content-encoding': 'gzip' }, body: { openapi: '3.1.0' } });

  const { clients, game } = await seated(stage, { rules: 'pig' });
  const get = (headers) => stage.request('GET', `/v1/games/${game.id}`, { token: clients[0].token, headers });
  expect(await get({ 'If-None-Match': (await get()).headers.etag })).toMatchObject({ status: 304, body: undefined });
});

test('answers HEAD where a deployed stage does, with no body', async () => {
  const stage = await startStage(config);
  for (const path of ['/v1/health', '/v1/rules', '/v1/openapi.json', '/v1/games']) {
    expect(await stage.request('HEAD', path)).toMatchObject({ status: 200, body: undefined });
  }
  for (const path of ['/v1/players/me', '/v1/leaderboards/pig']) {
    expect(await stage.request('HEAD', path)).toMatchObject({ status: 404, body: undefined });
  }
});

test.each([
  [400, 'Bad Request', '/v1/games/%E0%A4%A', {}],
  [400, 'Bad Request', '/v1/nothing/100%', {}],
  [413, 'Payload Too Large', '/v1/health', { body: 'a'.repeat(10 * 1024 * 1024 + 1) }],
  [431, 'Request Header Fields Too Large', '/v1/health', { headers: { cookie: 'a'.repeat(11_000) } }],
  [431, 'Request Header Fields Too Large', `/v1/health?${'a'.repeat(11_000)}`, {}],
])('refuses with %i what API Gateway passes to no function (%#)', async (status, message, path, sent) => {
  const stage = await startStage(config);
  expect(await stage.request('GET', path, sent)).toMatchObject({ status, body: { message } });
});

test('takes a path as it stands, with any extra slash', async () => {
  const stage = await startStage(config);
  for (const path of ['//host/v1/health', '//', '/v1/health/']) {
    expect(outcome(await stage.request('GET', path))).toBe('404 not-found');
  }
});

test.each([
  ['sweep()', (stage) => stage.sweep()],
  ['its handler', (stage) => stage.handler('sweep')({})],
])('a clock runs out in a long wait after a sweep by %s, and an old game is deleted', async (_, sweep) => {
  const stage = await startStage(config, { settings: { PARLOUR_RETENTION_DAYS: 2 } });
  const { clients, game, move } = await seated(stage, { rules: 'pig', turnSeconds: 600 });
  await clients[1].move(ok(await move('hold')), { move: 'hold' });
  expect(await sweep(stage)).toMatchObject({ looked: 0 });

  stage.wait(600_000);
  expect(await sweep(stage)).toMatchObject({ looked: 1, deleted: 0, failed: 0 });
  expect((await clients[0].getGame(game.id)).result).toEqual({ winner: 1, reason: 'timeout' });

  stage.wait(2 * DAY_MS);
  expect(await sweep(stage)).toMatchObject({ deleted: 1 });
});

test('with freezeTime, the clock moves only by wait', async () => {
  const stage = await startStage(config, { freezeTime: true });
  const start = stage.now();
  await new Promise((resolve) => setTimeout(resolve, 5));
  stage.wait(1000);
  const { game } = await seated(stage, { rules: 'pig' });
  expect(Date.parse(game.now)).toBe(start + 1000);
});

describe('when the rules throw', () => {
  const bug = new Error('No such die.');
  const broken = sow({
    play() {
      throw bug;
    },
  });
  const causesOf = (error) => (error ? [error, ...causesOf(error.cause)] : []);

  test('the answer is 500 and the error is printed', async () => {
    const print = jest.spyOn(console, 'error').mockImplementation(() => {});
    const { move } = await seated(await startStage(broken), { rules: 'sow' });
    expect(outcome(await move('roll'))).toBe('500 internal');
    expect(print).toHaveBeenCalledTimes(1);
    expect(causesOf(print.mock.calls[0][1])).toContain(bug);
  });

  test('onError can make the request reject', async () => {
    const onError = (error) => {
      throw causesOf(error).at(-1);
    };
    const { move } = await seated(await startStage(broken, { onError }), { rules: 'sow' });
    await expect(move('roll')).rejects.toBe(bug);
  });

  test('in a replay, the cause that a deployed stage keeps secret is shown', async () => {
    const onError = jest.fn();
    const play = jest.fn(sow().games[0].rules.play);
    const { clients, game, move } = await seated(await startStage(sow({ play }), { onError }), { rules: 'sow' });
    ok(await move('bank'));
    play.mockImplementation(broken.games[0].rules.play);
    await expect(clients[0].getGame(game.id, { since: 0 })).rejects.toMatchObject({ status: 500 });
    expect(causesOf(onError.mock.calls[0][0])).toContain(bug);
  });
});

test('two stages share no games, table, keys, clock or settings', async () => {
  const settings = { PARLOUR_QUOTAS: 'on', PARLOUR_SIGNUPS_PER_HOUR: 3 };
  const [one, other] = await Promise.all([startStage(config, { settings }), startStage(sow())]);
  const { clients, game } = await seated(one, { rules: 'pig', visibility: 'public' });
  const get = (stage, path, token?) => stage.request('GET', `/v1${path}`, { token });

  for (const [stage, id, move] of [
    [one, 'pig', 'hold'],
    [other, 'sow', 'bank'],
  ]) {
    expect(ok(await get(stage, '/rules')).rules.map((rules) => rules.id)).toEqual([id]);
    const paths = Object.keys(ok(await get(stage, '/openapi.json')).paths);
    expect(paths.flatMap((path) => path.split('/moves/')[1] ?? [])).toEqual(['roll', move]);
  }
  expect(outcome(await get(one, `/games/${game.id}`))).toBe('200');
  expect(outcome(await get(other, `/games/${game.id}`))).toBe('404 not-found');
  expect(outcome(await get(other, '/players/me', clients[0].token))).toBe('401 unauthenticated');

  for (const stage of [one, other, other, other, other]) await stage.signUp();
  await expect(one.signUp()).rejects.toThrow(/^Signing up was refused with 429: /);

  const { token } = await other.signUp();
  one.wait(400 * DAY_MS);
  expect(outcome(await get(one, '/players/me', clients[0].token))).toBe('401 unauthenticated');
  await one.stop();
  await expect(get(one, '/health')).rejects.toThrow('This stage has been stopped.');
  expect(outcome(await get(other, '/players/me', token))).toBe('200');
});

test('neither reads nor changes the environment', async () => {
  const environment = { PARLOUR_GUESTS: 'off', PARLOUR_DYNAMODB_URL: 'nowhere' };
  jest.replaceProperty(process, 'env', { ...environment });
  const stage = await startStage(config);
  ok(await (await seated(stage, { rules: 'pig' })).move('roll'));
  await stage.stop();
  expect(process.env).toEqual(environment);
});

test.each([
  [() => startStage(undefined), 'takes what defineConfig gives'],
  [() => startStage({ default: config }), 'takes what defineConfig gives'],
  [() => startStage({ games: ['pig'] }), 'takes what defineConfig gives'],
  [() => startStage(config, { settings: { QUOTAS: 'on' } }), 'begins with PARLOUR_, and "QUOTAS" does not'],
  [() => startStage(config, { settings: { PARLOUR_QUOTAS: 'maybe' } }), 'PARLOUR_QUOTAS must be on or off'],
  [() => startStage(withMoves('sweep')), /^Game 1 of the config, \w+, has a move named sweep, which is taken/],
  [() => startStage(withMoves('web')), "has a move named web, which is taken by Parlour's function web"],
  [() => startStage(withMoves('start_game')), "which is taken by Parlour's function startGame"],
  [() => startStage(withMoves('go fish')), 'A name starts with a letter'],
  [() => startStage(withMoves('goFish', 'go_fish')), 'which a stack cannot tell from goFish'],
  [() => startStage(withMoves(...Array.from({ length: 100 }, (_, at) => `m${at}`))), 'more move names than'],
  [() => startStage(config, { settings: { PARLOUR_GUEST: 'off' } }), 'PARLOUR_GUEST is not a setting'],
  [async () => (await startStage(config)).wait('1 hour'), 'wait takes a number of milliseconds'],
])('a mistake is named (%#)', (mistake, message) => expect(mistake()).rejects.toThrow(message));

test('delivers each notice twice if asked, and those of a mailbox too', async () => {
  const heard = [];
  const hooks = { beforeSeat() {} };
  const stage = await startStage(defineConfig({ games: ['pig'], hooks, onEvent: ({ type }) => heard.push(type) }));
  const ada = createClient({ url: stage.url, fetch: stage.fetch });
  await ada.signUp();
  await ada.resign((await ada.startGame({ rules: 'pig', bots: ['easy'] })).id);

  await stage.deliver({ twice: true });
  expect(heard).toEqual(['game.started', 'game.finished', 'seat.released'].flatMap((type) => [type, type]));
  await stage.stop();
});

test("delivers notices to a config's `onEvent`, and counts a rated game of Gin Rummy", async () => {
  const heard = [];
  const stage = await startStage(defineConfig({ games: ['gin-rummy'], onEvent: ({ type }) => heard.push(type) }));
  const players = [0, 1].map(() => createClient({ url: stage.url, fetch: stage.fetch }));
  for (const player of players) await player.signUp();
  let game = await players[1].joinGame((await players[0].startGame({ rules: 'gin-rummy', rated: true })).id);
  for (const player of players) game = await player.move(game, { move: 'pass' });
  await players[1].resign(game.id);
  expect(heard).toEqual([]);

  expect(await stage.deliver()).toEqual({ delivered: 2, failed: 0, dropped: 0 });
  expect(heard).toEqual(['game.started', 'game.finished']);
  const { ratingChanges, seats } = await players[0].getGame(game.id);
  expect(ratingChanges.map(Math.sign)).toEqual([1, -1]);
  expect((await players[1].profile(seats[0].playerId)).ratings['gin-rummy'].rating).toBe(1500 + ratingChanges[0]);
  await stage.stop();
});

test('plays an open table, from sitting down to its closing', async () => {
  const stage = await startStage(defineConfig({ games: [stakes] }), { freezeTime: true });
  const [ada, bo] = [0, 1].map(() => createClient({ url: stage.url, fetch: stage.fetch, retries: 0 }));
  for (const player of [ada, bo]) await player.signUp();
  const { id } = await ada.startGame({ rules: 'stakes', options: { seconds: 3 } });
  await expect(bo.joinGame(id, { seatOptions: { coins: 101 } })).rejects.toThrow('Bring at most 100 coins.');
  expect(await bo.joinGame(id, { seat: 2, seatOptions: { coins: 30 } })).toMatchObject({ turn: null });

  stage.wait(3000);
  for (const player of [ada, bo]) await player.move(await player.getGame(id), { move: 'stay' });
  const { scores } = await ada.getGame(id);
  expect([Math.abs(scores[0] - 10), scores[0] + scores[2]]).toEqual([1, 40]);

  await ada.leave(id);
  expect(await bo.leave(id)).toMatchObject({ status: 'finished', result: { reason: 'closed' } });
  await stage.stop();
});
