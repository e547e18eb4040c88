// `parlour client` in a checkout. package/react.test.ts runs it where the package is installed.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tsc, useProjectFolder } from '../../support/compile.ts';
import { CLI } from '../../support/server.ts';
import { scratch } from '../scratch.ts';

const project = useProjectFolder();
// It has neither valibot nor Node's types.
const frontend = mkdtempSync(join(scratch, 'a frontend '));
const out = join(frontend, 'node_modules/parlour-client');

const write = (to: string, ...flags: string[]) =>
  spawnSync(process.execPath, [CLI, 'client', '--out', to, ...flags], { cwd: project, encoding: 'utf8' });
const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

function compile(cwd: string, files: string[], compilerOptions: object) {
  const usual = {
    strict: true,
    noEmit: true,
    skipDefaultLibCheck: true,
    target: 'es2022',
    types: [],
    jsx: 'react-jsx',
  };
  writeFileSync(join(cwd, 'check.json'), JSON.stringify({ files, compilerOptions: { ...usual, ...compilerOptions } }));
  return tsc(cwd, '-p', 'check.json');
}

let written;
beforeAll(() => {
  cpSync('docs/examples/table', project, { recursive: true });
  cpSync(join(__dirname, 'fixtures/studio.config.ts'), join(project, 'parlour.config.ts'));
  written = write(out);
  for (const name of ['react', '@types/react']) {
    mkdirSync(join(frontend, 'node_modules', name, '..'), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(frontend, 'node_modules', name), 'junction');
  }
});

it('names the games, and the one whose type the config has lost', () => {
  expect(written).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('for pig, hearts, liars-dice, eavesdrop, crazy-eights, guts.'),
    stderr: expect.stringMatching(/^parlour: guts takes any move[^\n]*\n$/),
  });
});

it.each([
  ['bundler', 'esnext'],
  ['node16', 'node16'],
])('rejects wrong moves, options, views and bodies, with %s resolution', (moduleResolution, module) => {
  const files = ['module', 'commonjs'].map((type) => {
    cpSync(join(__dirname, 'fixtures/writtenUsage.tsx'), join(frontend, type, 'usage.tsx'));
    writeFileSync(join(frontend, type, 'package.json'), JSON.stringify({ type }));
    return `${type}/usage.tsx`;
  });
  expect(compile(frontend, files, { module, moduleResolution })).toEqual({ status: 0, lines: [] });
});

it('has the types that `typeof config` gives', () => {
  const names = ['Game', 'Summary', 'GameRecord', 'GameEvent', 'Move', 'View', 'Hint', 'SeatOptions', 'NewGame'];
  const pairs = ['pig', 'hearts', 'liars-dice', 'eavesdrop', 'crazy-eights'].flatMap((id) =>
    names.map((name) => [`written.${name}<'${id}'>`, `own.${name}<'${id}', Typed>`]),
  );
  const source = `import type * as written from ${JSON.stringify(join(out, 'index.js'))};
    import type * as own from 'parlour/client';
    import type config from './typed.config.ts';
    type Typed = typeof config;
    ${pairs.map(([a, b]) => `(a: ${a}, b: ${b}): [${b}, ${a}] => [a, b];`).join('\n')}`;
  writeFileSync(join(project, 'same.ts'), source);
  const config = readFileSync(join(project, 'parlour.config.ts'), 'utf8');
  writeFileSync(join(project, 'typed.config.ts'), config.replace('guts as Rules', 'guts'));
  const ours = Object.entries(JSON.parse(readFileSync('tsconfig.json', 'utf8')).compilerOptions.paths);
  const paths = Object.fromEntries(ours.map(([name, [source]]) => [name, [resolve(source)]]));
  const options = { paths, module: 'preserve', target: 'es2023', allowImportingTsExtensions: true, skipLibCheck: true };
  expect(compile(project, ['same.ts'], options)).toEqual({ status: 0, lines: [] });
});

it('needs nothing but React, and holds no rules and no routes', () => {
  const { 'package.json': manifest, ...files } = filesIn(out);
  const text = Object.values(files).join('\n');
  const imported = [...text.matchAll(/(?:\bfrom |\bimport ?\(?|\brequire\(|<reference \w+=)['"](.+?)['"]/g)];

  expect(new Set(imported.map(([, name]) => name))).toEqual(new Set(['react', './types.cjs']));
  expect(files['types.d.cts']).not.toMatch(/^import /m);
  expect(Object.keys(JSON.parse(manifest)).filter((key) => /dependencies$/i.test(key))).toEqual(['peerDependencies']);
  expect(text).not.toMatch(/The house always wins|Whoever is wrong|Roll as often/);
  expect(files['index.js'] + files['react.js']).not.toMatch(/hearts|liars|\bpig\b/i);
});

it("has the contracts' descriptions as comments, and the functions for cards", () => {
  const folder = join(frontend, 'built-in/node_modules/parlour-client');
  write(folder, '--config', resolve('parlour.config.ts'));
  const types = filesIn(folder)['types.d.cts'];
  expect(types).toMatch(/\/\*\* For each seat: its bet on this street.*\*\/\s+bets: /);
  expect(types).toMatch(/\/\*\* Your own two cards\. \*\/\s+hand\?: /);
  const script = "console.log(require('parlour-client/cards').cardOf(48).join())";
  expect(execFileSync(process.execPath, ['-e', script], { cwd: frontend, encoding: 'utf8' })).toBe('12,3,48\n');
});

it("marks the hooks, and only those, with 'use client', as the package's own build does", () => {
  const isMarked = (file) => /^(\/\/.*\n|"use strict";\n)*"use client";/.test(readFileSync(file, 'utf8'));
  const hooks = [join(out, 'react.js'), join(out, 'react.cjs'), 'dist/library/react.js', 'dist/commonjs/react.js'];

  expect([...hooks, join(out, 'index.js'), join(out, 'index.cjs')].filter(isMarked)).toEqual(hooks);
});

it('exports what the sources do, to import and to require', async () => {
  const script = `for (const name of ['parlour-client', 'parlour-client/react'])
    import(name).then((all) => console.log(JSON.stringify([all, require(name)].map((each) => Object.keys(each).sort()))));`;
  const printed = execFileSync(process.execPath, ['-e', script], { cwd: frontend, encoding: 'utf8' });
  for (const source of [await import('parlour/client'), await import('parlour/react')]) {
    const names = Object.keys(source).sort();
    expect(printed).toContain(JSON.stringify([names, names]));
  }
});

it("replaces what it wrote, with the answers of the club's handlers, and leaves other files", () => {
  const again = join(frontend, 'again');
  cpSync(out, again, { recursive: true });
  writeFileSync(join(again, 'notes.md'), 'Mine');

  expect(write(again, '--config', resolve('docs/examples/club/parlour.config.ts'))).toMatchObject({ stderr: '' });

  const files = filesIn(again);
  expect(files).toEqual({
    ...filesIn(out),
    'notes.md': 'Mine',
    'types.d.cts': expect.not.stringContaining('"hearts"'),
  });
  expect(files['types.d.cts']).toMatch(/"GET \/wallet": \{\s+answer: \{\s+coins: number;/);
});

it.each([
  ['a project', 'package.json', false],
  ['a folder of sources', 'App.tsx', false],
  ['its own package, where a file has been replaced', 'react.js', true],
])('writes nothing in %s', (_, name, isOwn) => {
  const folder = mkdtempSync(join(scratch, 'taken-'));
  if (isOwn) cpSync(join(out, 'package.json'), join(folder, 'package.json'));
  writeFileSync(join(folder, name), '{}');
  const before = filesIn(folder);

  expect(write(folder)).toMatchObject({ status: 1, stderr: expect.stringContaining(`${name} was not written by`) });
  expect(filesIn(folder)).toEqual(before);
});

it('does not write through a link', () => {
  const folder = mkdtempSync(join(scratch, 'linked-'));
  symlinkSync(join(out, 'package.json'), join(folder, 'package.json'));

  expect(write(folder)).toMatchObject({ status: 1, stderr: expect.stringContaining('was not written by') });
});
