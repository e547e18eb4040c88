import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { check } from '../../lib/cli/check/check.ts';
import { catalogueOf } from '../../lib/engine/catalogue.ts';
import { defineConfig, Refusal } from '../../lib/index.ts';
import { bodyOf, listen } from '../support/loopback.ts';
import { outcome, useStage } from '../support/stage.ts';
import { stakesAs } from '../support/stakes.ts';

const pig = catalogueOf(defineConfig({ games: ['pig'] })).findRules('pig');
const pigFor = (id, seats) => ({
  ...pig,
  contract: { ...pig.contract, id, hasBots: false, players: { min: seats, max: seats } },
});

/** What a test has planted: hooks, a change to the stage's answer, or to a socket. */
let planted;
const hooks = Object.fromEntries(
  ['beforeName', 'beforeCreate', 'beforeSeat'].map((name) => [name, (input) => planted[name]?.(input)]),
);
const listed = [stakesAs('stakes'), 'pig', pigFor('solo', 1), pigFor('trio', 3)];
const games = catalogueOf(defineConfig({ games: listed, hooks }));
const stage = useStage({ games });

let front;
let tokens;
let sockets;

// The stage's real handlers, behind a port.
beforeAll(async () => {
  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const raw = String(await bodyOf(request));
    const pass = async (changes?) => {
      const answer = await stage.request(method, path, { raw, headers, ...changes });
      if (answer.body?.token) tokens.push(answer.body.token);
      return answer;
    };
    const [, instead = pass] = Object.entries(planted.at ?? {}).find(([end]) => path.includes(end)) ?? [];
    const { status, body, headers: sent } = await instead(pass);
    response.writeHead(status, { 'retry-after': sent?.['retry-after'] ?? '' }).end(JSON.stringify(body));
  });
  new WebSocketServer({ server }).on('connection', (client) => {
    const socket = stage.openSocket();
    sockets.push(socket);
    socket.messages.push = (message) => client.send(JSON.stringify(message));
    client.on('message', (text) =>
      planted.onWatch ? planted.onWatch(String(text), socket, client) : socket.send(String(text)),
    );
  });
  front = await listen(server);
});
afterAll(() => front.close());
afterEach(() => jest.restoreAllMocks());
beforeEach(() => {
  [planted, tokens, sockets] = [{}, [], []];
  stage.configure({ SOCKET_URL: front.url.replace('http', 'ws') });
});

async function run(options = {}, url = front.url) {
  const lines = [];
  const print = (line) => lines.push(line);
  const isSound = await check(url, { findRules: games.findRules, timeoutMs: 15_000, print, ...options });
  stage.proxy.intercept = null;
  const asked = await Promise.all(tokens.map((token) => stage.caller(token).post('/v1/players/me/token')));
  return { isSound, text: lines.join('\n'), guestsLeft: asked.filter((each) => outcome(each) === '201').length };
}

const STEPS = ['Stage', 'Games', 'Guests', 'Game', 'Socket', 'Moves', 'Push', 'End', 'Record', 'Delete'];
const ALL_OK = new RegExp(`^${STEPS.map((step) => `ok +${step} .*`).join('\n')}$`);
const failure = (step, advice) => ({
  isSound: false,
  text: expect.stringMatching(`FAIL +${step} .*\n +.*${advice}`),
  guestsLeft: 0,
});
const answering = (status, body?) => () => ({ status, body });
const refuse = () => {
  throw new Refusal('Members only.');
};

it.each([
  ['pig', 2],
  ['solo', 2],
  ['trio', 3],
  ['stakes', 2],
])('passes on %s, and deletes its %i guests', async (rules, guests) => {
  expect(await run({ rules })).toEqual({ isSound: true, text: expect.stringMatching(ALL_OK), guestsLeft: 0 });
  expect(tokens).toHaveLength(guests);
  expect(stage.errors).toEqual([]);
});

it('goes on to a game that the hooks let guests play, at the size that they give it', async () => {
  planted.beforeCreate = ({ settings }) =>
    settings.rules === 'stakes' ? { players: 4, options: { seconds: 0.1 }, reveal: false } : refuse();
  const { isSound, text } = await run({}, `${front.url}/v1/`);
  expect(text).toMatch(/Stakes, with 2 seated. Guests were refused at pig, solo, trio.*ok +Push.*skip +Record/s);
  expect(isSound).toBe(true);
});

it('does not wait for a timer that is far off, and then hears the push of the ending', async () => {
  planted.beforeCreate = () => ({ options: { seconds: 9000 } });
  expect(await run({ rules: 'stakes' })).toMatchObject({
    isSound: true,
    text: expect.stringMatching(/skip +Moves.*\nok +End.*\nok +Push.*\nok +Record/),
  });
});

it('checks only the commitment where it lacks the rules, and says so', async () => {
  expect(await run({ findRules: () => undefined })).toMatchObject({
    isSound: true,
    text: expect.stringMatching(/ok +Record .*run this in the project/),
  });
});

describe('says what is likely wrong, and deletes its guests', () => {
  const plant = (faults) => () => Object.assign(planted, faults);
  const set = (settings) => () => stage.configure(settings);
  const table = (intercept) => () => (stage.proxy.intercept = intercept);
  const denied = () => {
    throw new Error('Denied.');
  };
  const withRecord = (change) => async (pass) => {
    const answer = await pass();
    return { ...answer, body: change(answer.body) };
  };
  const gatewayError = (_, __, client) => client.send('{"message":"Internal server error"}');
  const elsewhere = (text, socket) => socket.send({ ...JSON.parse(text), token: 'of another stage' });

  it.each([
    ['another server', plant({ at: { '/': answering(404) } }), 'Stage', "another server's"],
    ['another JSON API', plant({ at: { '/': answering(200, { ok: true }) } }), 'Stage', "another server's"],
    ['a redirect', plant({ at: { '/': answering(301) } }), 'Stage', 'redirects'],
    ['a lost /v1', plant({ at: { '/': () => stage.request('GET', '/health') } }), 'Stage', 'drops the /v1'],
    ['a crash', plant({ at: { '/rules': answering(502, { message: 'Bad Gateway' }) } }), 'Games', 'crashed'],
    ['throttling', plant({ at: { '/join': answering(429, { message: 'Slow' }) } }), 'Game', 'PARLOUR_RATE_LIMIT'],
    ['a firewall', plant({ at: { '/moves': answering(403) } }), 'Moves', 'in front of the stage'],
    ['a lost header', plant({ at: { '/join': (pass) => pass({ headers: {} }) } }), 'Game', 'Authorization'],
    ['a missing route', plant({ at: { '/resign': () => stage.request('POST', '/v1/x') } }), 'End', 'whole stage'],
    ['a failing table', table(() => 'fail'), 'Stage', 'table is missing, throttled'],
    ['a missing right', table(({ isWrite }) => (isWrite ? 'deny' : undefined)), 'Guests', 'role likely lacks'],
    ['guests off', set({ GUESTS: 'off' }), 'Guests', 'PARLOUR_GUESTS'],
    ['a quota', set({ QUOTAS: 'on', SIGNUPS_PER_HOUR: '1' }), 'Guests', 'PARLOUR_SIGNUPS_PER_HOUR'],
    ['a refused name', plant({ beforeName: refuse }), 'Guests', 'beforeName'],
    ['a refused seat', plant({ beforeSeat: refuse }), 'Game', 'beforeSeat likely refuses'],
    ['a hook that throws', plant({ beforeCreate: denied }), 'Game', 'A hook threw'],
    ['no socket', set({ SOCKET_URL: '' }), 'Socket', 'PARLOUR_SOCKET_URL is likely wrong'],
    ["another stage's socket", plant({ onWatch: elsewhere }), 'Socket', "another stage's"],
    ['a socket function that crashes', plant({ onWatch: gatewayError }), 'Socket', 'socket function crashed'],
    [
      'another seed',
      plant({ at: { '/record': withRecord((record) => ({ ...record, fairness: { seed: '0'.repeat(64) } })) } }),
      'Record',
      'has changed the game',
    ],
    [
      'other rules',
      plant({ at: { '/record': withRecord((record) => ({ ...record, events: record.events.slice(0, -1) })) } }),
      'Record',
      'rules are likely not those here',
    ],
  ])('%s', async (_, plantFault, step, advice) => {
    // So that a quota's Retry-After is long, whatever the time.
    stage.wait(3_600_000 - (stage.now() % 3_600_000));
    plantFault();
    expect(await run()).toEqual(failure(step, advice));
  });

  it('a closed port, for the stage or its socket', async () => {
    const closed = await listen(createServer());
    await closed.close();
    expect(await run({}, closed.url)).toEqual(failure('Stage', 'not running'));
    stage.configure({ SOCKET_URL: closed.url.replace('http', 'ws') });
    const result = await run();
    expect(result).toEqual(failure('Socket', 'PARLOUR_SOCKET_URL is likely wrong'));
    expect(result.text).toMatch(/skip +Push.*ok +Record/s);
  });

  it('a game that is not offered', async () => {
    expect(await run({ rules: 'chess' })).toEqual(failure('Games', '--rules'));
  });

  it('a stage that never answers', async () => {
    planted.at = { '/': () => new Promise(() => {}) };
    expect(await run({ timeoutMs: 20 })).toEqual(failure('Stage', 'hangs'));
  });

  /** Gives a function that ends the wait for the socket, now and from then on, so that no test sits it out. */
  function socketsTime() {
    const { timeout } = AbortSignal;
    const limit = new AbortController();
    jest.spyOn(AbortSignal, 'timeout').mockImplementation((ms) => (ms === 15_000 ? limit.signal : timeout(ms)));
    return () => limit.abort();
  }

  it('a socket function that may not post', async () => {
    const runOut = socketsTime();
    planted.onWatch = (text, socket) => Object.assign(socket, { state: 'forbidden' }).send(text).then(runOut);
    expect(await run()).toEqual(failure('Socket', 'socket function likely lacks execute-api'));
  });

  it("a move's function that may not post, though the others may", async () => {
    const runOut = socketsTime();
    planted.at = {
      '/moves': (pass) => {
        runOut();
        sockets[0].state = 'forbidden';
        return pass().finally(() => (sockets[0].state = 'open'));
      },
    };
    expect(await run()).toEqual(failure('Push', 'changed the game likely lacks execute-api'));
  });
});

it('deletes its guests when it is stopped', async () => {
  const stop = new AbortController();
  planted.at = { '/moves': () => new Promise(() => stop.abort()) };
  expect(await run({ signal: stop.signal })).toEqual({
    isSound: false,
    text: expect.stringMatching(/ok +Socket.*\nok +Delete.*$/),
    guestsLeft: 0,
  });
});

it('names the guests that it could not delete', async () => {
  planted.at = { '/players/me': answering(403) };
  expect(await run()).toEqual({ ...failure('Delete', '`parlour erase` for \\w{16} and \\w{16}'), guestsLeft: 2 });
});
