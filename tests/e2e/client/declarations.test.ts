import { cpSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compileForBrowser, tsc, useProjectFolder } from '../../support/compile.ts';

describe('the declarations', () => {
  const folder = useProjectFolder();
  let compiled;

  beforeAll(() => {
    expect(tsc('.', '-p', resolve('tsconfig.types.json'), '--outDir', join(folder, 'types')).lines).toEqual([]);
    const exports = {
      '.': './types/index.d.ts',
      './client': './types/client/index.d.ts',
      './engine': './types/engine/index.d.ts',
    };
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'parlour', type: 'module', exports }));
    cpSync(join(__dirname, 'fixtures'), folder, { recursive: true });
    compiled = compileForBrowser(folder, 'usage.ts', 'projectUsage.ts', 'routesUsage.ts', 'engineUsage.ts');
  });

  it('narrow by rules, in a project too, and reject wrong moves, arguments and options', () => {
    expect(compiled).toMatchObject({ status: 0, errors: [] });
  });

  it('need no package but valibot', () => {
    const packages = compiled.read.flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
    expect(new Set(packages)).toEqual(new Set(['typescript', 'valibot']));
  });
});
