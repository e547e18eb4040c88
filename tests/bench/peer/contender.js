import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { actionFor, load, pig } from './pig.js';

const { CreateGameReducer, InitializeGame } = load('boardgame.io/internal');
const { FlatFile } = load('boardgame.io/server');
const { io } = load('socket.io-client');

const reduce = CreateGameReducer({ game: pig });
const newGame = () => InitializeGame({ game: pig, numPlayers: 2 });

/** Plays one game on its reducer alone, with no store or client around it. Gives the number of moves. */
export function playInEngine() {
  let moves = 0;
  for (let state = newGame(); !state.ctx.gameover; moves++) state = reduce(state, actionFor(state));
  return moves;
}

/** FlatFile rewrites a game's state and its whole log on each move, so their size is what that move writes. */
export async function bytesAtMove(move, dir) {
  const log = [];
  let state = newGame();
  for (let made = 0; made < move; made++) {
    state = reduce(state, actionFor(state, 'hold'));
    log.push(...state.deltalog);
  }
  const db = new FlatFile({ dir });
  await db.connect();
  // Its timer would otherwise look into the folder after the run has removed it, and throw.
  db.games.stopExpiredKeysInterval();
  await db.setState('game', { ...state, deltalog: undefined }, log);
  return readdirSync(dir).reduce((bytes, file) => bytes + statSync(join(dir, file)).size, 0);
}

export async function startPeer(dir) {
  const child = fork(new URL('./server.js', import.meta.url), [dir], { execArgv: [] });
  const exited = once(child, 'exit').then(() => undefined);
  const [port] = await once(child, 'message');

  /** One socket plays both seats, with no credentials, which spares the server a second copy of each update. */
  async function startPig() {
    const socket = io(`http://127.0.0.1:${port}/pig`, {
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
    });
    const next = (event) => new Promise((resolve) => socket.once(event, (_id, payload) => resolve(payload)));
    const id = randomUUID();
    socket.emit('sync', id, '0', undefined, 2);
    let { state } = await next('sync');
    return {
      isOver: () => Boolean(state.ctx.gameover),
      async move() {
        socket.emit('update', actionFor(state), state._stateID, id, state.ctx.currentPlayer);
        state = await next('update');
      },
      close: () => socket.close(),
    };
  }
  return { startPig, exited, stop: () => child.kill() && exited };
}
