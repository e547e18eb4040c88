import { createClient } from 'parlour/client';
import { ParlourProvider, useChat, useCountdown, useGame, useMyGames, useTimeLeft } from 'parlour/react';
import { act, createElement, StrictMode } from 'react';
import { renderToString } from 'react-dom/server';
import { ID, scriptedServer } from './scriptedServer.ts';

const window = new (requireOnce('happy-dom').Window)();
Object.assign(globalThis, {
  window,
  document: window.document,
  navigator: window.navigator,
  IS_REACT_ACT_ENVIRONMENT: true,
});
const { createRoot, hydrateRoot } = jest.requireActual('react-dom/client');
const pass = (ms) => act(() => jest.advanceTimersByTimeAsync(ms));

let server, client, page, complaints, lists;
beforeEach(() => {
  jest.useFakeTimers({ now: Date.UTC(2026, 0, 1), doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
  complaints = jest.spyOn(console, 'error');
  [server, lists] = [scriptedServer(), 0];
  const fetch = async (url, init) => {
    if (url.includes('/me/games')) return (lists++, Response.json({ games: [], cursor: null }));
    return url.includes('/chat') ? Response.json({ messages: [{ id: 1, text: 'Hi' }] }) : server.fetch(url, init);
  };
  client = createClient({ url: 'http://parlour.test', token: 'first', fetch, WebSocket: server.WebSocket });
  page = document.createElement('div');
});
afterEach(() => {
  expect(complaints).not.toHaveBeenCalled();
  jest.restoreAllMocks().useRealTimers();
});
afterAll(() => window.happyDOM.close());

function Table({ id }) {
  const { game, status } = useGame(id, { predict: () => undefined });
  const parts = [
    status,
    game?.version,
    useChat(id).messages[0]?.text,
    useMyGames().games?.length,
    useCountdown(game?.dueAt),
  ];
  return createElement('p', null, parts.map((part) => part ?? '-').join(' '));
}
const app = (id = ID) =>
  createElement(StrictMode, null, createElement(ParlourProvider, { client }, createElement(Table, { id })));

async function mount(element = app()) {
  const root = createRoot(page);
  await act(async () => root.render(element));
  await pass(10);
  return root;
}

test("under strict mode the hooks share one watch and one socket, and count down on the server's clock", async () => {
  server.skew = 3_600_000;
  server.dueAt = server.time(30_000);
  const root = await mount();
  expect(page.textContent).toBe('live 3 Hi 1 30');
  await act(async () => (server.change(), root.render(app())));
  await pass(2000);
  expect(page.textContent).toBe('live 4 Hi 1 28');
  expect([server.gets.length, server.sockets.map(({ sent }) => sent.map(({ action }) => action).sort())]).toEqual([
    1,
    [['watch', 'watchMe']],
  ]);
  await act(async () => root.unmount());
});

test("the turn's own time runs out before the bank begins", async () => {
  const game = { deadline: server.time(79_500), turn: 1, banks: [5, 59.5] };
  const Clock = ({ game }) => JSON.stringify(useTimeLeft(game));
  const clocks = [game, { ...game, banks: null }, { ...game, deadline: null }, undefined];
  const shown = clocks.map((game, key) => createElement(Clock, { game, key }));
  const root = await mount(createElement(ParlourProvider, { client }, shown));
  expect(page.textContent).toBe('{"turn":20,"bank":60}{"turn":80,"bank":0}nullnull');
  await pass(25_000);
  expect(page.textContent).toBe('{"turn":0,"bank":55}{"turn":55,"bank":0}nullnull');
  await act(async () => root.unmount());
});

test.each([
  ['live', {}, 1],
  ['polling', { socketFault: 'unreachable' }, 40],
  ['offline', { fault: 'down' }, 40],
])('unmounting while %s leaves no socket or timer', async (status, faults, leastLists) => {
  Object.assign(server, { dueAt: server.time(3_600_000) }, faults);
  const root = await mount();
  await pass(600_000);
  expect(page.textContent).toMatch(status);
  // The player's games are polled only where there is no socket.
  expect([lists >= leastLists, lists > 2]).toEqual([true, status !== 'live']);
  await act(async () => root.unmount());
  await pass(1);
  expect([jest.getTimerCount(), server.sockets.filter(({ state }) => state !== 'closed')]).toEqual([0, []]);
});

test('a shared socket that drops is sent nothing more, and both hooks come back on one', async () => {
  // The game is then the first to hear of the drop.
  const stop = client.chatStore(ID).subscribe(() => {});
  await pass(10);
  const root = await mount();
  stop();
  act(() => server.sockets.at(-1).close());
  await pass(1000);
  expect([page.textContent, server.sockets.filter(({ state }) => state === 'open').length]).toEqual([
    'live 3 Hi 0 -',
    1,
  ]);
  await act(async () => root.unmount());
});

test("the player's games follow a provider's new token, since the server falls silent when the old one expires", async () => {
  let [token, made] = ['first', 0];
  client.token = () => token;
  const root = await mount(app(null));
  const tokens = () => server.sockets.flatMap(({ sent }) => sent.flatMap(({ token }) => token ?? []));
  token = 'second';
  await pass(15_010);
  expect(tokens().at(-1)).toBe('second');
  // A new one at each asking must not make it connect without pause.
  client.token = () => String(made++);
  await pass(1000);
  expect(made).toBeLessThan(5);
  await act(async () => root.unmount());
});

test('with no id the hooks wait, and another id shows nothing of the last game', async () => {
  const root = await mount(app(null));
  expect([page.textContent, server.gets]).toEqual(['connecting - - 0 -', []]);
  await act(async () => root.render(app()));
  await pass(10);
  expect(page.textContent).toBe('live 3 Hi 1 -');
  act(() => root.render(app('0'.repeat(12))));
  expect(page.textContent).toBe('connecting - - 1 -');
  await act(async () => root.unmount());
});

test('a server renders the page with no request, and the browser takes it over', async () => {
  page.innerHTML = renderToString(app());
  await pass(10);
  expect([page.textContent, server.gets, lists]).toEqual(['connecting - - - -', [], 0]);
  let root;
  await act(async () => (root = hydrateRoot(page, app())));
  await pass(10);
  expect(page.textContent).toBe('live 3 Hi 1 -');
  await act(async () => root.unmount());
});

test('a hook with no provider says what is missing', () => {
  expect(() => renderToString(createElement(Table, { id: ID }))).toThrow(/<ParlourProvider/);
});
