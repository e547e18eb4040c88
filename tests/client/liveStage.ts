import { createClient } from 'parlour/client';
import { useStage } from '../support/stage.ts';

/** The real handlers behind a `fetch` and a `WebSocket` that a test can hold up, cut and count. */
export function useLiveStage() {
  const stage = useStage();
  const network = { stops: [], answers: [], sockets: [], requests: [], hold: null };
  beforeEach(() => {
    stage.configure({ SOCKET_URL: 'ws://stage.test' });
    Object.assign(network, { sockets: [], requests: [], hold: null });
  });

  class Socket extends EventTarget {
    far = stage.openSocket();
    isOpen = true;
    /** Its messages are handled in order, as a local gateway does. */
    handled = Promise.resolve();

    constructor() {
      super();
      network.sockets.push(this);
      this.far.messages.push = (message) =>
        this.dispatchEvent(Object.assign(new Event('message'), { data: JSON.stringify(message) }));
      setTimeout(() => this.dispatchEvent(new Event('open')));
    }

    send(text) {
      this.handled = this.handled.then(() => this.far.send(text));
    }

    close() {
      if (!this.isOpen) return;
      this.isOpen = false;
      this.handled = this.handled.then(() => this.far.close());
      this.dispatchEvent(new Event('close'));
    }
  }
  // What is still on its way when a test ends must not run into the next.
  afterEach(async () => {
    for (const stop of network.stops.splice(0)) stop();
    await Promise.allSettled(network.answers.splice(0));
    await Promise.all(network.sockets.map((socket) => (socket.close(), socket.handled)));
  });

  async function fetch(url, init) {
    network.requests.push(new URL(url).pathname);
    await network.hold?.(url);
    network.answers.push(stage.fetch(url, { ...init, signal: undefined }));
    return network.answers.at(-1);
  }

  const client = (settings = {}) =>
    createClient({ url: 'http://stage.test', fetch, WebSocket: Socket, backoffMs: 1, ...settings });

  /** A game of Pig, in which it is the first one's turn. */
  async function pair(settings = {}) {
    const [ada, bob] = [client(), client()];
    const ids = [(await ada.signUp({ name: 'Ada' })).player.id, (await bob.signUp({ name: 'Bob' })).player.id];
    const { id } = await ada.startGame({ rules: 'pig', ...settings });
    await bob.joinGame(id);
    return { ada, bob, id, ids };
  }

  /** Holds back each move until the function that it gives is called. */
  function holdMoves() {
    let release;
    const released = new Promise((done) => (release = done));
    network.hold = (url) => url.includes('/moves/') && released;
    return release;
  }

  return { stage, network, client, pair, holdMoves, open: () => network.sockets.filter(({ isOpen }) => isOpen) };
}
