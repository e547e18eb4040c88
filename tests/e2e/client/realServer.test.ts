import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'parlour/client';
import { WebSocket } from 'ws';
import { startServer } from '../../support/server.ts';
import { startBadNetwork } from './badNetwork.ts';
import { useProjectFolder } from '../../support/compile.ts';

const data = `${useProjectFolder()}/data`;
let server;
let watching;

beforeAll(async () => (server = await startServer({ data })));
afterAll(() => server.stop());
beforeEach(() => (watching = new AbortController()));
afterEach(() => watching.abort());

async function signedUp(settings = {}) {
  const parlour = createClient({ url: server.url, WebSocket, ...settings });
  await parlour.signUp();
  return parlour;
}

/** By default it never polls, so what it sees came by the socket. */
function follow(parlour, id, options = {}) {
  const { signal } = watching;
  const seen = {
    game: null,
    status: null,
    error: null,
    events: [],
    async until(condition) {
      while (!condition(seen)) await sleep(5, null, { signal });
    },
  };
  parlour.watch(id, {
    pollMs: 1e6,
    signal,
    onGame: (game) => seen.events.push(...(seen.game = game).events),
    onStatus: (status) => (seen.status = status),
    onError: (error) => (seen.error = error),
    ...options,
  });
  return seen;
}

it('loses and doubles none of 1,000 moves, nor any event, on a network that drops, delays and repeats', async () => {
  const network = await startBadNetwork(server, process.env.TEST_SEED ?? '1');
  try {
    const settings = { url: network.url, retries: 20, backoffMs: 2, timeoutMs: 3000 };
    const players = [await signedUp(settings), await signedUp(settings)];
    const { id } = await players[0].startGame({ rules: 'pig', options: { target: 1000 }, visibility: 'unlisted' });
    const bySocket = follow(players[1], id, { since: 0, pollMs: 50 });
    const byPolling = follow(createClient({ ...settings, WebSocket: null }), id, { since: 0, pollMs: 200 });

    let game = await players[1].joinGame(id);
    const acknowledged = [];
    for (let count = 0; count < 1000; count++) {
      const [move, seat] = [count % 4 === 0 ? 'roll' : 'hold', game.turn];
      game = await players[seat].move(game, { move });
      expect(game.events).toMatchObject([{ type: move, seat, version: count + 4 }]);
      acknowledged.push(...game.events);
    }
    await players[0].resign(id);

    const { events } = await players[0].record(id);
    expect(events.slice(3, -1)).toEqual(acknowledged);
    expect((await players[0].myGames()).games).toHaveLength(1);
    for (const seen of [bySocket, byPolling]) {
      await seen.until(() => seen.error ?? seen.game?.status === 'finished');
      expect(seen.events).toEqual(events.map((event) => ({ ...event, nonces: undefined })));
    }
    expect(Object.entries(network.faults).filter(([, count]) => count < 5)).toEqual([]);
  } finally {
    watching.abort();
    await network.stop();
  }
}, 300_000);

it('shows a new nonce, and stops for a stranger when a private game starts', async () => {
  const [ada, bo] = [await signedUp(), await signedUp()];
  const { id } = await ada.startGame({ rules: 'rummy' });
  const stranger = follow(createClient({ url: server.url, WebSocket }), id);
  await stranger.until(({ status }) => status === 'live');
  await ada.joinGame(id, { nonce: 'north' });
  await stranger.until(({ game }) => game.fairness.nonces[0] === 'north');
  await bo.joinGame(id);
  await stranger.until(({ error }) => error);
  expect([stranger.error.code, stranger.game.status]).toEqual(['not-a-player', 'waiting']);
});

it('deals a hand to a spectator who signs up and joins', async () => {
  const { id } = await (await signedUp()).startGame({ rules: 'rummy' });
  const bo = createClient({ url: server.url, WebSocket });
  const seen = follow(bo, id);
  await seen.until(({ status }) => status === 'live');
  await bo.signUp();
  const { view } = await bo.joinGame(id);
  await seen.until(({ game, error }) => error ?? game.view);
  expect(seen.game.view.hand).toEqual(view.hand);
});

it('carries a move and a watch across a restart of the server', async () => {
  const [ada, bo] = [await signedUp({ retries: 100, backoffMs: 20 }), await signedUp({ backoffMs: 20 })];
  const game = await bo.joinGame((await ada.startGame({ rules: 'pig' })).id);
  const seen = follow(bo, game.id);
  await seen.until(({ status }) => status === 'live');
  await server.kill();
  await seen.until(({ status }) => status === 'offline');

  const holding = ada.move(game, { move: 'hold' });
  server = await startServer({ data, port: server.port });
  const held = await holding;
  await seen.until(({ status }) => status === 'live');
  const { version } = await bo.move(held, { move: 'hold' });
  await seen.until(() => seen.game.version === version);
  expect(seen.events.map(({ type, seat }) => `${type} ${seat}`)).toEqual(['hold 0', 'hold 1']);
});

it("gives a game's chat once and in order, by socket or by polling, from whenever the player sits down", async () => {
  const [ada, bo, cy] = [await signedUp(), await signedUp(), await signedUp({ WebSocket: null })];
  const { id } = await ada.startGame({ rules: 'pig', players: 4 });
  await ada.sendChat(id, 'Anyone?');
  await bo.joinGame(id);
  const heard = [[], []];
  const bySocket = follow(bo, id, { onChat: ({ text }) => heard[0].push(text) });
  const byPolling = follow(cy, id, { pollMs: 20, onChat: ({ text }) => heard[1].push(text) });
  await bySocket.until(({ status }) => status === 'live' && heard[0].length > 0 && byPolling.game);
  expect(heard[1]).toEqual([]);

  await cy.joinGame(id);
  await Promise.all([ada, bo, cy].flatMap((player, seat) => [1, 2, 3].map((n) => player.sendChat(id, `${seat} ${n}`))));
  await bySocket.until(() => heard.every(({ length }) => length >= 10));
  const texts = (await ada.chat(id)).messages.map(({ text }) => text);
  expect(heard).toEqual([texts, texts]);
});

it('takes a guest to a second device, reads their profile, and deletes them', async () => {
  const [first, second] = [await signedUp(), createClient({ url: server.url })];
  const { player } = await second.redeemLink((await first.createLink()).code);
  expect(await first.profile(player.id)).toEqual({ ...(await first.me()), ratings: {} });
  expect(await second.leaderboard('pig', { limit: 5 })).toEqual({ players: [], cursor: null });

  await second.deleteMe();
  expect(second.token).toBeUndefined();
  await expect(first.startGame({ rules: 'pig' })).rejects.toMatchObject({ code: 'unauthenticated' });
});
