import type { ErrorCode } from './error.ts';
import { openLine, PING_MS, type Line, type SocketClass } from './line.ts';
import { backoff, type Patience } from './patience.ts';
import type { Send } from './transport.ts';
import type { Game, Health } from './types.ts';

/** A watch's socket across its reconnections. */
export interface Live {
  /** `polling` from when a socket could not be had until one works. */
  state(): 'connecting' | 'live' | 'polling';
  /** When a connection is next worth trying. Infinity if there is one, or can be none. */
  retryAt(): number;
  /** Connects if it is time to, or if the socket watches under another token. */
  tend(token: string | undefined, since: number | undefined): Promise<void>;
  ping(): void;
  /** Drops the socket, so that `tend` makes a new one. */
  hangUp(): void;
}

interface LivePlan {
  gameId: string;
  send: Send;
  patience: Patience;
  WebSocket: SocketClass | null | undefined;
  signal: AbortSignal;
  onGame(game: Game): void;
  onDrop(): void;
}

export function createLive({ gameId, send, patience, WebSocket, signal, onGame, onDrop }: LivePlan): Live {
  let state: ReturnType<Live['state']> = WebSocket ? 'connecting' : 'polling';
  let retryAt = WebSocket ? 0 : Infinity;
  let drops = 0;
  let line: Line | undefined;
  let lineToken: string | undefined;

  async function tend(token: string | undefined, since: number | undefined): Promise<void> {
    if (token !== lineToken) hangUp();
    lineToken = token;
    if (!WebSocket || Date.now() < retryAt) return;
    retryAt = Infinity;
    try {
      // Asked each time, because a server that was restarted may listen elsewhere.
      const { socketUrl: url } = (await send<Health>({ path: '/health', signal, once: true })).body;
      if (!url || signal.aborted) return giveWay(Infinity);
      const watch = { gameId, token: lineToken, since };
      line = openLine({ url, WebSocket, timeoutMs: patience.timeoutMs, watch, onGame: hear, onEnd });
    } catch {
      onEnd();
    }
  }

  function hear(game: Game): void {
    state = 'live';
    drops = 0;
    onGame(game);
  }

  /** No refusal is final here. The GET that follows tells whether the game can still be seen. */
  function onEnd(code?: ErrorCode): void {
    if (code === 'too-many-watchers') return giveWay(PING_MS);
    giveWay(backoff(patience, drops++), state === 'live' ? 'connecting' : 'polling');
  }

  function giveWay(forMs: number, next: typeof state = 'polling'): void {
    line = undefined;
    state = next;
    retryAt = Date.now() + forMs;
    onDrop();
  }

  function hangUp(): void {
    if (!line) return;
    line.close();
    line = undefined;
    if (state === 'live') state = 'connecting';
    retryAt = 0;
  }

  return { state: () => state, retryAt: () => retryAt, tend, ping: () => line?.ping(), hangUp };
}
