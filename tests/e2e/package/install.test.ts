// The package as its users get it, which needs the npm registry.
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startServer } from '../../support/server.ts';
import { madeOnce, scratch } from '../scratch.ts';
import { playAgainstABot, repository, tarball } from './projects.ts';

jest.setTimeout(600_000);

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

it('passes publint', async () => {
  expect(run(scratch, tool('publint'), 'run', await tarball(), '--strict')).toContain('All good');
});

it('has the right types for every export, by @arethetypeswrong/cli', async () => {
  expect(run(scratch, tool('attw'), await tarball())).toContain('No problems found');
});

const SOURCES = {
  'npm pack': tarball,
  'a git URL': async () => `git+${pathToFileURL(await repository())}`,
};

/** A project of ES modules, with a folder of CommonJS in it. */
function installedFrom(name: string) {
  return madeOnce(name, async (project) => {
    mkdirSync(join(project, 'commonjs'));
    writeFileSync(join(project, 'commonjs/package.json'), '{ "private": true }');
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    run(project, 'npm', 'install', await SOURCES[name]());
    // React is an optional peer, so a project that uses the hooks brings its own.
    mkdirSync(join(project, 'node_modules/@types'), { recursive: true });
    for (const peer of ['node_modules/react', 'node_modules/@types/react'])
      symlinkSync(resolve(peer), join(project, peer), 'junction');
  });
}

describe.each(Object.keys(SOURCES))('installed from %s', (name) => {
  let project, commonJs;

  beforeAll(async () => {
    project = await installedFrom(name);
    commonJs = join(project, 'commonjs');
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

  it.each(modules)('loads %s, and gives require() the same as import', (module) => {
    const script = `import('${module}').then((imported) => {
      assert.deepStrictEqual({ ...require('${module}') }, { ...imported });
      console.log(Object.keys(imported).length);
    })`;

    expect(run(commonJs, 'node', '-e', script)).toMatch(/^[1-9]\d*\n$/);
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
});

describe('the declarations', () => {
  const ts = requireOnce('typescript');
  const checked = new Set();

  /** Gives what `tsc` would print. Each file of a dependency is checked only once, since those take most of the time. */
  function compile(file: string, compilerOptions) {
    const { options, errors } = ts.convertCompilerOptionsFromJson(compilerOptions, dirname(file));
    const host = ts.createCompilerHost(options);
    const program = ts.createProgram([file], options, host);
    const faults = [...errors, ...program.getOptionsDiagnostics(), ...program.getGlobalDiagnostics()];
    for (const source of program.getSourceFiles()) {
      if (program.isSourceFileDefaultLibrary(source) || checked.has(source.fileName)) continue;
      if (/node_modules\/(?!parlour\/)/.test(source.fileName)) checked.add(source.fileName);
      faults.push(...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source));
    }
    return ts.formatDiagnostics(faults, host);
  }

  it('are the same from either source, and so is the manifest that leads to them', async () => {
    const declarationsFrom = async (name) => {
      const folder = join(await installedFrom(name), 'node_modules/parlour');
      const files = readdirSync(folder, { recursive: true }).filter((file) => /(\.d\.c?ts|package\.json)$/.test(file));
      return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), 'utf8')]));
    };

    expect(await declarationsFrom('a git URL')).toEqual(await declarationsFrom('npm pack'));
  });

  it.each([
    ['nodenext', 'an ES module', 'nodenext', '.'],
    ['node16', 'an ES module', 'node16', '.'],
    ['node16', 'CommonJS', 'node16', 'commonjs'],
    ['node10', 'CommonJS', 'commonjs', 'commonjs'],
    ['bundler', 'an ES module', 'esnext', '.'],
  ])('compile under strict with %s resolution, from %s', async (moduleResolution, _, module, within) => {
    const folder = join(await installedFrom('npm pack'), within);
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

    expect(compile(join(folder, 'use.ts'), compilerOptions)).toBe('');
  });
});
