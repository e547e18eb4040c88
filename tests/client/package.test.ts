import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { games } from '../../lib/rules/games.ts';

describe('the bundle', () => {
  const { outputFiles, metafile } = buildSync({
    entryPoints: ['lib/client/index.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs);

  it('is at most 10 KB, minified and gzipped', () => {
    expect(gzipSync(Buffer.from(outputFiles[0].text)).length).toBeLessThanOrEqual(10_000);
  });

  it('holds no code from outside the client', () => {
    expect(inputs.filter((file) => !file.startsWith('lib/client/'))).toEqual([]);
  });

  it('names no game', () => {
    const source = [...inputs, 'lib/client/types.ts'].map((file) => readFileSync(file, 'utf8')).join('');
    for (const { contract } of games) expect(source).not.toMatch(new RegExp(`\\b${contract.id}\\b`, 'i'));
  });
});
