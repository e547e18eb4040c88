import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { gamesWith } from '../../support/games.ts';
import { timed, timedAs } from '../../support/timed.ts';
import { callsOfAMove } from '../calls.ts';
import { post } from '../driver.ts';
import { limited, progress, required } from '../rounds.ts';

const RUNNING = 500;
const SECONDS = 3;
const HEARD_EACH = 5;

export async function* timers({ serve }) {
  const server = await serve(['--config', 'tests/support/timed.config.ts']);
  yield required(await callsWithTimers(server));
  yield required(await lateness(server));
  await server.stop();
}

/** Each move restarts a timer and a clock, and charges a bank. */
function callsWithTimers(server) {
  const timers = (state) => ({ ...timed.timers(state), closeWindow: { seconds: 600, key: state.turn } });
  return callsOfAMove('Reads and writes of a move with timers', server, {
    games: gamesWith(timedAs('timed', { timers })),
    settings: { rules: 'timed', turnSeconds: 600, bankSeconds: 600 },
    async play(player, game) {
      const next = await player.move(game, { move: 'pass' });
      if (!next.timers.closeWindow) throw new Error('No timer is running.');
      return next;
    },
  });
}

/** The sockets ask for nothing, so only the server's own waking fires these timers. */
async function lateness({ url, socketUrl }) {
  progress(`Timers: starting ${RUNNING} games`);
  const settings = { rules: 'ticking', options: { seconds: SECONDS } };
  const watchers = [];
  while (watchers.length < RUNNING) {
    const { token } = await post(`${url}/v1/players`, {});
    const { id } = await post(`${url}/v1/games`, settings, token);
    const watcher = { id, token, socket: new WebSocket(socketUrl), dueAt: NaN, lateMs: [] };
    watcher.socket.on('message', (text) => {
      const { game } = JSON.parse(text);
      if (game.events.length > 0) watcher.lateMs.push(Date.now() - watcher.dueAt);
      watcher.dueAt = Date.parse(game.dueAt);
    });
    await once(watcher.socket, 'open');
    watcher.socket.send(JSON.stringify({ action: 'watch', gameId: id, token }));
    await once(watcher.socket, 'message');
    watchers.push(watcher);
  }
  // The games start one after another over one period, so that their timers are spread over it.
  await Promise.all(
    watchers.map(async ({ id, token }, index) => {
      await sleep((index * SECONDS * 1000) / RUNNING);
      await post(`${url}/v1/games/${id}/bots`, { level: 'easy' }, token);
    }),
  );

  progress('Timers: listening');
  for (const watcher of watchers) watcher.lateMs = [];
  await sleep((HEARD_EACH + 1) * SECONDS * 1000);
  for (const { socket } of watchers) socket.terminate();
  // A timer that was never heard of must count against the median.
  const times = watchers.flatMap(({ lateMs }) =>
    Array.from({ length: HEARD_EACH }, (_, index) => lateMs[index] ?? Infinity),
  );
  return limited(`From a timer's end until a watcher has it, with ${RUNNING} running`, times, 100, 'ms');
}
