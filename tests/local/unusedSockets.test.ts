import { EventEmitter, on, once } from 'node:events';
import { defineConfig } from 'parlour';
import { createClient } from 'parlour/client';
import { WebSocket } from 'ws';
import { catalogueOf } from '../../lib/engine/catalogue.ts';
import { deploymentOf } from '../../lib/local/deployment.ts';
import { LIMITS } from '../../lib/local/limits.ts';
import { startServer } from '../../lib/local/server.ts';
import { Sockets } from '../../lib/local/sockets.ts';
import { expireWatcher, readWatchers } from '../../lib/store/watchers.ts';
import { startDatabase } from '../support/database.ts';
import { pickPort } from '../support/server.ts';

it('closes a socket only when two checks in a row find that it watches nothing', async () => {
  const sockets = new Sockets(LIMITS);
  const socket = Object.assign(new EventEmitter(), { close: jest.fn() });
  sockets.add('id', socket);

  for (const isWatching of [false, true, false]) await sockets.closeUnused(async () => isWatching);
  await sockets.closeUnused(() => Promise.reject(new Error('The table has failed.')));
  await sockets.closeUnused(async () => false);
  expect(socket.close).not.toHaveBeenCalled();

  await sockets.closeUnused(async () => false);
  expect(socket.close).toHaveBeenCalledWith(1001, expect.any(String));
});

describe('a server that checks often', () => {
  let database, server;

  beforeAll(async () => {
    jest.replaceProperty(LIMITS, 'watchCheckMs', 200);
    database = await startDatabase();
    Object.assign(process.env, { PARLOUR_TABLE: database.table.name, PARLOUR_LOG: 'off' });
    const deployment = deploymentOf(catalogueOf(defineConfig({ games: ['pig'] })));
    const options = { host: '127.0.0.1', dynamodb: database.url };
    while (!server) {
      server = await startServer(deployment, { ...options, port: pickPort() }).catch((error) => {
        if (!/is in use/.test(error.message)) throw error;
      });
    }
  });
  afterAll(async () => {
    await server.stop();
    await database.stop();
  });

  /** Gives the code with which the server closes a socket that sends these messages. */
  async function closingOf(...messages) {
    const socket = new WebSocket(server.socketUrl);
    socket.on('open', () => messages.forEach((message) => socket.send(JSON.stringify(message))));
    return (await once(socket, 'close'))[0];
  }

  it('closes sockets that are silent, only ping or were refused, and keeps those that watch a game or a player', async () => {
    const opened = [];
    class Noted extends WebSocket {
      constructor(url) {
        super(url);
        opened.push(this);
      }
    }
    const ada = createClient({ url: server.url, WebSocket: Noted });
    await ada.signUp();
    const game = await ada.startGame({ rules: 'pig', bots: ['easy'] });
    let watch;
    await new Promise((live) => {
      watch = ada.watch(game.id, { onGame() {}, onStatus: (status) => status === 'live' && live(status) });
    });
    const socket = opened.at(-1);
    const listening = new WebSocket(server.socketUrl);
    const { token } = await createClient({ url: server.url }).signUp();
    if (listening.readyState !== WebSocket.OPEN) await once(listening, 'open');
    listening.send(JSON.stringify({ action: 'watchMe', token, list: true }));
    await once(listening, 'message');

    const closings = [closingOf(), closingOf({ action: 'ping' }), closingOf({ action: 'watch', gameId: 'nowhere' })];
    expect(await Promise.all(closings)).toEqual([1001, 1001, 1001]);

    const messages = on(socket, 'message');
    const { version } = await ada.move(game, { move: 'roll' });
    expect(JSON.parse((await messages.next()).value[0])).toMatchObject({ game: { version } });

    const closed = once(socket, 'close');
    // As when its token expires.
    await expireWatcher(server.table, (await readWatchers(server.table, game.id, Date.now())).at(-1));
    expect((await closed)[0]).toBe(1001);
    watch.stop();
    expect(listening.readyState).toBe(WebSocket.OPEN);
    listening.close();
  });
});
