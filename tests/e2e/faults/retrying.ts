import { setTimeout as sleep } from 'node:timers/promises';
import { ok } from '../../support/stage.ts';

const MAX_TRIES = 40;
const ANSWER_MS = 30_000;
const PAUSE_MS = 25;

export const RETRY_KINDS = ['retried after a 503', 'retried after no answer'];

/**
 * Sends a request to one server and the other by turns, from `first`, until it is accepted or refused. Any failure of
 * a server's but a 503 that says when to come back is thrown. `server` in the answer is the one that gave it.
 */
async function insist({ cluster, tally }, first, path, request) {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const server = (first + tries) % cluster.servers.length;
    const answer = await attempt(cluster.servers[server].url + path, request);
    if (answer?.status < 500) return { ...answer, server };
    if (answer && !(answer.status === 503 && answer.headers.has('retry-after'))) {
      throw new Error(`${path} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    }
    tally.add(RETRY_KINDS[answer ? 0 : 1]);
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
  return { id: player.id, ...caller(() => random.below(2)), via: (server) => caller(() => server) };
}
