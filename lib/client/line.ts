import type { ServerMessage } from '../api/news.ts';
import type { ErrorCode } from './error.ts';
import { parseJson } from './transport.ts';
import type { Game } from './types.ts';

/** What the browser's WebSocket and that of the `ws` package have in common. */
export type SocketClass = new (url: string) => {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
};

/** One connection, from opening to its end. It does not reconnect. */
export interface Line {
  /** Ends the line unless the server answers in time. */
  ping(): void;
  /** Ends it without a call to `onEnd`. */
  close(): void;
}

interface LinePlan {
  url: string;
  WebSocket: SocketClass;
  timeoutMs: number;
  watch: { gameId: string; token?: string; since?: number };
  onGame(game: Game): void;
  /** With a code if the server refused. */
  onEnd(code?: ErrorCode): void;
}

/** API Gateway ends a connection that is idle for ten minutes. */
export const PING_MS = 300_000;

export function openLine({ url, WebSocket, timeoutMs, watch, onGame, onEnd }: LinePlan): Line {
  const socket = new WebSocket(url);
  const pinger = setInterval(ping, PING_MS);
  let awaited: ReturnType<typeof setTimeout> | undefined = setTimeout(end, timeoutMs);
  let isClosed = false;

  socket.addEventListener('open', () => socket.send(JSON.stringify({ action: 'watch', ...watch })));
  socket.addEventListener('close', () => end());
  socket.addEventListener('error', () => end());
  socket.addEventListener('message', ({ data }) => {
    if (isClosed) return;
    const message = parseJson(String(data)) as ServerMessage<Game> | undefined;
    // Anything else is the gateway saying that the function failed.
    if (!message?.type) return end();
    clearTimeout(awaited);
    awaited = undefined;
    if (message.type === 'game') onGame(message.game);
    if (message.type === 'error') end(message.problem.code);
  });

  function ping(): void {
    if (awaited) return;
    awaited = setTimeout(end, timeoutMs);
    socket.send('{"action":"ping"}');
  }

  function end(code?: ErrorCode): void {
    if (isClosed) return;
    close();
    onEnd(code);
  }

  function close(): void {
    isClosed = true;
    clearInterval(pinger);
    clearTimeout(awaited);
    socket.close();
  }

  return { ping, close };
}
