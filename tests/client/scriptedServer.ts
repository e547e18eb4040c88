export const ID = '7G2K9QXM4TR0';

/** One game behind a `fetch` and a `WebSocket` that a test steers, for use under fake timers. */
export function scriptedServer() {
  const server = {
    version: 3,
    dueAt: null,
    seats: [{ bot: 'easy' }, {}, {}],
    you: 1,
    /** How far its clock is ahead of the client's. */
    skew: 0,
    /** What a GET does to the game once it is due. */
    whenDue: () => ((server.dueAt = null), server.change()),
    socketUrl: 'ws://parlour.test',
    /** `down`, or a problem for GET to answer with. */
    fault: null,
    /** `unreachable`, or the code that a watch is refused with. */
    socketFault: null,
    gets: [],
    sockets: [],

    time: (inMs = 0) => new Date(Date.now() + server.skew + inMs).toISOString(),

    game(since = server.version) {
      const { version, dueAt, seats, you } = server;
      const events = Array.from({ length: version - since }, (_, index) => ({ version: since + index + 1 }));
      return { id: ID, version, seats, you, dueAt, now: server.time(), events };
    },

    change({ pushed = true } = {}) {
      server.version++;
      if (!pushed) return;
      for (const socket of server.sockets) socket.receive({ type: 'game', game: server.game(server.version - 1) });
    },

    async fetch(url, { headers }) {
      const { pathname, searchParams } = new URL(url);
      if (server.fault === 'down') throw new TypeError('fetch failed');
      if (pathname === '/v1/health') return Response.json({ socketUrl: server.socketUrl });
      const since = Number(searchParams.get('since') ?? server.version);
      if (!server.fault && server.dueAt && server.dueAt <= server.time()) server.whenDue();
      const etag = `"${since} ${server.version} ${server.dueAt} ${headers.authorization}"`;
      const status = server.fault?.status ?? (searchParams.get('etag') === etag ? 304 : 200);
      server.gets.push({ at: performance.now(), since, status });
      const body = status === 304 ? null : JSON.stringify(server.fault ?? server.game(since));
      return new Response(body, { status, headers: { etag, ...server.fault?.headers } });
    },

    WebSocket: class extends EventTarget {
      sent = [];
      /** `dead` is lost without a word to either end. */
      state = 'open';

      constructor() {
        super();
        server.sockets.push(this);
        const fails = server.fault === 'down' || server.socketFault === 'unreachable';
        setTimeout(() => this.dispatchEvent(new Event(fails ? 'error' : 'open')), 1);
      }

      send(text) {
        if (this.state === 'closed') console.error('WebSocket is already in CLOSING or CLOSED state.');
        const message = JSON.parse(text);
        this.sent.push(message);
        setTimeout(() => {
          if (message.action === 'ping') this.receive({ type: 'pong' });
          else if (message.action === 'watchMe') this.receive({ type: 'listening' });
          else if (message.action === 'unwatch') return;
          else if (server.socketFault) this.receive({ type: 'error', problem: { code: server.socketFault } });
          else this.receive({ type: 'game', game: server.game(message.since) });
        }, 1);
      }

      receive(message) {
        if (this.state !== 'open') return;
        this.dispatchEvent(Object.assign(new Event('message'), { data: JSON.stringify(message) }));
      }

      close() {
        this.state = 'closed';
        this.dispatchEvent(new Event('close'));
      }
    },
  };
  return server;
}
