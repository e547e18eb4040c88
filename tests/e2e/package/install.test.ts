// These need the npm registry and take minutes. They try what is committed.
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startServer } from '../../support/server.ts';
import { playToTheEnd, signUp } from '../../support/players.ts';

jest.setTimeout(600_000);

const scratch = mkdtempSync(join(tmpdir(), 'parlour-package-'));
const clone = join(scratch, 'a clone');
const { exports, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const modules = Object.keys(exports)
  .filter((path) => !['./package.json', './plugin'].includes(path))
  .map((path) => path.replace('.', 'parlour'));

function run(cwd: string, command: string, ...args: string[]) {
  try {
    return execFileSync(command, args, { cwd, env: process.env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

const tool = (name: string) => resolve('node_modules/.bin', name);

let packed;
const tarball = () => (packed ??= join(clone, run(clone, 'npm', 'pack', '--silent').trim().split('\n').at(-1)!));

async function playAgainstABot(url: string) {
  const ada = await signUp(url);
  const { id } = await ada.post('/games', { rules: 'pig', bots: ['hard'] });
  await playToTheEnd(id, [ada]);
  return ada.get(`/games/${id}/record`);
}

beforeAll(() => run('.', 'git', 'clone', '--quiet', '.', clone));
afterAll(() => rmSync(scratch, { recursive: true }));

it('installs, builds and serves on a fresh clone, and changes no tracked file', async () => {
  const server = await startServer({ command: ['npm', 'start', '--'], cwd: clone });

  const record = await playAgainstABot(server.url).finally(server.stop);

  expect(record.result.reason).toBe('won');
  expect(run(clone, 'git', 'status', '--porcelain')).toBe('');
});

it('builds again only when a source has changed, and finds a new function by itself', () => {
  const builtAt = () => {
    run(clone, 'npm', 'run', 'build');
    return statSync(join(clone, 'dist/cli/main.js')).mtimeMs;
  };
  const first = builtAt();
  expect(builtAt()).toBe(first);

  writeFileSync(join(clone, 'functions/moves/shuffle.ts'), 'export const handler = () => null;');

  expect(builtAt()).toBeGreaterThan(first);
  expect(existsSync(join(clone, 'dist/functions/moves/shuffle.mjs'))).toBe(true);
  rmSync(join(clone, 'functions/moves/shuffle.ts'));
});

it('passes publint', () => {
  expect(run(scratch, tool('publint'), 'run', tarball(), '--strict')).toContain('All good');
});

it('has the right types for every export, by @arethetypeswrong/cli', () => {
  expect(run(scratch, tool('attw'), tarball())).toContain('No problems found');
});

describe.each([
  ['npm pack', tarball],
  ['a git URL', () => `git+${pathToFileURL(resolve('.'))}`],
])('installed from %s', (name, source) => {
  const project = join(scratch, name);
  const commonJs = join(project, 'commonjs');

  beforeAll(() => {
    mkdirSync(commonJs, { recursive: true });
    writeFileSync(join(commonJs, 'package.json'), '{ "private": true }');
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    run(project, 'npm', 'install', '--no-audit', '--no-fund', source());
  });

  it('takes at most 60 MB', () => {
    expect(parseInt(run(project, 'du', '-sk', 'node_modules')) * 1024).toBeLessThanOrEqual(60_000_000);
  });

  it('says its version and its commands', () => {
    expect(run(project, 'npx', 'parlour', '--version')).toBe(`${version}\n`);
    expect(run(project, 'npx', 'parlour', '--help')).toContain('verify');
  });

  it('plays and verifies a game, with its data in the current folder and node_modules untouched', async () => {
    const installed = () =>
      readdirSync(join(project, 'node_modules'), { recursive: true }).map(
        (file) => `${file} ${statSync(join(project, 'node_modules', file)).mtimeMs}`,
      );
    const before = installed();
    const server = await startServer({ command: ['npx', 'parlour', 'serve'], cwd: project });

    try {
      writeFileSync(join(project, 'record.json'), JSON.stringify(await playAgainstABot(server.url)));
      expect(await (await fetch(server.url)).text()).toContain('<script');
      expect(existsSync(join(project, '.parlour'))).toBe(true);
    } finally {
      await server.stop();
    }

    run(project, 'npx', 'parlour', 'verify', 'record.json');
    expect(installed()).toEqual(before);
  });

  it.each(modules)('loads %s', (module) => {
    const script = `console.log(Object.keys(await import('${module}')).length)`;

    expect(parseInt(run(project, 'node', '--input-type=module', '-e', script))).toBeGreaterThan(0);
  });

  it.each(modules)('gives require() the same %s as import', (module) => {
    const script = `import('${module}').then((imported) => assert.deepStrictEqual({ ...require('${module}') }, { ...imported }))`;

    expect(run(commonJs, 'node', '-e', script)).toBe('');
  });

  it('works under Jest with no configuration', () => {
    const script = `const names = {};
      for (const module of ${JSON.stringify(modules)}) names[module] = Object.keys(await import(module));
      console.log(JSON.stringify(names));`;
    writeFileSync(join(commonJs, 'names.json'), run(project, 'node', '--input-type=module', '-e', script));
    copyFileSync(join(__dirname, 'underJest.cjs'), join(commonJs, 'parlour.test.js'));

    const results = JSON.parse(run(commonJs, tool('jest'), '--json'));

    expect(results.success).toBe(true);
    expect(results.numPassedTests).toBeGreaterThan(modules.length);
  });

  it.each([
    ['nodenext', 'an ES module', 'nodenext', project],
    ['node16', 'an ES module', 'node16', project],
    ['node16', 'CommonJS', 'node16', commonJs],
    ['node10', 'CommonJS', 'commonjs', commonJs],
    ['bundler', 'an ES module', 'esnext', project],
  ])(
    'has declarations that compile under strict with %s resolution, from %s',
    (moduleResolution, _, module, folder) => {
      const compilerOptions = { strict: true, noEmit: true, target: 'es2022', types: [], module, moduleResolution };
      // TypeScript 6 asks this of any project that still uses node10.
      if (moduleResolution === 'node10') compilerOptions.ignoreDeprecations = '6.0';
      const source = [
        ...modules.map((name, index) => `export * as m${index} from '${name}';`),
        "export type Plugin = typeof import('parlour/plugin');",
        "import { diceRoll } from 'parlour/pig';",
        '// @ts-expect-error: this compiles only if the declarations were lost.',
        'export const die: string = diceRoll();',
      ];
      writeFileSync(join(folder, 'use.ts'), source.join('\n'));
      writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['use.ts'] }));

      expect(run(folder, tool('tsc'))).toBe('');
    },
  );
});
