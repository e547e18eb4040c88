import { createClient, ParlourError } from 'parlour/client';

const GAME = { id: 'G', rules: 'pig', version: 7 };
const ROLL = { move: 'roll' };

const json = (status, body, headers?) => () => new Response(JSON.stringify(body), { status, headers });
const problem = (status, code, headers?) => json(status, { status, code, detail: `It is ${code}.` }, headers);
const fine = json(200, GAME);
const cut = () => Promise.reject(new TypeError('fetch failed'));
const hang = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

/** A client whose requests get these answers in turn, and then the last one for ever. */
function scripted(answers, settings = {}) {
  const sent = [];
  const fetch = async (url, init) => {
    sent.push({ url, at: Date.now(), ...init });
    return answers[Math.min(sent.length, answers.length) - 1](init);
  };
  return { sent, parlour: createClient({ url: 'http://parlour.test', fetch, ...settings }) };
}

async function settled(call) {
  const outcome = call.catch((error) => error);
  await jest.runAllTimersAsync();
  return outcome;
}

beforeEach(() => jest.useFakeTimers({ now: 0, doNotFake: ['nextTick', 'queueMicrotask'] }));
afterEach(() => jest.useRealTimers());

describe('retries', () => {
  it.each([
    ['a cut connection', cut],
    ['no answer in time', hang],
    ['an unavailable table', problem(503, 'unavailable')],
    ["a gateway's throttling", json(429, { message: 'Too Many Requests' })],
    ["a proxy's error page", () => new Response('<h1>Bad gateway</h1>', { status: 502 })],
  ])('send the same move and version after %s', async (_, fault) => {
    const { parlour, sent } = scripted([fault, fine]);
    expect(await settled(parlour.move(GAME, ROLL))).toEqual(GAME);
    expect(sent.map(({ body }) => body)).toEqual(Array(2).fill('{"move":"roll","version":7}'));
  });

  it('keep one key for a new game, and take another for the next', async () => {
    const { parlour, sent } = scripted([cut, fine]);
    await settled(parlour.startGame({ rules: 'pig' }));
    await settled(parlour.startGame({ rules: 'pig' }));
    await settled(parlour.startGame({ rules: 'pig' }, { idempotencyKey: 'mine' }));
    const [first, again, next, own] = sent.map(({ headers }) => headers['idempotency-key']);
    expect([again, own]).toEqual([first, 'mine']);
    expect(next).not.toBe(first);
  });

  it('wait longer each time, then give up with the cause', async () => {
    const { parlour, sent } = scripted([cut], { retries: 3, backoffMs: 1000 });
    const error = await settled(parlour.me());
    expect(error).toBeInstanceOf(ParlourError);
    expect(error).toMatchObject({ code: 'network', status: 0, cause: { message: 'fetch failed' } });
    const waits = sent.slice(1).map(({ at }, index) => at - sent[index].at);
    expect(waits.map((wait) => Math.floor(Math.log2(wait / 500)))).toEqual([0, 1, 2]);
  });

  it.each([
    ['seconds', { 'retry-after': '7' }],
    ['a date', { 'retry-after': 'Thu, 01 Jan 2026 00:00:07 GMT', date: 'Thu, 01 Jan 2026 00:00:00 GMT' }],
  ])('honour a Retry-After that is %s', async (_, headers) => {
    const { parlour, sent } = scripted([problem(503, 'unavailable', headers), fine]);
    await settled(parlour.me());
    expect(Math.floor(sent[1].at / 1000)).toBe(7);
  });

  it("raise a quota's long wait at once", async () => {
    const { parlour, sent } = scripted([problem(429, 'rate-limited', { 'retry-after': '1800' })]);
    expect(await settled(parlour.signUp())).toMatchObject({ code: 'rate-limited', retryAfterSeconds: 1800 });
    expect([sent.length, Date.now()]).toEqual([1, 0]);
  });

  it.each([
    ['a refused move', problem(409, 'stale-version'), (parlour) => parlour.move(GAME, ROLL), 1],
    ['a move with no version', cut, (parlour) => parlour.move({ id: 'G' }, ROLL), 1],
    ['a bot for any seat', cut, (parlour) => parlour.addBot('G', { level: 'easy' }), 1],
    ['a bot for one seat', cut, (parlour) => parlour.addBot('G', { level: 'easy', seat: 1 }), 6],
  ])('are made only where safe and useful: %s', async (_, fault, call, attempts) => {
    const { parlour, sent } = scripted([fault]);
    expect(await settled(call(parlour))).toBeInstanceOf(ParlourError);
    expect(sent).toHaveLength(attempts);
  });
});

describe('a signal', () => {
  it.each([
    ['a request', hang],
    ['the wait for a retry', problem(503, 'unavailable', { 'retry-after': '20' })],
  ])('cancels %s', async (_, answer) => {
    const { parlour, sent } = scripted([answer]);
    const controller = new AbortController();
    setTimeout(() => controller.abort('enough'), 50);
    const error = await settled(parlour.getGame('G', {}, { signal: controller.signal }));
    expect(error).toMatchObject({ code: 'aborted', cause: 'enough' });
    expect([sent.length, Date.now()]).toEqual([1, 50]);
  });

  it('sends nothing if it is aborted already', async () => {
    const { parlour, sent } = scripted([fine]);
    expect(await settled(parlour.resign('G', { signal: AbortSignal.abort() }))).toMatchObject({ code: 'aborted' });
    expect(sent).toEqual([]);
  });
});

describe('addresses', () => {
  it.each([
    ['https://example.test/stage/', 'https://example.test/stage/v1/health'],
    ['https://example.test/v1/', 'https://example.test/v1/health'],
    [new URL('http://example.test:8080'), 'http://example.test:8080/v1/health'],
    ['', '/v1/health'],
  ])('take %s as the root', async (url, expected) => {
    const { parlour, sent } = scripted([fine], { url });
    await settled(parlour.health());
    expect(sent[0].url).toBe(expected);
  });

  it('need a scheme', () => {
    expect(() => createClient({ url: 'localhost:3000' })).toThrow('must start with http://');
  });

  it('keep an id inside its own part of the path', async () => {
    const { parlour, sent } = scripted([fine]);
    await settled(parlour.getGame('a/b?c'));
    for (const id of ['', '..', null]) expect(await settled(parlour.getGame(id))).toMatchObject({ code: 'not-found' });
    expect(sent.map(({ url }) => url)).toEqual(['http://parlour.test/v1/games/a%2Fb%3Fc']);
  });

  it.each([200, 404])('that lead to a web page with status %i are said to be wrong', async (status) => {
    const { parlour } = scripted([() => new Response('<!doctype html>', { status })]);
    expect(await settled(parlour.rules())).toMatchObject({ code: 'bad-answer', status });
  });
});

describe("a project's own route", () => {
  it('gets its method, parameters, query, body and token', async () => {
    const { parlour, sent } = scripted([fine], { token: 'mine' });
    await settled(parlour.app('PUT /cups/{id}', { params: { id: 'a/b?' }, query: { c: 1 }, body: { d: 2 } }));
    const url = 'http://parlour.test/v1/app/cups/a%2Fb%3F?c=1';
    expect(sent).toMatchObject([{ url, method: 'PUT', body: '{"d":2}', headers: { authorization: 'Bearer mine' } }]);
  });

  it.each([
    ['GET', undefined, 2],
    ['GET', { retry: false }, 1],
    ...['POST', 'PUT', 'PATCH', 'DELETE'].map((method) => [method, undefined, 1]),
    ['POST', { retry: true }, 2],
  ])('by %s with %j is sent %i times after a cut', async (method, options, times) => {
    const { parlour, sent } = scripted([cut, fine]);
    await settled(parlour.app(`${method} /bonus`, {}, options));
    expect(sent).toHaveLength(times);
  });

  it.each([undefined, '', '.', '..'])('is not called with %p, which would lead to another', async (id) => {
    const { parlour, sent } = scripted([fine]);
    const error = await settled(parlour.app('DELETE /cups/{id}', { params: { id } }));
    expect([error.message, sent]).toEqual(['DELETE /cups/{id} needs its "id".', []]);
  });
});
