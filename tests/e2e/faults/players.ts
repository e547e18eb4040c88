// A client of both servers, which never gives up on a request and writes down every game that it is shown.
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { ok } from '../../support/stage.ts';

const MAX_TRIES = 40;
const ANSWER_MS = 30_000;
const PAUSE_MS = 25;
const RECONNECT_MS = 250;

const RETRIES = ['retried after a 503', 'retried after no answer'];
export const CLIENT_KINDS = [...RETRIES, 'game pushed', 'message pushed', 'watched again'];

/**
 * Sends a request to one server and the other by turns, from `first`, until it is accepted or refused. Any failure of
 * a server's but a 503 that says when to come back is thrown. `server` in the answer is the one that gave it.
 */
async function insist({ cluster, history, tally }, first, path, request) {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const server = (first + tries) % cluster.servers.length;
    const answer = await attempt(cluster.servers[server].url + path, request);
    if (answer?.status < 500) {
      for (const game of answer.body.games ?? [answer.body]) if ('awaiting' in game) history.witness(game);
      return { ...answer, server };
    }
    if (answer && !(answer.status === 503 && answer.headers.has('retry-after'))) {
      throw new Error(`${path} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    }
    tally.add(RETRIES[answer ? 0 : 1]);
    await sleep(PAUSE_MS * tries);
  }
  throw new Error(`${path} was neither accepted nor refused in ${MAX_TRIES} tries.`);
}

/** Null if the connection was refused or cut. A server that hangs is an error. */
async function attempt(url, request) {
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout(ANSWER_MS) });
    return { status: response.status, headers: response.headers, body: await response.json() };
  } catch (error) {
    if (error.name === 'TypeError') return null;
    throw new Error(`${url} gave no usable answer: ${error.message}`, { cause: error });
  }
}

/** A new player. `via(n)` is that player starting at server n; otherwise each request starts at a random one. */
export async function signUp(run, random) {
  const { player, token } = ok(await insist(run, random.below(2), '/v1/players', { method: 'POST' }));
  const authorization = `Bearer ${token}`;
  const caller = (first) => ({
    get: (path) => insist(run, first(), path, { headers: { authorization } }),
    post: (path, body?, headers?) =>
      insist(run, first(), path, {
        method: 'POST',
        headers: { authorization, ...headers },
        body: JSON.stringify(body),
      }),
  });
  const signedUp = { id: player.id, token, ...caller(() => random.below(2)), via: (server) => caller(() => server) };
  run.players.set(player.id, signedUp);
  return signedUp;
}

/** Sends to both servers at once. It counts as a race only if each of them gave one of the answers. */
export async function race({ tally }, kind, request) {
  const answers = await Promise.all([0, 1].map(request));
  if (answers[0].server !== answers[1].server) tally.add(kind);
  return answers;
}

/** Keeps a socket on the game and its chat, at one server and the other by turns. Gives the function that ends this. */
export function watch({ cluster, history, tally, faults }, { token }, seat, { id: gameId, version }) {
  let [socket, since, connections, isWanted] = [null, version, 0, true];

  function hear({ type, game, message, problem }) {
    if (type === 'game') {
      if (game.you !== seat) faults.push(`${gameId} pushed the view of seat ${game.you} to seat ${seat}`);
      history.witness(game);
      since = Math.max(since, game.version);
      tally.add('game pushed');
    } else if (type === 'chat') {
      history.of({ id: gameId }).heard.push(message);
      tally.add('message pushed');
    } else if (problem?.status === 503) socket.close();
    else faults.push(`${gameId} watch answered ${JSON.stringify(problem ?? message)}`);
  }

  function connect() {
    if (!isWanted) return;
    socket = new WebSocket(cluster.servers[(seat + connections++) % 2].socketUrl);
    socket.on('open', () => {
      socket.send(JSON.stringify({ action: 'watch', gameId, token, since, chat: true }));
      if (connections > 1) tally.add('watched again');
    });
    socket.on('message', (data) => hear(JSON.parse(String(data))));
    // A killed server's socket fails and then closes.
    socket.on('error', () => {}).on('close', () => setTimeout(connect, RECONNECT_MS));
  }

  connect();
  return () => {
    isWanted = false;
    socket.terminate();
  };
}
