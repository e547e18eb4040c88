import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { games } from '../../lib/rules/games.ts';
import { compileForBrowser, tsc, useProjectFolder } from './compile.ts';

describe('the bundle', () => {
  const { outputFiles, metafile } = buildSync({
    entryPoints: ['lib/client/index.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs);

  it('is at most 6 KB gzipped, even before it is minified', () => {
    expect(gzipSync(Buffer.from(outputFiles[0].text)).length).toBeLessThanOrEqual(6000);
  });

  it('holds no code from outside the client', () => {
    expect(inputs.filter((file) => !file.startsWith('lib/client/'))).toEqual([]);
  });

  it('names no game', () => {
    const source = [...inputs, 'lib/client/types.ts'].map((file) => readFileSync(file, 'utf8')).join('');
    for (const { contract } of games) expect(source).not.toMatch(new RegExp(`\\b${contract.id}\\b`, 'i'));
  });
});

describe('the declarations', () => {
  const folder = useProjectFolder();
  let compiled;

  beforeAll(() => {
    expect(tsc('.', '-p', resolve('tsconfig.types.json'), '--outDir', join(folder, 'types')).lines).toEqual([]);
    const exports = { './client': './types/client/index.d.ts' };
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'parlour', type: 'module', exports }));
    copyFileSync(join(__dirname, 'fixtures/usage.ts'), join(folder, 'usage.ts'));
    compiled = compileForBrowser(folder, 'usage.ts');
  });

  it('narrow by rules, and reject wrong moves, arguments and options', () => {
    expect(compiled).toMatchObject({ status: 0, errors: [] });
  });

  it('need no package but valibot', () => {
    const packages = compiled.read.flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
    expect(new Set(packages)).toEqual(new Set(['typescript', 'valibot']));
  });
});
