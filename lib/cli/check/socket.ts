// Not the client's `watch`, which would poll where the socket fails, and so hide that.
import { EventEmitter, once } from 'node:events';
import { WebSocket } from 'ws';
import type { ServerMessage } from '../../api/answers.ts';
import { ParlourError } from '../../client/error.ts';
import { parseJson } from '../../client/transport.ts';
import { causeOf } from '../../local/startup.ts';
import { Finding } from './advice.ts';

const WRONG_URL =
  'PARLOUR_SOCKET_URL is likely wrong, or a proxy does not pass WebSockets on. Players would have to poll.';

export interface Watcher {
  /** Resolves once the game has come at that version or a later one. */
  hears(version: number, ifSilent: Finding): Promise<void>;
}

interface Watch {
  readonly url: string | null;
  readonly gameId: string;
  readonly token: string | undefined;
  readonly timeoutMs: number;
  /** Closes the socket. */
  readonly signal: AbortSignal;
}

/** Resolves once the socket has sent the game as it stands. */
export async function watch({ url, gameId, token, timeoutMs, signal }: Watch): Promise<Watcher> {
  if (!url || !/^wss?:/.test(url) || !URL.canParse(url))
    throw new Finding(`The stage gives ${url} as its socket.`, WRONG_URL);
  const socket = new WebSocket(url);
  const news = new EventEmitter();
  let heard = -1;
  let failure: Error | undefined;
  const fail = (error: Error): void => {
    failure ??= error;
    news.emit('news');
  };
  signal.addEventListener('abort', () => socket.terminate());
  socket.on('open', () => socket.send(JSON.stringify({ action: 'watch', gameId, token })));
  socket.on('error', (error) => fail(new Finding(`Cannot connect to ${url} (${causeOf(error)}).`, WRONG_URL)));
  socket.on('close', () => fail(new Finding(`${url} closed the connection.`, WRONG_URL)));
  socket.on('message', (data) => {
    const message = parseJson(String(data)) as ServerMessage | undefined;
    if (message?.type === 'game') heard = Math.max(heard, message.game?.version);
    else if (message?.type === 'changed') heard = Math.max(heard, message.version);
    else fail(failureIn(message, String(data)));
    news.emit('news');
  });

  async function hears(version: number, ifSilent: Finding): Promise<void> {
    const limit = AbortSignal.timeout(timeoutMs);
    while (heard < version) {
      if (failure) throw failure;
      if (limit.aborted)
        throw socket.readyState === WebSocket.CONNECTING ? new Finding(`${url} does not answer.`, WRONG_URL) : ifSilent;
      await once(news, 'news', { signal: limit }).catch(() => undefined);
    }
  }

  const advice =
    "The socket function likely lacks execute-api:ManageConnections, or PARLOUR_SOCKET_ENDPOINT is not this socket's.";
  await hears(0, new Finding(`${url} connects, but does not send the game.`, advice));
  return { hears };
}

function failureIn(message: ServerMessage | undefined, text: string): Error {
  if (message?.type !== 'error' || !message.problem) {
    const advice = 'That is the gateway: the socket function crashed or was throttled. See its log.';
    return new Finding(`The socket said ${text.slice(0, 200)}`, advice);
  }
  const { code, detail } = message.problem;
  if (code !== 'not-found' && code !== 'unauthenticated') return new ParlourError(message.problem);
  return new Finding(`The socket said: ${detail}`, "PARLOUR_SOCKET_URL is likely another stage's.");
}
