import * as v from 'valibot';
import { functionsFor } from '../../../lib/build/functions.ts';
import { createClient } from '../../../lib/client/index.ts';
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { defineConfig, Refusal } from '../../../lib/index.ts';
import { httpEvent } from '../../../lib/testing/stage/gateway.ts';
import { strictChecker } from '../../api/openapiChecker.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';
import { refusal } from './studio.ts';

let handle;
let ada;
const run = (request, server) => handle(request, server);
const tree = v.object({ twigs: v.array(v.lazy(() => tree)) });

const config = defineConfig({
  games: ['pig'],
  routes: {
    ...Object.fromEntries(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => [`${method} /cups/{id}`, run])),
    'GET /cups/new': () => 'plain',
    'GET /cups-new': () => 'dashed',
    'GET /news': { public: true, handle: run },
    'POST /bonus': {
      body: v.strictObject({
        day: v.pipe(v.number(), v.maxValue(7)),
        note: v.optional(v.pipe(v.string(), v.minLength(2)), 'none'),
      }),
      answer: v.nullable(v.object({ coins: v.optional(v.number(), 0) })),
      handle: run,
    },
    'PUT /tree': { body: tree, answer: v.optional(tree), handle: run },
  },
});
const stage = useStage({ games: catalogueOf(config) });

beforeEach(async () => {
  handle = jest.fn((request) => request);
  ada = await stage.signUp('Ada');
});

describe('a request', () => {
  it.each(['POST', 'PUT', 'PATCH', 'DELETE'])('by %s brings its player, parameters, query and body', async (method) => {
    const answer = await stage.request(method, '/v1/app/cups/a%2Fb%2520é?c=d', { token: ada.token, body: { e: 1 } });
    const player = { id: ada.id, name: 'Ada' };
    expect(ok(answer)).toEqual({ player, params: { id: 'a/b%20é' }, query: { c: 'd' }, body: { e: 1 } });
  });

  it('goes to a plain word before a parameter, with a last slash too', async () => {
    expect(ok(await ada.get('/v1/app/cups/new/'))).toBe('plain');
  });

  it('is told of the routes that it may have meant', async () => {
    expect(refusal(await ada.get('/v1/app/bonus'))).toBe(
      '404 not-found: There is no such route. Try POST /v1/app/bonus.',
    );
    for (const path of ['', '/', '/cups', '/cups/a/b', '/constructor'])
      expect(outcome(await ada.get(`/v1/app${path}`))).toBe('404 not-found');
  });

  it('has its body read by the schema', async () => {
    ok(await ada.post('/v1/app/bonus', { day: '3' }));
    expect(handle.mock.calls[0][0].body).toEqual({ day: 3, note: 'none' });
  });

  it.each([
    ['{}', '400 invalid-request: "day" is required.'],
    ['{"day": 8}', '400 invalid-request: "day" must be at most 7.'],
    ['{"day": 1, "note": "a"}', '400 invalid-request: "note" is too short'],
    ['{"day": 1, "coins": 9}', '400 invalid-request: "coins" is not a field'],
    ['{"day"', '400 invalid-request: The body is not valid JSON.'],
    [' '.repeat(17_000), '413 too-large'],
  ])('with a wrong body is refused before the handler (%#)', async (raw, expected) => {
    expect(refusal(await stage.request('POST', '/v1/app/bonus', { token: ada.token, raw }))).toContain(expected);
    expect(handle).not.toHaveBeenCalled();
  });

  it('may come from another origin', async () => {
    const { headers } = await stage.request('OPTIONS', '/v1/app/cups/1');
    expect(headers['access-control-allow-methods']).toContain('PUT, PATCH');
    expect((await stage.request('GET', '/v1/app/cups/1')).headers['access-control-allow-origin']).toBe('*');
  });

  it("is logged under the route's key", async () => {
    stage.configure({ LOG: 'text' });
    const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
    await ada.get('/v1/app/cups/secret');
    await ada.get('/v1/app/secret');
    const lines = write.mock.calls.map(([line]) => line);
    write.mockRestore();
    expect(lines).toEqual([expect.stringMatching(/ GET \/cups\/{id} +200/), expect.stringMatching(/ app +404/)]);
  });
});

describe('the caller', () => {
  it('needs a token unless the route is public, and never a bad one', async () => {
    expect(outcome(await stage.caller().get('/v1/app/cups/1'))).toBe('401 unauthenticated');
    expect(outcome(await stage.caller('bad').get('/v1/app/news'))).toBe('401 unauthenticated');
    expect(ok(await stage.caller().get('/v1/app/news')).player).toBeNull();
    expect(ok(await ada.get('/v1/app/news')).player.id).toBe(ada.id);
  });

  it.each([
    ['ban', '403 not-allowed'],
    ['erase', '401 unauthenticated'],
  ])('is refused after server.%s, on a public route too', async (call, expected) => {
    await stage.server[call](ada.id);
    for (const path of ['cups/1', 'news']) expect(outcome(await ada.get(`/v1/app/${path}`))).toBe(expected);
    expect(handle).not.toHaveBeenCalled();
  });
});

describe('an answer', () => {
  it.each([undefined, null, 0, false, ''])('of %p reaches the client', async (value) => {
    handle = () => value;
    const client = createClient({ url: 'http://parlour.test', fetch: stage.fetch, token: ada.token });
    expect(await client.app('PATCH /cups/{id}', { params: { id: 'a/b' } })).toBe(value ?? null);
  });

  it('can come from storage', async () => {
    handle = ({ player }, server) => server.storage.update(player.id, 'visits', (visits = 0) => visits + 1);
    await ada.post('/v1/app/cups/1');
    expect(ok(await ada.post('/v1/app/cups/1'))).toBe(2);
  });

  it("is its schema's output", async () => {
    handle = () => ({ secret: 'ace' });
    expect(ok(await ada.post('/v1/app/bonus', { day: 1 }))).toEqual({ coins: 0 });
    handle = () => undefined;
    expect(ok(await ada.post('/v1/app/bonus', { day: 1 }))).toBeNull();
  });

  it('that does not fit its schema is logged without its value', async () => {
    handle = () => ({ coins: 'ace' });
    expect(outcome(await ada.post('/v1/app/bonus', { day: 1 }))).toBe('500 internal');
    expect(stage.errors.map(String)).toEqual(['Error: The answer does not fit its schema: "coins" fails number.']);
  });
});

describe('a failure', () => {
  it("that is a Refusal has the studio's words, and is not logged", async () => {
    handle = (_, server) => server.storage.update(null, 'pot', () => fail(new Refusal('You have too few coins.')));
    expect(refusal(await ada.get('/v1/app/news'))).toBe('403 not-allowed: You have too few coins.');
    expect(stage.errors).toEqual([]);
  });

  it.each([
    ['an error', () => fail(new Error('ace'))],
    ['nothing', () => fail(undefined)],
    ['what `server` refuses', (_, server) => server.getPlayer('ace')],
    ['an error that is returned', () => new Error('ace')],
    ['a Response', () => new Response('ace')],
    ['an answer that is not JSON', () => 1n],
  ])('with %s is only logged', async (_, failing) => {
    handle = failing;
    expect(refusal(await ada.get('/v1/app/news'))).toBe(
      "500 internal: The server failed. Give its operator this request's id.",
    );
    expect(stage.errors).toHaveLength(1);
  });

  it.each([
    ['hangs', () => new Promise(() => undefined)],
    ['cannot reach the table', (_, server) => server.storage.get(null, 'pot')],
  ])('of a route that %s is 503', async (_, failing) => {
    handle = failing;
    stage.proxy.intercept = () => new Promise(() => undefined);
    const { event } = httpEvent(stage.games, 'GET', '/v1/app/news');
    const reply = await stage.invoke('app', event, { getRemainingTimeInMillis: () => 50 });
    expect(reply).toMatchObject({ statusCode: 503, headers: { 'retry-after': '1' } });
    expect(stage.errors).toHaveLength(1);
  });
});

describe('the stack', () => {
  it('has the function only with routes, and reads none of them to learn that', () => {
    const functionsWith = (routes) => functionsFor(catalogueOf({ games: config.games, routes }));
    const lazy = Object.defineProperty({}, 'GET /news', { enumerable: true, get: () => fail(new Error('Read.')) });
    expect(functionsWith(lazy).app).toMatchObject({ role: 'BackendRole', events: { length: 5 } });
    for (const none of [undefined, {}]) expect(functionsWith(none)).not.toHaveProperty('app');
  });
});

it('is described by OpenAPI as it is served', async () => {
  const document = ok(await stage.request('GET', '/v1/openapi.json'));
  const { paths } = document;
  const { faultsOf, faultsOfResponse } = strictChecker(document);
  expect(paths['/v1/app/news'].get.security).toEqual([{}, { bearer: [] }]);
  expect(paths['/v1/app/cups/{id}'].patch.parameters).toMatchObject([{ name: 'id', in: 'path' }]);
  expect(paths['/v1/app/cups/new'].get.operationId).toBe('appGetCupsNew');
  expect(paths['/v1/app/cups-new'].get.operationId).toBe('appGetCupsNew2');

  const { put } = paths['/v1/app/tree'];
  const [good, bad] = [{ twigs: [{ twigs: [] }] }, { twigs: [{ twigs: 1 }] }];
  for (const { content } of [put.requestBody, put.responses[200]])
    expect([good, bad].map((value) => faultsOf(content['application/json'].schema, value).length)).toEqual([0, 2]);
  handle = () => undefined;
  for (const body of [good, bad])
    expect(faultsOfResponse(put, await stage.request('PUT', '/v1/app/tree', { token: ada.token, body }))).toEqual([]);
});

describe('defineConfig', () => {
  const start = (routes) => () => defineConfig({ games: ['pig'], routes });

  it.each([
    ...['/wallet', 'get /wallet', 'HEAD /wallet', 'GET wallet', 'GET  /wallet'].map((key) => [key, run, 'must be one']),
    ...['/', '/wallet/', '//wallet'].map((path) => [`GET ${path}`, run, 'must have a word']),
    ...['..', '*', '{path+}', ':id', 'a?b', 'a{id}', '{1}', 'a\nb'].map((part) => [`GET /${part}`, run, 'has "']),
    ['GET /v1/app/news', run, 'must leave out /v1/app'],
    ['GET /{id}/{id}', run, 'has {id} twice'],
    ['GET /a', undefined, 'must be a function'],
    ['GET /a', { handler: run }, 'has "handler"'],
    ['GET /a', { public: true }, 'must have a function as `handle`'],
    ['GET /a', { public: 'no', handle: run }, 'must have true or false'],
    ['GET /a', { body: tree, handle: run }, 'has a `body`'],
    ['PUT /a', { body: { day: v.number() }, handle: run }, 'must have a valibot schema'],
    ['PUT /a', { body: undefined, handle: run }, 'must have a valibot schema'],
    ['PUT /a', { answer: v.objectAsync({}), handle: run }, 'must have a valibot schema'],
    ['PUT /a', { body: v.array(tree), handle: run }, 'must have the schema of an object'],
  ])('names the wrong route %j (%#)', (key, route, fault) => {
    expect(start({ [key]: route })).toThrow(`The config's route ${JSON.stringify(key)} ${fault}`);
  });

  it('refuses paths that differ only in the names of parameters, and a list', () => {
    expect(start({ 'GET /{a}': run, 'GET /{b}': run })).toThrow('"GET /{a}" has the path of "GET /{b}"');
    expect(start([run])).toThrow('`routes` must be an object');
  });
});

function fail(thrown) {
  throw thrown;
}
