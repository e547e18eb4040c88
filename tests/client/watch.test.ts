import { createClient } from 'parlour/client';
import { ID, scriptedServer } from './scriptedServer.ts';

const MINUTE = 60_000;
const pass = (ms) => jest.advanceTimersByTimeAsync(ms);

let server;

beforeEach(() => {
  jest.useFakeTimers({ now: Date.UTC(2026, 0, 1), doNotFake: ['nextTick', 'queueMicrotask'] });
  server = scriptedServer();
});
afterEach(() => jest.restoreAllMocks().useRealTimers());

async function watching({ id = ID, settings = {}, ...options } = {}) {
  const { fetch, WebSocket } = server;
  const parlour = createClient({ url: 'http://parlour.test', token: 'first', fetch, WebSocket, ...settings });
  const seen = { events: [], statuses: [], errors: [] };
  const watch = parlour.watch(id, {
    onGame: ({ events }) => seen.events.push(...events.map(({ version }) => version)),
    onStatus: (status) => seen.statuses.push(status),
    onError: ({ code }) => seen.errors.push(code),
    ...options,
  });
  await pass(10);
  return Object.assign(seen, { parlour, watch });
}

const polling = (options = {}) => watching({ settings: { WebSocket: null }, ...options });

describe('with a socket', () => {
  it('gives the game at once, then each change with no further request', async () => {
    const { events, statuses } = await watching({ since: 1 });
    server.change();
    expect([events, statuses]).toEqual([
      [2, 3, 4],
      ['connecting', 'live'],
    ]);
    expect(server.sockets[0].sent).toEqual([{ action: 'watch', gameId: ID, token: 'first', since: 3 }]);
    expect(server.gets).toHaveLength(1);
  });

  it('fetches the events that a message skipped', async () => {
    const { events } = await watching();
    server.change({ pushed: false });
    server.change();
    await pass(1);
    expect(events).toEqual([4, 5]);
  });

  it('fetches a game that is too large for the socket as soon as it is told of a change', async () => {
    const { events, statuses } = await watching();
    server.change({ pushed: false });
    server.sockets[0].receive({ type: 'changed', gameId: ID, version: server.version });
    await pass(1);
    expect([events, statuses.at(-1)]).toEqual([[4], 'live']);
  });

  it('finds a lost push that no other follows', async () => {
    const { events } = await watching();
    server.change({ pushed: false });
    await pass(16_000);
    expect(events).toEqual([4]);
  });

  it('pings every five minutes, and asks less often as the game stays quiet', async () => {
    await watching();
    await pass(61 * MINUTE);
    expect(server.sockets.map(({ sent }) => sent.filter(({ action }) => action === 'ping').length)).toEqual([12]);
    expect(server.gets.length).toBeLessThan(40);
  });

  it('reconnects from where it was', async () => {
    const { events, statuses } = await watching();
    server.sockets[0].close();
    server.change();
    await pass(300);
    server.change();
    expect(events).toEqual([4, 5]);
    expect(statuses).toEqual(['connecting', 'live', 'connecting', 'live']);
  });

  it.each([
    ['its ping goes unanswered', () => pass(5 * MINUTE)],
    ['a change comes another way', () => Promise.resolve(server.change()).then(() => pass(16_000))],
    ['it is told to refresh', (watch) => watch.refresh()],
  ])('replaces a dead connection when %s', async (_, occasion) => {
    const { watch, statuses } = await watching();
    server.sockets[0].state = 'dead';
    await occasion(watch);
    await pass(16_000);
    expect([server.sockets.map(({ state }) => state), statuses.at(-1)]).toEqual([['closed', 'open'], 'live']);
  });

  it('watches as the new player when the token changes', async () => {
    const { parlour } = await watching();
    parlour.token = 'second';
    await pass(10);
    expect(server.sockets.map(({ state, sent }) => [state, sent[0].token])).toEqual([
      ['closed', 'first'],
      ['open', 'second'],
    ]);
  });

  it('takes no more from the socket of the last player, which is told less than the new one', async () => {
    const { parlour, events } = await watching();
    parlour.token = 'second';
    server.change();
    expect(events).toEqual([]);
    await pass(10);
    expect(events).toEqual([4]);
  });

  it("comes back with a provider's next token when one expires", async () => {
    let token = 'first';
    const { errors, statuses } = await watching({ settings: { token: () => token } });
    token = 'second';
    server.sockets[0].receive({ type: 'error', problem: { code: 'unauthenticated' } });
    await pass(300);
    expect([server.sockets[1].sent[0].token, errors, statuses.at(-1)]).toEqual(['second', [], 'live']);
  });

  it('is offline while the server is down, and then catches up', async () => {
    const { events, statuses, errors } = await watching();
    server.fault = 'down';
    server.sockets[0].close();
    server.change();
    await pass(10 * MINUTE);
    expect(statuses.at(-1)).toBe('offline');
    server.fault = null;
    await pass(11_000);
    expect([events, errors, statuses.at(-1)]).toEqual([[4], [], 'live']);
  });
});

describe('with no socket', () => {
  it.each([
    ['the platform has none', {}, { WebSocket: null }],
    ['the server offers none', { socketUrl: null }, {}],
    ['it cannot be reached', { socketFault: 'unreachable' }, {}],
    ['the game has too many watchers', { socketFault: 'too-many-watchers' }, {}],
  ])('polls with the ETag when %s', async (_, conditions, settings) => {
    Object.assign(server, conditions);
    const { events, statuses, errors } = await watching({ settings });
    await pass(5000);
    expect(server.gets.at(-1).status).toBe(304);
    server.change({ pushed: false });
    await pass(1200);
    expect([events, statuses, errors]).toEqual([[4], ['connecting', 'polling'], []]);
  });

  it('tries a full game again only after five minutes', async () => {
    server.socketFault = 'too-many-watchers';
    const { statuses } = await watching();
    server.socketFault = null;
    await pass(4 * MINUTE);
    expect(server.sockets).toHaveLength(1);
    await pass(MINUTE + 10);
    expect(statuses.at(-1)).toBe('live');
  });

  it('stays away for as long as Retry-After says', async () => {
    server.fault = { status: 503, code: 'unavailable', detail: 'Busy.', headers: { 'retry-after': '20' } };
    await polling();
    await pass(21_000);
    expect(server.gets).toHaveLength(2);
  });

  it("takes a move's answer, under an id as it was typed, but not another game", async () => {
    const { watch, events } = await polling({ id: '7g2k-9qxm-4tro' });
    server.change();
    watch.offer({ ...server.game(3), id: 'ANOTHERGAME0' });
    expect(events).toEqual([]);
    watch.offer(server.game(3));
    expect(events).toEqual([4]);
  });
});

describe('a game that is due', () => {
  const DAY = 1440 * MINUTE;
  /** When each request after the first `count` came, to a tenth of a second. */
  const askedAt = (count = 1) => server.gets.slice(count).map(({ at }) => Math.floor(at / 100) / 10);

  /** Moves the device's clock, and not the server's. */
  function moveClock(ms) {
    jest.setSystemTime(Date.now() + ms);
    server.skew -= ms;
  }

  it('is not asked for later because of empty seats', async () => {
    Object.assign(server, { seats: [null, null, {}], you: 2, dueAt: server.time(3000) });
    await watching();
    await pass(10_000);
    expect(askedAt()).toEqual([3.1]);
  });

  describe.each([
    ['with a socket', watching],
    ['with no socket', () => polling({ pollMs: MINUTE })],
  ])('%s', (_, start) => {
    it.each([-90, 0, 90])("is asked for then, when the server's clock is %i minutes ahead", async (ahead) => {
      server.skew = ahead * MINUTE;
      server.dueAt = server.time(3000);
      const { events } = await start();
      await pass(10_000);
      expect([askedAt(), events]).toEqual([[3.1], [4]]);
    });

    it.each([-90, 90])("is asked for then, when the device's clock jumps by %i minutes", async (jump) => {
      server.dueAt = server.time(3000);
      await start();
      moveClock(jump * MINUTE);
      await pass(10_000);
      expect(askedAt()).toEqual([3.1]);
    });

    it('is asked for again when it is put off at the same version', async () => {
      const { whenDue } = server;
      server.dueAt = server.time(1000);
      server.whenDue = () => Object.assign(server, { dueAt: server.time(2000), whenDue });
      const { events } = await start();
      await pass(10_000);
      expect([askedAt(), events]).toEqual([[1.1, 3.2], [4]]);
    });

    it('is asked for less and less often if it stays due', async () => {
      Object.assign(server, { dueAt: server.time(-5000), whenDue() {} });
      await start();
      await pass(14_000);
      expect(askedAt()).toEqual([0.1, 0.3, 0.7, 1.5, 3.1, 6.3, 12.7]);
    });
  });

  it('is asked for at once each time that it moves on and is due again', async () => {
    Object.assign(server, { dueAt: server.time(), whenDue: server.change });
    await watching();
    await pass(550);
    expect(askedAt()).toEqual([0.1, 0.2, 0.3, 0.4, 0.5]);
  });

  it('is not asked for if a push comes first, or while a bot takes its time', async () => {
    server.dueAt = server.time(3000);
    const { watch } = await watching();
    watch.offer({ ...server.game(), awaiting: [0] });
    await pass(3040);
    server.whenDue();
    await pass(10_000);
    expect(askedAt()).toEqual([]);
  });

  it('is not asked for sooner than a failure allows', async () => {
    server.dueAt = server.time(3000);
    const { watch } = await watching();
    server.fault = { status: 503, code: 'unavailable', detail: 'Busy.', headers: { 'retry-after': '20' } };
    watch.refresh();
    await pass(20_000);
    expect(askedAt(2)).toEqual([]);
  });

  it('is asked for about every ten seconds if it fails', async () => {
    server.dueAt = server.time(3000);
    await watching();
    server.fault = { status: 500, code: 'internal', detail: 'The rules threw.' };
    await pass(10 * MINUTE);
    expect(askedAt().length).toBeLessThan(130);
  });

  it('in four weeks is not asked for now, however seldom the watch polls', async () => {
    server.dueAt = server.time(28 * DAY);
    const { events } = await polling({ pollMs: Infinity });
    await pass(1000);
    expect(askedAt()).toEqual([]);
    await pass(28 * DAY);
    expect([askedAt().at(-1), events]).toEqual([(28 * DAY + 100) / 1000, [4]]);
  });

  it('is asked for on time by a device that slept and was told to refresh', async () => {
    server.dueAt = server.time(MINUTE);
    const { watch } = await watching({ since: 3 });
    server.skew += MINUTE - 3000;
    watch.refresh();
    await pass(10_000);
    expect(askedAt(2)).toEqual([3.1]);
  });

  it('is asked for by one of a crowd, whose request gets the others a push', async () => {
    server.dueAt = server.time(3000);
    const { fetch } = server;
    // The request takes a while, so those who ask in the same instant are all counted.
    const slowly = async (...call) => (await new Promise((done) => setTimeout(done, 50)), fetch(...call));
    const crowd = [];
    for (const you of [1, 2, ...Array(20).fill(null)]) {
      const asViewer = (game) => ({ ...game, you });
      const WebSocket = class extends server.WebSocket {
        receive = (message) => super.receive({ ...message, game: message.game && asViewer(message.game) });
      };
      crowd.push(await watching({ settings: { fetch: slowly, WebSocket } }));
    }
    await pass(10_000);
    expect(askedAt(22)).toHaveLength(1);
    expect(crowd.map(({ events }) => events)).toEqual(Array(22).fill([4]));
  });

  it.each([
    [watching, 0, 3.3],
    [watching, 0.99, 4.2],
    [() => polling({ pollMs: MINUTE }), 0.99, 3.2],
  ])('is asked for by a lone spectator, a little later (%#)', async (start, chance, seconds) => {
    jest.spyOn(Math, 'random').mockReturnValue(chance);
    Object.assign(server, { dueAt: server.time(3000), you: null });
    await start();
    await pass(10_000);
    expect(askedAt()).toEqual([seconds]);
  });

  it("polls no faster after the device's clock is put back", async () => {
    await polling();
    moveClock(-90 * MINUTE);
    await pass(3500);
    expect(askedAt()).toEqual([1, 2, 3]);
  });
});

it("reports a listener's own error as uncaught, and goes on", async () => {
  const onGame = jest.fn();
  await watching({ onGame });
  onGame.mockImplementationOnce(() => JSON.parse('{'));
  server.change();
  expect(() => jest.advanceTimersByTime(1)).toThrow(SyntaxError);
  server.change();
  expect(onGame).toHaveBeenCalledTimes(3);
});

describe('the end', () => {
  const refuse = () => {
    server.fault = { status: 403, code: 'not-a-player', detail: 'Private.' };
    server.sockets[0].receive({ type: 'error', problem: server.fault });
  };

  it.each([
    ['stop', (watch) => watch.stop(), []],
    ['an abort', (_, controller) => controller.abort(), []],
    ['a final refusal', refuse, ['not-a-player']],
  ])('by %s leaves no socket, timer or delivery', async (_, end, codes) => {
    const controller = new AbortController();
    server.dueAt = server.time(MINUTE);
    const { watch, events, errors } = await watching({ signal: controller.signal });
    end(watch, controller);
    await pass(300);
    server.change();
    watch.offer(server.game(3));
    expect([events, errors, server.sockets.map(({ state }) => state)]).toEqual([[], codes, ['closed']]);
    expect(jest.getTimerCount()).toBe(0);
  });

  it('can come before the start', async () => {
    const { statuses } = await watching({ signal: AbortSignal.abort() });
    expect([statuses, server.gets, server.sockets]).toEqual([[], [], []]);
  });
});
