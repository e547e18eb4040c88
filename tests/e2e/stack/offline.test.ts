import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { functionsFor } from '../../../lib/build/functions.ts';
import { games } from '../../support/games.ts';
import { openSocket, signUp } from '../../support/players.ts';
import { SECRET, startReceiver } from '../../support/receiver.ts';
import { pickPort, startServer } from '../../support/server.ts';
import { FRAMEWORK, linkCheckout } from './packaged.ts';

const env = { PARLOUR_ORIGINS: 'https://cards.example' };

async function startOffline(settings = {}) {
  const scripts = { offline: `node lib/build/parlour.js && node "${FRAMEWORK}" offline` };
  const folder = linkCheckout({ 'package.json': JSON.stringify({ scripts }) });
  const port = pickPort();
  const flags = ['--httpPort', `${port}`, '--websocketPort', `${port + 1}`];
  const options = { cwd: folder, env: { ...process.env, ...env, ...settings } };
  const offline = spawn('npm', ['run', 'offline', '--', ...flags], options);
  const closed = once(offline, 'close');
  let log = '';
  offline.stdout.on('data', (text) => (log += text));
  async function logged(line: RegExp) {
    while (!line.test(log)) await once(offline.stdout, 'data');
  }
  let listening = 0;
  for await (const line of createInterface(offline.stderr)) {
    if (/Server ready|http for websocket/.test(line) && ++listening === 2) break;
  }
  offline.stderr.resume();
  async function stop() {
    // The signal goes to npm alone, and the output closes only when the server has gone too.
    offline.kill();
    await closed;
    rmSync(folder, { recursive: true });
  }
  return { port, folder, logged, stop };
}

/** Every header that a function sets. The two servers differ in those that carry the message, such as its length. */
const COMPARED_HEADERS =
  /^(access-control-|content-(type|encoding|security-policy)$|etag|vary|www-|retry-|referrer-|x-content|cache-control)/;

/** Less what serverless-offline adds and API Gateway does not. */
function headersOf({ statusCode, headers }) {
  const kept = Object.fromEntries(Object.entries(headers).filter(([name]) => COMPARED_HEADERS.test(name)));
  if (statusCode === 204 || statusCode === 304) delete kept['content-type'];
  if (statusCode === 204) delete kept['cache-control'];
  return { ...kept, vary: headers.vary.replace(',accept-encoding', '') };
}

/** Blanks what is drawn at random or read from the clock, and keeps its place. */
function steady(text: string, port: number) {
  return text
    .replace(new RegExp(`:(${port}|${port + 1})\\b`, 'g'), ':SOCKETS')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/\b[0-9A-Z]{12}\b/g, 'GAME')
    .replace(/(?<=players\/|blocks\/)[0-9A-Z]{16}/g, 'ID')
    .replace(/\b[0-9a-f]{64}\b/g, 'HASH')
    .replace(/W\/\\"[\w-]+\\"/g, 'TAG')
    .replace(/"(token|playerId|id|requestId|instance|cursor)":"[^"]{13,}"/g, '"$1":"ID"');
}

/** Uses every route, and gives all that it was told. */
async function visit(port: number) {
  const heard: Record<string, unknown> = {};
  const note = (title, value) =>
    (heard[`${Object.keys(heard).length} ${title}`] = JSON.parse(steady(JSON.stringify(value), port)));
  const asked: string[] = [];

  async function send(line: string, { as, body, headers, byChance = false } = {} as Record<string, never>) {
    const [method, path] = line.split(' ');
    asked.push(line.split('?')[0]);
    const sent = { origin: env.PARLOUR_ORIGINS, ...(as && { authorization: `Bearer ${as.token}` }), ...headers };
    const outgoing = request({ host: '127.0.0.1', port, method, path, headers: sent, agent: false });
    const [response] = await once(outgoing.end(typeof body === 'object' ? JSON.stringify(body) : body), 'response');
    const bytes = await buffer(response);
    const text = String(bytes.length && response.headers['content-encoding'] ? gunzipSync(bytes) : bytes);
    const answer = text && /json/.test(response.headers['content-type']) ? JSON.parse(text) : { text };
    note(steady(line, port), {
      status: response.statusCode,
      headers: headersOf(response),
      body: byChance ? Object.keys(answer) : answer,
    });
    return { ...answer, etag: response.headers.etag };
  }

  const page = await send('GET /');
  const script = /src="(.+?)"/.exec(page.text)![1];
  for (const path of ['/', `/${script}`, '/v1/health', '/v1/rules', '/v1/openapi.json', '/v1/games']) {
    await send(`GET ${path}`);
    await send(`GET ${path}`, { headers: { 'accept-encoding': 'gzip, deflate' } });
    await send(`HEAD ${path}`);
  }
  await send(`GET /${script}`, { headers: { range: 'bytes=0-9' } });
  await send('GET /v1/health/');
  await send('GET /v1/health', { headers: { origin: 'https://other.example', cookie: 'other-app={"a b"' } });

  const ada = await send('POST /v1/players', { body: { name: 'Zoë 李' } });
  const json = { 'content-type': 'application/json' };
  const grace = await send('POST /v1/players', { body: { name: 'Grace' }, headers: json });
  await send('GET /v1/players/me', { as: ada });
  await send('POST /v1/players/me/token', { as: ada });

  const create = async (body) => `/v1/games/${(await send('POST /v1/games', { as: ada, body })).id}`;
  const game = await create({ rules: 'pig', visibility: 'public', hints: true });
  const joined = await send(`POST ${game}/join`, { as: grace });
  await send('GET /v1/games?rules=pig&status=active&limit=5');
  await send('GET /v1/players/me/games?status=waiting&status=active', { as: ada });
  await send(`GET ${game}/hint`, { as: ada });
  const { etag } = await send(`GET ${game}`, { as: ada });
  await send(`GET ${game}`, { as: ada, headers: { 'if-none-match': etag } });
  await send(`HEAD ${game}`, { as: ada });

  const socket = await openSocket((await send('GET /v1/health')).socketUrl);
  for (const message of [{ action: 'ping' }, { action: 'watch', gameId: 'none' }, { action: 'deal' }, null]) {
    note('socket', await socket.ask(JSON.stringify(message)));
  }
  note('socket', await socket.ask(JSON.stringify({ action: 'watch', gameId: joined.id, token: grace.token })));
  const { version } = await send(`POST ${game}/moves/hold`, { as: ada, body: { version: joined.version } });
  note('push', await socket.next());
  socket.close();

  await send(`POST ${game}/moves/hold`, { as: ada, body: { version } });
  await send(`POST ${game}/moves/hold`, { as: grace, body: { version: 1 } });
  for (const move of ['drawCard', 'drawCardFromDiscard', 'drawAllCardsFromDiscard', 'pass']) {
    await send(`POST ${game}/moves/${move}`, { as: grace, body: { version } });
  }
  for (const move of ['layDownSet', 'layDownCard', 'discardCard', 'knock', 'fold', 'check', 'call', 'raise', 'sitOut'])
    await send(`POST ${game}/moves/${move}`, { as: grace });
  await send(`POST ${game}/undo`, { as: grace, body: { version: 0 } });
  await send(`POST ${game}/resign`, { as: grace });
  for (const part of ['/record', '/analysis', '?since=0']) await send(`GET ${game}${part}`, { as: ada });
  await send(`POST ${game}/rematch`, { as: ada });

  const larger = await create({ rules: 'pig', players: 3 });
  await send(`POST ${larger}/bots`, { as: ada, body: { level: 'hard' } });
  await send(`POST ${larger}/unseat`, { as: ada, body: { seat: 1 } });
  await send(`POST ${larger}/chat`, { as: ada, body: { text: 'Anyone?' } });
  await send(`GET ${larger}/chat?after=0`, { as: ada });
  await send(`POST ${larger}/bots`, { as: ada, body: { level: 'easy' }, byChance: true });
  await send(`POST ${larger}/start`, { as: ada, byChance: true });
  await send(`POST ${larger}/moves/roll`, { as: ada, byChance: true });
  await send(`POST ${await create({ rules: 'rummy' })}/leave`, { as: ada });
  await send('POST /v1/quick-match', { as: ada, body: { rules: 'pig' } });

  await send(`GET /v1/players/${grace.player.id}`);
  await send(`PUT /v1/players/me/blocks/${grace.player.id}`, { as: ada });
  await send('GET /v1/players/me/blocks', { as: ada });
  await send(`DELETE /v1/players/me/blocks/${grace.player.id}`, { as: ada });
  await send(`POST /v1/players/${grace.player.id}/reports`, { as: ada, body: { reason: 'name' } });
  await send('GET /v1/players/me/opponents', { as: ada });
  await send('POST /v1/players/me/identity', { as: ada, body: { token: grace.token } });
  await send('GET /v1/leaderboards/pig?limit=5');
  await send('POST /v1/players/link', { body: { code: (await send('POST /v1/players/me/link', { as: grace })).code } });
  await send('DELETE /v1/players/me', { as: grace });

  await send(`OPTIONS ${game}/moves/roll`, { headers: { 'access-control-request-method': 'POST' } });
  for (const line of ['GET /v1/nothing', 'DELETE /v1/games', 'GET /assets/none.js', 'GET /v1/players/me'])
    await send(line);
  await send('GET /v1/games/a%20b%2Fc');
  await send('GET /v1/games?limit=many');
  for (const body of ['{"name":', ' '.repeat(20_000)]) await send('POST /v1/players', { body, headers: json });
  await send('POST /v1/players', { body: { name: 'Mary' }, headers: { 'content-type': 'multipart/form-data' } });
  return { heard, asked };
}

it('answers the same through `parlour serve` and through `serverless offline`', async () => {
  const [ours, offline] = await Promise.all([startServer({ env }), startOffline()]);
  try {
    const [{ heard, asked }, theirs] = [await visit(ours.port), await visit(offline.port)];

    expect(heard).toEqual(theirs.heard);
    const statuses = Object.values(heard).map(({ status }) => status);
    expect(statuses).toEqual(expect.arrayContaining([200, 201, 204, 304, 400, 401, 404, 409, 413]));
    const routes = Object.values(functionsFor(games))
      .flatMap(({ events }) => events.flatMap(({ httpApi }) => httpApi ?? []))
      .map((route) => new RegExp(`^${route.replace('*', 'OPTIONS .*').replace(/\{\w+\}/, '[^/]+')}$`));
    expect(routes.filter((route) => !asked.some((line) => route.test(line)))).toEqual([]);
    expect(existsSync(join(offline.folder, '.parlour'))).toBe(true);
  } finally {
    await Promise.all([ours.stop(), offline.stop()]);
  }
});

it('posts a notice and wakes a watched game under `serverless offline`, without waiting for the sweep', async () => {
  const receiver = await startReceiver();
  const heard = new Promise((resolve) => (receiver.answer = (notice) => void resolve(notice)));
  const offline = await startOffline({ PARLOUR_WEBHOOK_URL: receiver.url, PARLOUR_WEBHOOK_SECRET: SECRET });
  try {
    const ada = await signUp(`http://127.0.0.1:${offline.port}`);
    const game = await ada.post('/games', { rules: 'pig', bots: ['easy'], botSeconds: 0.1 });
    const { id } = game;
    expect(await heard).toMatchObject({ type: 'game.started', data: { game: { id } } });
    await offline.logged(new RegExp(`courier +${id} +ok`));

    const socket = await openSocket(`ws://127.0.0.1:${offline.port + 1}`);
    await socket.ask(JSON.stringify({ action: 'watch', gameId: id, token: ada.token }));
    await ada.move(game, { move: 'hold' });
    while ((await socket.next()).game.turn !== 0);
    socket.close();
    await offline.logged(new RegExp(`wake +${id} +ok`));
  } finally {
    await Promise.all([offline.stop(), receiver.close()]);
  }
});

it('leaves no server behind when `npm run offline` is stopped', async () => {
  const { port, stop } = await startOffline();

  await stop();

  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } });
});

it('names the variable that gives it another data folder when npm start has this one', async () => {
  const server = await startServer();
  const folder = linkCheckout({});
  try {
    const options = { cwd: folder, env: { ...process.env, PARLOUR_DATA: server.data }, encoding: 'utf8' } as const;
    const { stdout } = spawnSync(process.execPath, [FRAMEWORK, 'offline'], options);

    expect(stdout).toContain('is in use by another server. Choose another with PARLOUR_DATA.');
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
});
