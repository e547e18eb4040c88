import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { createClient } from 'parlour/client';
import { compileForBrowser } from '../../support/compile.ts';
import { docBlocks } from '../../support/docBlocks.ts';
import { CLI, startServer } from '../../support/server.ts';

const PAGES = ['frontends', 'client', 'api', 'live', 'quick-match', 'players', 'chat'];
const blocks = (server?) => PAGES.flatMap((page) => docBlocks(`docs/${page}.md`, server));
const folder = mkdtempSync(join(tmpdir(), 'parlour-docs-'));
const { paths } = JSON.parse(readFileSync('tsconfig.json', 'utf8')).compilerOptions;
const children = [];
let server;

beforeAll(async () => {
  server = await startServer();
  mkdirSync(join(folder, 'node_modules/@types'), { recursive: true });
  execFileSync(process.execPath, [CLI, 'client', '--out', join(folder, 'node_modules/parlour-client')]);
  symlinkSync(resolve('.'), join(folder, 'node_modules/parlour'), 'junction');
  for (const each of ['node_modules/ws', 'node_modules/valibot', 'node_modules/react', 'node_modules/@types/react'])
    symlinkSync(resolve(each), join(folder, each), 'junction');
  for (const { name, code } of blocks(server)) if (name) writeFileSync(join(folder, name), code);
  for (const name of ['play.mjs', 'plain.mjs']) {
    const code = readFileSync(join('docs/examples/terminal', name), 'utf8');
    writeFileSync(join(folder, name), code.replaceAll('http://localhost:3000', server.url));
  }
});

afterAll(async () => {
  for (const child of children) child.kill();
  await server.stop();
  rmSync(folder, { recursive: true });
});

/** Runs a script as a reader would, who mistypes once and then rolls twice and holds, over and over. */
function terminal(...words) {
  const child = spawn(process.execPath, words, { cwd: folder, stdio: ['pipe', 'pipe', 'inherit'] });
  children.push(child);
  const lines = [];
  let prompts = 0;
  const invitation = new Promise((invited) =>
    createInterface({ input: child.stdout }).on('line', (line) => {
      lines.push(line);
      if (line.startsWith('Invitation: ')) invited(line.split(' ')[1]);
      if (line === 'roll or hold?' && prompts++ === 0) child.stdin.write('rol\n');
      else if (/^roll or hold|no such move/.test(line)) child.stdin.write(prompts % 3 === 0 ? 'hold\n' : 'roll\n');
    }),
  );
  return { lines, invitation, ended: once(child, 'close') };
}

async function evaluate(script) {
  const storage = `const kept = new Map();
    globalThis.localStorage = { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) };`;
  const flags = ['--input-type=module', '--eval', storage + script];
  return JSON.parse((await promisify(execFile)(process.execPath, flags, { cwd: folder })).stdout);
}

it.each([
  ['play.mjs', 'play.mjs'],
  ['plain.mjs', 'play.mjs'],
  ['plain.mjs', 'plain.mjs'],
])('plays a live game between %s and %s, and both then exit', async (hostScript, guestScript) => {
  const host = terminal(hostScript, 'Ada');
  const guest = terminal(guestScript, 'Bo', await host.invitation);
  for (const { ended } of [host, guest]) expect(await ended).toEqual([0, null]);
  expect(host.lines.at(-1)).toMatch(/^(Ada|Bo) wins\.$/);
  expect(guest.lines.at(-1)).toBe(host.lines.at(-1));
  expect(host.lines).toContainEqual(expect.stringContaining('There is no such move.'));
});

it('keeps one player across two loads of a page', async () => {
  const [first, second] = await evaluate(`
    const load = async (visit) => (await import('./session.mjs?' + visit)).parlour.me();
    console.log(JSON.stringify([await load(1), await load(2)]));`);
  expect(second).toEqual(first);
  expect(first.player.name).toMatch(/^Guest/);
});

it('makes a new guest if the stored token is refused', async () => {
  const [{ player }, isStored] = await evaluate(`
    localStorage.setItem('token', 'corrupt');
    const { parlour } = await import('./session.mjs');
    console.log(JSON.stringify([await parlour.me(), localStorage.getItem('token') === parlour.token]));`);
  expect([player.name, isStored]).toEqual([expect.stringMatching(/^Guest/), true]);
});

it('follows a game in a store, and exits once that is stopped', async () => {
  const scores = await evaluate(`
    const { log } = console;
    const shown = new Promise((resolve) => (console.log = (scores) => scores && resolve(scores)));
    const { stop } = await import('./scores.mjs');
    log(JSON.stringify(await shown));
    stop();`);
  expect(scores).toEqual([0, 0]);
});

it('rolls with curl', async () => {
  const { stdout } = await promisify(execFile)('bash', ['play.sh'], { cwd: folder });
  expect(JSON.parse(stdout).events[0]).toMatchObject({ type: 'roll', seat: 0 });
});

it('watches a game on a bare socket', async () => {
  const ada = createClient({ url: server.url });
  const { token } = await ada.signUp();
  const { id } = await ada.startGame({ rules: 'pig', bots: ['easy'] });
  const child = spawn(process.execPath, ['live.mjs', id, token], { cwd: folder });
  children.push(child);
  expect(String(await once(child.stdout, 'data'))).toMatch(/^active/);
  // The push can be printed before the resignation is answered.
  const [printed] = await Promise.all([once(child.stdout, 'data'), ada.resign(id)]);
  expect(String(printed)).toMatch(/^finished[^]*resign/);
});

it('pairs two players who ask for a quick match', async () => {
  const ask = () =>
    evaluate(`const { log } = console;
    console.log = (id) => log(JSON.stringify(id));
    await import('./match.mjs');`);
  const [first, second] = await Promise.all([ask(), ask()]);
  expect(first).toMatch(/^\w{12}$/);
  expect(second).toBe(first);
});

it('takes a guest to a second device', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['devices.mjs'], { cwd: folder });
  expect(stdout).toBe('Ada\n');
});

it('shows TypeScript that compiles', () => {
  // Against the sources, because only packing builds the declarations.
  const ofSources = (file) =>
    readFileSync(file, 'utf8').replace(/'(parlour(\/\w+)?)'/g, (_, name) => JSON.stringify(resolve(paths[name][0])));
  const files = ['page.tsx', 'chat.tsx', 'rummy.mts', 'ferry.mts'];
  for (const file of files) writeFileSync(join(folder, file), ofSources(join(folder, file)));
  writeFileSync(join(folder, 'parlour.config.ts'), ofSources('tests/e2e/client/fixtures/project.ts'));
  const flags = '--allowImportingTsExtensions --allowJs --jsx react-jsx --lib es2023,dom --skipLibCheck'.split(' ');
  expect(compileForBrowser(folder, ...flags, ...files)).toMatchObject({ status: 0, errors: [] });
});

it('shows no script that is not tried', () => {
  const scripts = blocks().filter(({ language }) => language !== 'sh');
  expect(scripts.map(({ name }) => name)).toEqual([
    ...['session.mjs', 'page.tsx', 'rummy.mts', 'scores.mjs', 'ferry.mts', 'live.mjs', 'match.mjs'],
    'parlour.config.ts', // In backend.test.ts.
    ...['devices.mjs', 'chat.tsx'],
  ]);
});
