import { randomBytes } from 'node:crypto';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { loadProject } from '../../lib/build/project.ts';
import { bundleWebApp } from '../../lib/build/web.ts';
import { docBlocks } from '../support/docBlocks.ts';
import { ensureBuilt } from '../support/server.ts';
import { firstLoad, gzippedBytes, MAX_FIRST_LOAD_BYTES } from '../support/sizes.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'parlour web ')));
const write = (file, text) => writeFileSync(join(folder, file), text);
const bundle = async (options?, config = 'parlour.config.ts') =>
  bundleWebApp(await loadProject(join(folder, config)), options);
const everything = ({ files }) => Object.values(files).join();

function withBoard(board) {
  write(
    'other.config.ts',
    "import { defineConfig } from 'parlour'; export default defineConfig({ games: [{ rules: 'pig', board: './other.tsx' }] });",
  );
  write('other.tsx', board);
  return bundle({}, 'other.config.ts');
}

let built, dev;
beforeAll(async () => {
  cpSync('tests/web/studio', folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules/preact'), { recursive: true });
  write('node_modules/preact/hooks.js', "export const useState = () => 'A second preact';");
  symlinkSync(resolve('node_modules/valibot'), join(folder, 'node_modules/valibot'), 'junction');
  [built, dev] = await Promise.all([bundle(), bundle({ dev: true })]);
});
afterAll(() => rmSync(folder, { recursive: true }));

test("a project's first load has its board, is small, and leaves its rules for the end of a game", () => {
  const scripts = firstLoad(built.app);
  expect(gzippedBytes(scripts)).toBeLessThan(MAX_FIRST_LOAD_BYTES);
  expect(scripts.join()).toContain('Nothing has been led');
  expect(scripts.join()).not.toContain('You cannot play the');
  expect(everything(built.app)).toContain('You cannot play the');
});

test.each([
  'Another game',
  'Download the Record',
  'chance-chart',
  'Stop looking',
  'Send report',
  'new message',
  'Play on another device',
  'Your sign-in has run out',
  'code_challenge',
])('the part that says "%s" is left out of the first load', (words) => {
  expect(firstLoad(built.app).join()).not.toContain(words);
  expect(everything(built.app)).toContain(words);
});

test("a board's styles come after the app's, and it is watched with them", () => {
  expect(built.app.files[built.app.style]).toMatch(/\.trick\{--card: ?3\.75rem}\s*$/);
  expect(built.inputs).toEqual(expect.arrayContaining([join(folder, 'board.tsx'), join(folder, 'board.css')]));
});

test('an app has the boards of its own games alone', () => {
  expect(everything(built.app)).toContain('Score sheet');
  expect(everything(built.app)).not.toContain('Take the upcard');
  expect(everything(built.app)).not.toContain('holdem-table');
});

test("Hold'em's board and its styles are in files of their own, which both of its games share", async () => {
  const games = "[{ rules: 'holdem' }, { rules: 'holdem-tournament' }]";
  write('poker.config.ts', `import { defineConfig } from 'parlour'; export default defineConfig({ games: ${games} });`);
  const { app } = await bundle({}, 'poker.config.ts');
  const own = Object.keys(app.files).filter((name) => app.files[name].includes('holdem-table'));
  expect(own.map((name) => extname(name)).sort()).toEqual(['.css', '.js']);
  expect([...firstLoad(app), app.files[app.style]].join()).not.toContain('holdem-table');
});

test('only a dev build has the bots', () => {
  expect(dev.inputs).toContain(resolve('lib/rules/pig/bots.ts'));
  expect(built.inputs.filter((file) => /bots\.ts$/.test(file) && !file.includes('engine'))).toEqual([]);
});

test('only a dev build has the sandbox or listens for rebuilds', () => {
  ensureBuilt();
  const deployed = readFileSync('dist/functions/system/web.mjs', 'utf8');
  for (const trace of [/sandbox/i, /dev\/events/, /EventSource/]) {
    expect([dev.app, built.app].map((app) => trace.test(everything(app)))).toEqual([true, false]);
    expect(trace.test(deployed)).toBe(false);
  }
  expect(built.inputs.filter((file) => file.startsWith(resolve('lib/web/dev')))).toEqual([]);
});

test("a board gets the app's preact, not the project's, and its pictures are bundled", async () => {
  write('pig.svg', '<svg id="snout"/>');
  const { app } = await withBoard(`import { useState } from 'preact/hooks';
    import picture from './pig.svg';
    export default { Surface: () => <img src={picture} alt={useState('')[0]} /> };`);
  expect(everything(app)).not.toContain('A second preact');
  expect(everything(app)).toMatch(/data:image\/svg\+xml,.*snout/);
});

test('a picture that would take a file past what Lambda can answer is refused by name', async () => {
  const board = "import picture from './felt.png'; export default { Surface: () => <img src={picture} /> };";
  write('felt.png', randomBytes(5_000_000));
  await expect(withBoard(board)).rejects.toThrow(/felt\.png takes 6\.4 MB .* 6 MB at most/);
  // Unminified code is larger, and a local server has no such limit.
  await expect(bundle({ dev: true }, 'other.config.ts')).resolves.toHaveProperty('app');
  write('felt.png', randomBytes(4_000_000));
  await expect(withBoard(board)).resolves.toHaveProperty('app');
});

test.each([
  ['export default { Surface: () => <p> };', /other\.tsx:1:\d+: /],
  ['export const board = {};', /No matching export in ".*other\.tsx" for import "default"/],
])('the board %s is refused in words that name its file', async (board, message) => {
  await expect(withBoard(board)).rejects.toThrow(message);
});

test('the guide shows the board that is tested', () => {
  const { code } = docBlocks('docs/boards.md').find(({ name }) => name === 'board.tsx');
  expect(code).toBe(readFileSync('tests/web/studio/board.tsx', 'utf8'));
});
