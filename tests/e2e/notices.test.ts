// Notices through real servers, and the examples of docs/operating.md and docs/notices.md.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sdkConnection } from '../../lib/store/connection.ts';
import { loadGame } from '../../lib/store/games.ts';
import { openTable } from '../../lib/store/table.ts';
import { startDatabase } from '../support/database.ts';
import { startDatabaseProxy } from '../support/databaseProxy.ts';
import { docBlocks } from '../support/docBlocks.ts';
import { games } from '../support/games.ts';
import { signUp } from '../support/players.ts';
import { SECRET, startReceiver } from '../support/receiver.ts';
import { CLI, pickPort, startServer } from '../support/server.ts';
import { CONFIG, useProject } from './cli/project.ts';

const project = useProject();
const example = (page, name) => docBlocks(`docs/${page}.md`).find((block) => block.name === name).code;
const hookAt = (url) => ({ PARLOUR_WEBHOOK_URL: url, PARLOUR_WEBHOOK_SECRET: SECRET });

let stops = [];
afterEach(async () => {
  for (const stop of stops.reverse()) await stop();
  stops = [];
});

async function until(condition) {
  for (const test = stops; !(await condition()); await sleep(20))
    if (stops !== test) throw new Error('The test is over.');
}

async function serve(options) {
  const server = await startServer(options);
  stops.push(server.stop);
  return server;
}

test("the manual's receiver tells a player of their turn, once, and refuses a forgery", async () => {
  const code = example('notices', 'receiver.mjs');
  expect(code.trim().split('\n').length).toBeLessThan(30);
  project.write('receiver.mjs', code);
  const PORT = String(pickPort());
  const url = `http://127.0.0.1:${PORT}/`;
  const receiver = spawn(process.execPath, [project.path('receiver.mjs')], { env: { ...hookAt(url), PORT } });
  stops.push(() => receiver.kill() && once(receiver, 'close'));
  let said = '';
  receiver.stdout.on('data', (text) => (said += text));
  await until(() => said.includes('Listening'));

  const server = await serve({ env: hookAt(url) });
  const [ada, bo] = [await signUp(server.url), await signUp(server.url, 'Bo')];
  const { id } = await ada.post('/games', { rules: 'pig' });
  const game = await bo.post(`/games/${id}/join`);
  const lines = game.seats.map(({ playerId }) => `To ${playerId}: It is your turn in pig, game ${id}.\n`);
  await until(() => said.includes(lines[0]));
  await ada.move(game, { move: 'hold' });
  await until(() => said.includes(lines[1]));

  const forged = { id: 'new', type: 'game.turn', data: { playerId: 'Eve', game } };
  expect((await fetch(url, { method: 'POST', body: JSON.stringify(forged) })).status).toBe(400);
  expect(said).toBe(`Listening.\n${lines.join('')}`);
  expect(server.output()).not.toContain(SECRET.slice(6));
});

test("a project's `onEvent` is called under `parlour serve`", async () => {
  project.write(CONFIG, example('notices', 'parlour.config.mjs'));
  const server = await project.serve();
  const ada = await signUp(server.url);
  const { id } = await ada.post('/games', { rules: 'pig', bots: ['easy'] });
  await ada.post(`/games/${id}/resign`);
  await until(() => server.output().includes(`Game ${id} is over`));
  expect(server.output()).toContain(`Game ${id} is over: resigned.`);
});

test('a webhook with no secret stops the start, in one line', async () => {
  const failure = await startServer({ env: { PARLOUR_WEBHOOK_URL: 'http://127.0.0.1/' } }).catch((error) => error);
  expect(failure).toMatchObject({ code: 1, output: expect.stringMatching(/^parlour: [^\n]*SECRET is not[^\n]*\n$/) });
});

test('a server that is killed at any write of an ending or of its delivery tells of it, and counts it, once it is back', async () => {
  const [database, receiver] = [await startDatabase(), await startReceiver()];
  const proxy = await startDatabaseProxy(database.url);
  stops.push(database.stop, receiver.close, proxy.stop);
  const env = { ...hookAt(receiver.url), PARLOUR_EVENTS: 'game.finished', PARLOUR_TABLE: database.table.name };
  const table = openTable(database.table.name, sdkConnection(database.url));
  stops.push(table.connection.close);
  const isSettled = async ({ id }) => (await loadGame({ table, games }, id)).game.outbox.length === 0;

  const scenes = [];
  for (let wasKilled = true; wasKilled;) {
    const server = await serve({ flags: ['--dynamodb', proxy.url], env });
    const [ada, bo] = [await signUp(server.url), await signUp(server.url, 'Bo')];
    const { id } = await ada.post('/games', { rules: 'pig', rated: true });
    await bo.move(await ada.move(await bo.post(`/games/${id}/join`), { move: 'hold' }), { move: 'hold' });
    const { seats } = await ada.get(`/games/${id}`);
    scenes.push({ id, seats });

    // That write is stored, and the server never hears so.
    let [writes, killed] = [0, null];
    proxy.intercept = async ({ isWrite }) => {
      if (killed) return 'fail';
      if (isWrite && ++writes === scenes.length) await (killed = server.kill());
    };
    await bo.post(`/games/${id}/resign`).catch(() => {});
    await until(async () => killed !== null || (await isSettled({ id })));
    wasKilled = killed !== null;
    await server.stop();
    proxy.intercept = null;
  }

  // Nothing but its own sweep prompts this one.
  const server = await serve({ flags: ['--dynamodb', database.url], env });
  const reader = await signUp(server.url);
  expect(scenes.length).toBeGreaterThan(8);
  for (const scene of scenes) {
    await until(() => isSettled(scene));
    expect(new Set(receiver.taken.filter(({ data }) => data.game.id === scene.id).map(({ id }) => id)).size).toBe(1);
    for (const { playerId } of scene.seats)
      expect((await reader.get(`/players/${playerId}`)).ratings.pig.games).toBe(1);
  }
}, 400_000);

test("the manual's commands for a stuck game, a cheat, a deletion and a dispute run", async () => {
  const server = await serve({ env: { PARLOUR_TABLE: 'parlour-prod' } });
  const ada = await signUp(server.url);
  const { id, seats } = await ada.post('/games', { rules: 'pig', bots: ['easy'] });
  const env = { ...process.env, GAME: id, PLAYER: seats[0].playerId, AWS_ENDPOINT_URL_DYNAMODB: server.dynamodb };
  const script = ['stuck', 'cheat', 'deletion'].map((name) => example('operating', name)).join('');
  const command = `"${process.execPath}" "${CLI}"`;
  const asOperator =
    script.replaceAll('npx parlour', `echo y | ${command}`) +
    example('operating', 'dispute').replaceAll('npx parlour', command);

  const { stdout } = await promisify(execFile)('sh', ['-ec', asOperator], { env });
  expect(stdout).toMatch(/Status +active.*is abandoned.*is banned.*may play again.*is erased.*Verified/s);
});
