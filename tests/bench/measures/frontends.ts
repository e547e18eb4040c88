import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { gamesWith } from '../../support/games.ts';
import { bundleClient, firstLoad, gzippedBytes, MAX_CLIENT_BYTES, MAX_FIRST_LOAD_BYTES } from '../../support/sizes.ts';
import { callsOfAMove } from '../calls.ts';
import { limited, required } from '../rounds.ts';

export async function* frontends({ path, serve }) {
  const size = (measure, bytes, limit) => required(limited(measure, [bytes / 1000], limit / 1000, 'KB'));
  const app = JSON.parse(readFileSync(path('dist/web.json'), 'utf8'));
  yield size('The client and the hooks, gzipped', bundleClient().bytes, MAX_CLIENT_BYTES);
  yield size("The web app's first load of JavaScript, gzipped", gzippedBytes(firstLoad(app)), MAX_FIRST_LOAD_BYTES);

  const server = await serve();
  const pig = {
    games: gamesWith(),
    settings: { rules: 'pig' },
    play: (player, game) => player.move(game, { move: 'hold' }),
  };
  const before = (player) => listenAndLeave(server, player.token);
  yield required(await callsOfAMove('Reads and writes of a move for which nobody listens', server, pig));
  yield required(await callsOfAMove('The same, after a `watchMe` socket has closed', server, { ...pig, before }));
  await server.stop();
}

async function listenAndLeave({ socketUrl }, token) {
  const socket = new WebSocket(socketUrl);
  await once(socket, 'open');
  socket.send(JSON.stringify({ action: 'watchMe', token, list: true }));
  const [text] = await once(socket, 'message');
  if (JSON.parse(text).type !== 'listening') throw new Error(`The socket was told ${text}`);
  socket.close();
  // The server clears up after the socket has gone, and tells nobody when it is done.
  await sleep(2000);
}
