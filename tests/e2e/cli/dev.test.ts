import { once } from 'node:events';
import { cpSync, readFileSync, renameSync } from 'node:fs';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeInBrowser } from '../../support/browser.ts';
import { openSocket, signUp } from '../../support/players.ts';
import { BOTS, CONFIG, ENDLESS, RULES, useProject } from './project.ts';

const project = useProject();

/** A server under --dev, and its events. */
async function develop() {
  const server = await project.serve('--dev');
  const { body, headers } = await fetch(`${server.url}/dev/events`);
  expect(headers.get('content-type')).toBe('text/event-stream');
  // The stream breaks off when the server stops.
  const lines = createInterface(Readable.fromWeb(body)).on('error', () => {});
  const unread = lines[Symbol.asyncIterator]();
  const dev = {
    ...server,
    state: undefined,
    async until(wanted) {
      do {
        const { value } = await unread.next();
        if (value) dev.state = JSON.parse(value.replace(/^data: /, ''));
      } while (!dev.state || !wanted(dev.state));
      return dev.state;
    },
    /** Waits for the good build that follows a change. */
    after(change) {
      const before = dev.state.build;
      change();
      return dev.until(({ build }) => build !== before);
    },
    offered: async () => (await (await fetch(`${server.url}/v1/rules`)).json()).rules.map(({ name }) => name),
  };
  await dev.until(() => true);
  return dev;
}

function saveByRename(file, text) {
  project.write(`${file}~`, text);
  renameSync(project.path(`${file}~`), project.path(file));
}

it("prints the sandbox's address, and starts its events with the current state", async () => {
  const dev = await develop();

  expect(dev.output()).toContain(`${dev.url}/#/sandbox`);
  expect(dev.state).toEqual({ build: expect.any(String), error: null, notice: null });
});

it("runs a hook and a route once they are saved, with serverless.yml's variables", async () => {
  project.write('serverless.yml', 'custom: { parlour: { environment: { TITLE: Dame } } }');
  const dev = await develop();
  const code =
    "hooks: { beforeName: ({ name }) => `${process.env.TITLE} ${name}` }, routes: { 'GET /me': ({ player }) => player.name },";

  await dev.after(() => project.edit(CONFIG, 'defineConfig({', `defineConfig({ ${code}`));
  const ada = await signUp(dev.url);
  expect(await ada.get('/app/me')).toBe('Dame Ada');

  await dev.after(() => project.edit(CONFIG, 'player.name', 'player.name.length'));
  expect(await ada.get('/app/me')).toBe(8);
});

it("sends the sandbox's rules to the developer's own browser alone", async () => {
  const { url } = await project.serve('--dev', '--host', '0.0.0.0');
  const get = async (file, headers) =>
    readText((await once(request(`${url}/${file}`, { headers }).end(), 'response'))[0]);
  const known = new Set(['']);
  /** Asks for the files that it is told of, and for those that the developer was sent. */
  async function getsRules(headers) {
    let sent = '';
    for (const file of known) {
      const text = await get(file, headers);
      for (const [name] of text.matchAll(/(main|chunk)-\w+\.js(\.map)?/g)) known.add(`assets/${name}`);
      sent += text;
    }
    expect(sent).toContain('dev/events');
    return sent.includes('You have spent your');
  }

  expect(await getsRules({ origin: url })).toBe(true);
  for (const headers of [
    { 'x-forwarded-for': '203.0.113.7' },
    { 'x-forwarded-proto': 'https' },
    { host: 'tunnel.example' },
    { origin: 'https://other.example' },
  ]) {
    expect([headers, await getsRules(headers)]).toEqual([headers, false]);
  }
});

it('routes a new move name, and keeps the stored game and its socket', async () => {
  const dev = await develop();
  const ada = await signUp(dev.url);
  const game = await ada.post('/games', { rules: 'auction', bots: ['easy'] });
  const socket = await openSocket(dev.socketUrl);
  await socket.ask(JSON.stringify({ action: 'watch', gameId: game.id, token: ada.token }));

  await dev.after(() => {
    project.write(RULES, project.read(RULES).replace('    bid: {', '    offer: {').replace("'bid'", "'offer'"));
  });
  const played = await ada.move(game, { move: 'offer', card: 3 });

  expect((await socket.next()).game.version).toBe(played.version);
  await expect(ada.move(played, { move: 'bid', card: 4 })).rejects.toThrow('404');
  socket.close();
});

it('routes a move name that only an earlier version has', async () => {
  const dev = await develop();
  const ada = await signUp(dev.url);
  const game = await ada.post('/games', { rules: 'auction', bots: ['easy'] });
  const second = project
    .read(RULES)
    .replace('  start: ', '  version: 2, start: ')
    .replace('    bid: {', '    offer: {');
  project.write('games/auction/second.ts', second);

  await dev.after(() => {
    const listed = project.read(CONFIG).replace('rules: auction', 'rules: second, earlier: [auction]');
    project.write(CONFIG, `import { auction as second } from './games/auction/second.ts';\n${listed}`);
  });

  expect((await ada.move(game, { move: 'bid', card: 3 })).view.yourCards).not.toContain(3);
});

it('follows the config', async () => {
  const dev = await develop();

  await dev.after(() => project.edit(CONFIG, 'games: [', "games: ['pig', "));

  expect(await dev.offered()).toEqual(['Pig', 'Auction']);
});

it.each([
  ['in a new folder', 'words/new/name.ts'],
  ['in a hidden folder', '.words/name.ts'],
  ['outside the project', '../neighbour/name.ts'],
])('follows a newly imported file %s, through several saves by rename', async (_, file) => {
  const dev = await develop();
  project.write(file, "export default 'First';");
  await dev.after(() => {
    project.write(
      RULES,
      `import name from '../../${file}';\n${project.read(RULES).replace("name: 'Auction'", 'name')}`,
    );
  });

  for (const name of ['Second', 'Third']) {
    await dev.after(() => saveByRename(file, `export default '${name}';`));
    expect(await dev.offered()).toEqual([name]);
  }
});

it.each([
  ['a compile error', RULES, 'riding: 0,', 'riding: ,', /^games\/auction\/rules\.ts:\d+:\d+: Unexpected/],
  ['rules that throw as they load', RULES, 'VALUES.length', 'VALUES.none.length', /rules\.ts:\d+.*Cannot read/],
  ['a bad config', CONFIG, 'games: [', "games: ['pug', ", /pug/],
])('shows %s, serves the last good build meanwhile, and recovers', async (_, file, good, bad, message) => {
  const dev = await develop();
  const { build } = dev.state;

  project.edit(file, good, bad);
  const failed = await dev.until(({ error }) => error);

  expect(failed).toMatchObject({ build, error: expect.stringMatching(message) });
  expect(await dev.offered()).toEqual(['Auction']);
  expect(await dev.after(() => project.edit(file, bad, good))).toMatchObject({ error: null });
  expect(dev.output()).toContain(`parlour: ${failed.error}\n`);
});

it('follows a folder that is put in the place of another', async () => {
  const dev = await develop();
  cpSync(project.path('games'), project.path('.copy'), { recursive: true });

  renameSync(project.path('games'), project.path('.old'));
  await dev.until(({ error }) => error);
  await dev.after(() => renameSync(project.path('.copy'), project.path('games')));
  await dev.after(() => project.edit(RULES, "'Auction'", "'Sale'"));

  expect(await dev.offered()).toEqual(['Sale']);
});

it('starts with an import that is missing, and recovers when the file appears', async () => {
  project.write(RULES, `import './later/file.ts';\n${project.read(RULES)}`);
  const dev = await develop();

  expect(dev.state.error).toContain('./later/file.ts');
  expect((await fetch(`${dev.url}/v1/rules`)).status).toBe(503);

  await dev.after(() => project.write('games/auction/later/file.ts', ''));

  expect(await dev.offered()).toEqual(['Auction']);
});

it('names the stored games that a change breaks or alters, once, and has them back when it is undone', async () => {
  const dev = await develop();
  const ada = await signUp(dev.url);
  const afterBid = async (card) =>
    ada.move(await ada.post('/games', { rules: 'auction', bots: ['medium'] }), { move: 'bid', card });
  const [broken, altered] = [await afterBid(1), await afterBid(2)];
  const original = project.read(RULES);

  project.write(RULES, original.replace('hands: [VALUES, VALUES]', 'hands: [VALUES.slice(1), VALUES]'));
  const { notice } = await dev.until((state) => state.notice);

  expect(notice).toContain(`no longer open: ${broken.id} (You have spent your 1).`);
  expect(notice).toContain(`replay to another position: ${altered.id}.`);
  await expect(ada.get(`/games/${broken.id}`)).rejects.toThrow('500');
  expect(dev.output()).toContain(notice);

  await dev.after(() => project.edit(RULES, "'Auction'", "'Sale'"));
  await dev.after(() => project.write(RULES, original));
  expect((await ada.get(`/games/${broken.id}`)).view).toEqual(broken.view);
  expect(dev.output().match(/no longer open/g)).toHaveLength(1);
});

it('keeps an open table over a save, and names it once its rules refuse somebody who sat there', async () => {
  const source = readFileSync('tests/support/stakes.ts', 'utf8');
  project.write('stakes.ts', source.replace('../../lib/engine/index.ts', 'parlour/engine'));
  project.edit(CONFIG, 'export default defineConfig({', "import { stakes } from './stakes.ts'; $&");
  project.edit(CONFIG, 'games: [', '$&stakes, ');
  const dev = await develop();
  const [ada, bo] = [await signUp(dev.url), await signUp(dev.url)];
  const { id } = await ada.post('/games', { rules: 'stakes', options: { seconds: 9000 } });
  await bo.post(`/games/${id}/join`, { seat: 2, seatOptions: { coins: 60 } });
  await bo.post(`/games/${id}/leave`);

  await dev.after(() => project.edit('stakes.ts', "'Stakes'", "'Wagers'"));
  expect(await bo.post(`/games/${id}/join`, { seat: 3 })).toMatchObject({ you: 3, scores: [10, 0, 60, 10] });

  project.edit('stakes.ts', 'coins > state.most', 'coins > 50');
  expect((await dev.until((state) => state.notice)).notice).toContain(`no longer open: ${id} (Bring at most`);
});

const says = async (dev, text) => {
  for (let tries = 100; tries > 0 && !dev.output().includes(text); tries--) await sleep(50);
  expect(dev.output()).toContain(text);
};

it('stops an endless loop wherever it is, names it, and recovers at the next save', async () => {
  const dev = await develop();
  const ada = await signUp(dev.url);
  const bid = async () =>
    ada.move(await ada.post('/games', { rules: 'auction', bots: ['easy'] }), { move: 'bid', card: 3 });
  const stopped = (file) => `${project.placeOf(file, ENDLESS)}: This loop ran for 10 seconds and did not end`;

  for (const [file, line] of [
    [CONFIG, 'export default'],
    [RULES, 'const card ='],
  ]) {
    project.edit(file, line, `${ENDLESS} ${line}`);
    expect((await dev.until(({ error }) => error)).error).toContain(stopped(file));
    await dev.after(() => project.edit(file, ENDLESS, ''));
  }
  for (const [file, good, bad] of [
    [RULES, 'const taker =', `${ENDLESS} const taker =`],
    [BOTS, 'pick(legalMoves, random)', ENDLESS],
  ]) {
    await dev.after(() => project.edit(file, good, bad));
    await expect(bid()).rejects.toThrow('500');
    await says(dev, stopped(file));
    await dev.after(() => project.edit(file, bad, good));
  }
  expect((await bid()).view.yourCards).not.toContain(3);
});

it('stops a loop that fills a list before it uses up the memory', async () => {
  project.edit(RULES, 'const card =', 'for (const all = []; ; ) all.push(all.length); const card =');
  const dev = await develop();

  expect(dev.state.error).toContain(`${project.placeOf(RULES, 'all.push')}: This loop took 512 MB`);
});

it('ends at once on Ctrl-C, whatever the code is stuck in', async () => {
  const dev = await develop();
  const stuck = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20_000);';
  project.edit(CONFIG, 'export default', `console.log('Stuck'); ${stuck} console.log('Free'); export default`);
  await says(dev, 'Stuck');

  await dev.signal('SIGINT');

  expect(dev.output()).not.toContain('Free');
});

it('names the file and the line of a mistake in the terminal', async () => {
  const dev = await develop();
  const ada = await signUp(dev.url);
  const bid = async () =>
    ada.move(await ada.post('/games', { rules: 'auction', bots: ['easy'] }), { move: 'bid', card: 3 });

  for (const [file, good, bad, at, words, plays] of [
    [RULES, 'higher(bids);', 'bids.none.length;', 'bids.none', 'by seat 1 threw TypeError: Cannot read'],
    [RULES, 'return accept({ state: settle', 'return ({ state: settle', 'play(state', 'It should return accept('],
    [RULES, '=> state.bids.length', '=> state.bids.length * 7', 'turn: (', 'names something that is not one of 2'],
    [BOTS, 'pick(legalMoves, random)', "({ move: 'bid', card: 9 })", 'easy:', 'chose an illegal move'],
    [RULES, 'prize: prizeOf', 'prize: -prizeOf', 'view: (state', 'breaks the contract: view.prize is -', true],
  ]) {
    await dev.after(() => project.edit(file, good, bad));
    const before = dev.output().length;
    await (plays ? bid() : expect(bid()).rejects.toThrow('500'));
    const place = `${project.placeOf(file, at)}: `;
    await says(
      {
        output: () =>
          dev
            .output()
            .slice(before)
            .split('\n')
            .filter((line) => line.includes(place))
            .join(),
      },
      words,
    );
    await dev.after(() => project.edit(file, bad, good));
  }
});

it('tells pages where a mistake breaks a stored game, and only the terminal what the rules gave', async () => {
  const dev = await develop();
  const ada = await signUp(dev.url);
  const game = await ada.move(await ada.post('/games', { rules: 'auction', bots: ['easy'] }), { move: 'bid', card: 3 });

  project.edit(RULES, 'const taker =', 'throw new Error(`The prizes are ${state.prizes}`); const taker =');
  const { notice } = await dev.until((state) => state.notice);

  expect(notice).toContain(`${game.id} (a mistake at ${project.placeOf(RULES, 'The prizes are')}).`);
  await says(dev, 'threw Error: The prizes are');
});

describeInBrowser('a page under --dev', (venue) => {
  it('shows an error from the start, then the game, then a later error, and then the mended game', async () => {
    project.edit(RULES, 'riding: 0,', 'riding: <b>,');
    const dev = await develop();
    const page = await venue.visit({ at: dev.url });
    await page.getByText(dev.state.error).waitFor();

    project.edit(RULES, 'riding: <b>,', 'riding: 0,');
    await page.getByText('Auction').first().waitFor();

    project.edit(RULES, "name: 'Auction'", "name: 'Going twice");
    await page.getByText('Unterminated string').waitFor();

    project.edit(RULES, 'Going twice', "Going twice'");
    await page.getByText('Unterminated string').waitFor({ state: 'detached' });
    await page.getByText('Going twice').first().waitFor();
    await page.close();
  });
});
