import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { CLI, ensureBuilt } from '../../support/server.ts';

let folder;
beforeAll(ensureBuilt);
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'parlour init '))));
afterEach(() => rmSync(folder, { recursive: true }));

function init(files = {}) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  return spawnSync(process.execPath, [CLI, 'init'], { cwd: folder, encoding: 'utf8', env: process.env });
}

const read = (file) => readFileSync(join(folder, file), 'utf8');
const contents = () =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((file) => statSync(join(folder, file)).isFile())
      .map((file) => [file, read(file)]),
  );
const listed = (verb, stdout) => [...stdout.matchAll(new RegExp(`^${verb} +(.+)`, 'gm'))].map(([, file]) => file);

it('writes a project into an empty folder, and names each file', () => {
  const { status, stdout } = init();

  expect(status).toBe(0);
  expect([...listed('Wrote', stdout), 'package.json'].sort()).toEqual(Object.keys(contents()).sort());
  expect(read('.gitignore')).toContain('.parlour/');
  expect(JSON.parse(read('package.json'))).toMatchObject({
    scripts: { start: 'parlour serve --dev', test: 'jest' },
    devDependencies: { serverless: expect.stringMatching(/^npm:osls@\^4/) },
  });
});

it("names the Yarn setting to change under Plug'n'Play, and only there", () => {
  const asYarnDoes = ['--import', 'data:text/javascript,process.versions.pnp="3"'];
  const { stderr } = spawnSync(process.execPath, [...asYarnDoes, CLI, 'init'], { cwd: folder, encoding: 'utf8' });

  expect(stderr).toContain('Set `nodeLinker: node-modules` in .yarnrc.yml');
  expect(init().stderr).not.toContain('Yarn');
});

it('writes the lock of its game, which `parlour lock` holds the game to until it is told to forget it', () => {
  init();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const lock = (...flags) => spawnSync(process.execPath, [CLI, 'lock', ...flags], { cwd: folder, encoding: 'utf8' });
  expect(lock()).toMatchObject({ status: 0, stdout: 'The locked games replay as before.\n' });

  writeFileSync(
    join(folder, 'games/auction/rules.ts'),
    read('games/auction/rules.ts').replace('riding: 0', 'riding: 1'),
  );

  const advice = /^parlour: auction@1 has changed: .* npx parlour lock --forget auction@1\n$/;
  expect(lock()).toMatchObject({ status: 1, stderr: expect.stringMatching(advice) });
  expect(lock('--forget', 'auction@1')).toMatchObject({
    status: 0,
    stdout: 'Locked auction@1.\nCommit parlour.lock.\n',
  });
});

it('changes nothing when it is run again', () => {
  init();
  const first = contents();

  const { status, stdout } = init();

  expect(status).toBe(0);
  expect(contents()).toEqual(first);
  expect(listed('Kept', stdout).sort()).toEqual(Object.keys(first).sort());
});

it('keeps the files that are there, and says what its own .gitignore would have held', () => {
  const own = { '.gitignore': 'mine\n', 'games/auction/rules.ts': '', 'tsconfig.json': '{}' };

  const { stdout } = init(own);

  expect(contents()).toMatchObject(own);
  expect(listed('Kept', stdout).sort()).toEqual(Object.keys(own));
  expect(stdout).toContain('Add .parlour/ to .gitignore');
});

it.each([
  ['parlour.config.mjs', '', 'parlour.config.ts'],
  ['parlour.config.ts', '', 'games/auction/rules.ts'],
  ['parlour.config.ts', '', 'parlour.lock'],
  ['serverless.yaml', '', 'serverless.yml'],
  ['jest.config.js', '', 'jest.config.json'],
  ['package.json', '{ "jest": {} }', 'jest.config.json'],
])('beside %s %s writes no %s', (file, text, unwanted) => {
  expect(init({ [file]: text }).status).toBe(0);
  expect(Object.keys(contents())).not.toContain(unwanted);
});

it('adds to package.json only what is missing', () => {
  const before = { name: 'a $& b', scripts: { test: 'vitest' }, dependencies: { valibot: '1.7.0' }, type: 'module' };

  const { stdout } = init({ 'package.json': JSON.stringify(before, null, 2) });

  const after = JSON.parse(read('package.json'));
  expect(after).toMatchObject({ ...before, scripts: { test: 'vitest', start: 'parlour serve --dev' } });
  expect(Object.keys(after)).toEqual([...Object.keys(before), 'devDependencies']);
  expect(after.devDependencies).not.toHaveProperty('valibot');
  expect(stdout).toContain(`Kept   your "test" script. For Parlour's, set it to "jest".`);
});

it('takes the place of the test script that npm init writes', () => {
  init({ 'package.json': JSON.stringify({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) });

  expect(JSON.parse(read('package.json')).scripts.test).toBe('jest');
});

it.each([
  ['tabs', (data) => `${JSON.stringify(data, null, '\t')}\n`],
  ['four spaces and no last line end', (data) => JSON.stringify(data, null, 4)],
  ['CRLF and a byte-order mark', (data) => `\ufeff${JSON.stringify(data, null, 2)}\n`.replaceAll('\n', '\r\n')],
])('keeps a package.json with %s that way', (_, format) => {
  init({ 'package.json': format({ name: 'mine' }) });

  const after = JSON.parse(read('package.json').trim());
  expect(after).toHaveProperty('scripts');
  expect(read('package.json')).toBe(format(after));
});

it.each([
  [{ 'package.json': '{\n  "name": mine\n}' }, 'package.json is not valid JSON'],
  [{ 'package.json': '[]' }, 'package.json must hold an object'],
  [{ 'package.json': '{ "scripts": "jest" }' }, '"scripts" in package.json must be an object'],
  [{ games: 'a file' }, 'cannot use games'],
])('refuses %j in one line, and writes nothing', (files, reason) => {
  const { status, stderr } = init(files);

  expect(stderr.split('\n')).toEqual([expect.stringContaining(`parlour: ${reason}`), '']);
  expect(status).toBe(1);
  expect(contents()).toEqual(files);
});
