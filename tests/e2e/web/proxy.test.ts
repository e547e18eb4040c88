import { createServer, request } from 'node:http';
import { pipeline } from 'node:stream';
import { describeInBrowser } from '../../support/browser.ts';
import { listen } from '../../support/loopback.ts';
import { button, choose, gameIdOf, move } from './pages.ts';

/** Serves the stage at /games/ and nothing anywhere else. It tells the stage of that only in the headers it is given. */
async function startProxy(stageUrl, added = {}) {
  const strays = [];
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith('/games/')) {
      strays.push(url);
      return response.writeHead(404).end();
    }
    const forwarded = request(
      stageUrl + url.slice('/games'.length),
      { method, headers: { ...headers, ...added } },
      (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => response.destroy()));
  });
  server.on('upgrade', ({ url, headers }, player) => {
    if (!url.startsWith('/games/')) return player.destroy(void strays.push(url));
    const forwarded = request(stageUrl + url.slice('/games'.length), { headers: { ...headers, ...added } });
    forwarded.end().on('upgrade', (answer, stage) => {
      const lines = Object.entries(answer.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      player.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
      pipeline(player, stage, player, () => {});
    });
  });
  return { ...(await listen(server)), strays };
}

describeInBrowser('a stage behind a proxy at /games/', (venue) => {
  let proxy;
  beforeAll(async () => (proxy = await startProxy(venue.server.url)));
  afterAll(() => proxy.close());

  test('is played in the web app', async () => {
    const ada = await venue.visit({ at: `${proxy.url}/games/?from=home` });
    await choose(ada, 'Pig', 'Ada');
    await button(ada, /^Play a bot/).click();
    await move(ada, () => button(ada, /^Roll/).click());

    expect(ada.url()).toContain('/games/?from=home#/game/');
    expect(proxy.strays).toEqual([]);
  });

  test('gives live updates through the same rule, if the proxy says where it is', async () => {
    const telling = await startProxy(venue.server.url, { 'x-forwarded-proto': 'http', 'x-forwarded-prefix': '/games' });
    const ada = await venue.visit({ at: `${telling.url}/games/` });
    const heard = new Promise((resolve) =>
      ada.on('websocket', (socket) =>
        socket.on('framereceived', ({ payload }) => payload.includes('"type":"game"') && resolve(socket.url())),
      ),
    );

    await button(ada, 'Invite a friend').click();

    expect(await heard).toBe(`${telling.url.replace('http', 'ws')}/games/`);
    expect(telling.strays).toEqual([]);
    await ada.close();
    await telling.close();
  });

  test('invites a friend by a link that goes through the proxy', async () => {
    const ada = await venue.visit({ at: `${proxy.url}/games/?from=home` });
    await button(ada, 'Invite a friend').click();
    const link = await ada.getByLabel('Invitation link').inputValue();
    expect(link).toBe(`${proxy.url}/games/#/game/${gameIdOf(ada)}`);

    await button(await venue.visit({ at: link }), 'Take a seat').click();
    await button(ada, /^Roll/).waitFor();
    expect(proxy.strays).toEqual([]);
  });

  test("is reached through its OpenAPI document's server, as it is with no proxy", async () => {
    for (const root of [`${proxy.url}/games/`, `${venue.server.url}/`]) {
      const response = await fetch(`${root}v1/openapi.json`);
      expect(response.headers.get('content-encoding')).toBe('gzip');
      expect(new URL((await response.json()).servers[0].url, response.url).href).toBe(root);
    }
  });

  test("answers a monitor's HEAD", async () => {
    for (const path of ['', 'v1/health', 'v1/rules', 'v1/games', 'v1/openapi.json'])
      expect([path, (await fetch(`${proxy.url}/games/${path}`, { method: 'HEAD' })).status]).toEqual([path, 200]);
  });
});
