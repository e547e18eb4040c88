// A client of both servers, which never gives up on a request and writes down every game that it is shown.
import { Agent, request as send } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { bodyOf } from '../../support/loopback.ts';
import { ok } from '../../support/stage.ts';
import { auditRefusal } from './auditViews.ts';

const MAX_TRIES = 40;
const ANSWER_MS = 60_000;
const PAUSE_MS = 25;
const RECONNECT_MS = 250;
const LISTEN_MS = 10_000;

const RETRIES = ['retried after a 503', 'retried after no answer'];
export const CLIENT_KINDS = [...RETRIES, 'game pushed', 'message pushed', 'watched again', 'own game pushed'];

/** `fetch` takes several times the CPU. */
const agent = new Agent({ keepAlive: true });
let sockets = 0;

/**
 * Sends a request to one server and the other by turns, from `first`, until it is accepted or refused. Any failure of
 * a server's but a 503 that says when to come back is thrown. `server` in the answer is the one that gave it.
 */
async function insist({ cluster, history, tally, report, gate }, first, path, request) {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const server = (first + tries) % cluster.servers.length;
    const answer = await gate.pass(() => attempt(cluster.servers[server].url + path, request));
    if (answer?.status >= 400) report(auditRefusal(path, answer.body));
    // A player who sits down or asks too often waits. Chat and link codes have limits that are part of the test.
    if (answer?.status === 429 && !/\/(chat|link)$/.test(path)) {
      await sleep(1000 * answer.headers['retry-after']);
      continue;
    }
    if (answer?.status < 500) {
      for (const game of answer.body.games ?? [answer.body])
        if ('awaiting' in game) history.witness(game, request.playerId);
      return { ...answer, server };
    }
    // A server that gets no CPU for seconds cannot give its 503 before the gateway's time is up.
    if (answer?.status === 504) tally.add('retried after a 504');
    else if (answer && !(answer.status === 503 && answer.headers['retry-after'])) {
      throw new Error(`${path} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    }
    if (answer?.status !== 504) tally.add(RETRIES[answer ? 0 : 1]);
    await sleep(PAUSE_MS * tries);
  }
  throw new Error(`${path} was neither accepted nor refused in ${MAX_TRIES} tries.`);
}

/** Null if the connection was refused or cut. A server that hangs is an error. */
function attempt(url, { method, headers, body }) {
  return new Promise((resolve, reject) => {
    const read = (response) => (bytes) => ({
      status: response.statusCode,
      headers: response.headers,
      body: JSON.parse(String(bytes) || '{}'),
    });
    send(url, { method, headers, agent, timeout: ANSWER_MS }, (response) =>
      resolve(bodyOf(response).then(read(response), () => null)),
    )
      .on('timeout', () => reject(new Error(`${url} gave no answer.`)))
      .on('error', () => resolve(null))
      .end(JSON.stringify(body));
  });
}

/** `via(n)` is the same caller starting at server n; otherwise each request starts at a random one. */
export function callerOf(run, random, { player, token } = {}) {
  const from = (first) => {
    const call = (method) => (path, body?, extra?) => {
      const headers = { ...(token && { authorization: `Bearer ${token}` }), ...extra };
      return insist(run, first(), path, { method, headers, body, playerId: player?.id });
    };
    return { get: call('GET'), post: call('POST'), put: call('PUT'), delete: call('DELETE') };
  };
  return { ...player, token, ...from(() => random.below(2)), via: (server) => from(() => server) };
}

export async function signUp(run, random) {
  const player = callerOf(run, random, ok(await callerOf(run, random).post('/v1/players')));
  run.players.set(player.id, player);
  return player;
}

/** Calls that method of the `server`. */
export const operate = async (run, deed, id) => ok(await run.operator.post(`/v1/app/operator/${deed}/${id}`, {}));

/** Sends to both servers at once. It counts as a race only if each of them gave one of the answers. */
export async function race({ tally }, kind, request) {
  const answers = await Promise.all([0, 1].map(request));
  if (answers[0].server !== answers[1].server) tally.add(kind);
  return answers;
}

/** Keeps a socket on the game and its chat. Gives the function that ends this. */
export function watch(run, { id, token }, { id: gameId, version }) {
  const { history, tally } = run;
  let since = version;
  const request = () => ({ action: 'watch', gameId, token, since, chat: Boolean(token) });
  return keepSocket(run, request, {
    game({ game }) {
      history.witness(game, id);
      since = Math.max(since, game.version);
      tally.add('game pushed');
    },
    chat({ message }) {
      history.of({ id: gameId }).heard.push(message);
      tally.add('message pushed');
    },
  });
}

/** Keeps a socket on all of a player's games, once it listens. `heard` has the id of each that it is told of. */
export async function watchMe(run, { id, token }) {
  const heard = [];
  let stop;
  await new Promise((listening) => {
    const mine = ({ game }) => {
      run.history.witness(game, id);
      heard.push(game.id);
      run.tally.add('own game pushed');
    };
    stop = keepSocket(run, () => ({ action: 'watchMe', token, list: true }), { listening, mine });
    // The word that it listens is a push, which may be lost.
    setTimeout(listening, LISTEN_MS).unref();
  });
  return { heard, stop };
}

/** Connects to one server and the other by turns, and hands each message to the handler of its type. */
function keepSocket({ cluster, tally, report }, request, handlers) {
  let [socket, connections, isWanted] = [null, 0, true];
  const first = sockets++;

  function hear(message) {
    if (!isWanted) return;
    if (handlers[message.type]) handlers[message.type](message);
    else if ([429, 503].includes(message.problem?.status)) socket.close();
    else report([`${JSON.stringify({ ...request(), token: undefined })} was answered ${JSON.stringify(message)}`]);
  }

  function connect() {
    if (!isWanted) return;
    socket = new WebSocket(cluster.servers[(first + connections++) % 2].socketUrl);
    socket.on('open', () => {
      socket.send(JSON.stringify(request()));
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
