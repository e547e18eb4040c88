// The files of the package that `parlour client` writes.
import { join } from 'node:path';
import parlour from '../../../package.json' with { type: 'json' };
import { compile } from '../compile.ts';
import { PACKAGE_FOLDER } from '../places.ts';
import type { Project } from '../project.ts';
import { declareClient } from './program.ts';

/** Each file has it near its top, which is how the next run knows what it may replace. */
export const BANNER = 'Written by `parlour client`, which replaces this file.';

const ENTRY_POINTS = [
  { path: '.', name: 'index', source: join(PACKAGE_FOLDER, 'lib/client/index.ts') },
  { path: './react', name: 'react', source: join(PACKAGE_FOLDER, 'lib/react/index.ts') },
  { path: './cards', name: 'cards', source: join(PACKAGE_FOLDER, 'lib/rules/deck.ts') },
];

const MANIFEST = {
  name: 'parlour-client',
  description: BANNER,
  version: parlour.version,
  private: true,
  type: 'module',
  sideEffects: false,
  main: './index.cjs',
  types: './index.d.ts',
  exports: Object.fromEntries(
    ENTRY_POINTS.map(({ path, name }) => [path, { require: `./${name}.cjs`, default: `./${name}.js` }]),
  ),
  peerDependencies: { react: parlour.peerDependencies.react },
  peerDependenciesMeta: { react: { optional: true } },
};

export async function clientPackage(project: Project): Promise<{ files: Map<string, string>; untyped: string[] }> {
  const sources = ENTRY_POINTS.map(({ source }) => source);
  const { text, exports, untyped } = declareClient(project, sources);
  const files = new Map([['package.json', `${JSON.stringify(MANIFEST, null, 2)}\n`]]);
  const add = (file: string, code = ''): unknown => files.set(file, `// ${BANNER}\n${code.trim()}\n`);

  // Both kinds of module can import one of CommonJS.
  add('types.d.cts', text);
  for (const [index, { name, source }] of ENTRY_POINTS.entries()) {
    const { values = [], types = [] } = exports[index] ?? {};
    const list = [...values, ...types.map((type) => `type ${type}`)].join(',\n  ');
    for (const ending of ['d.ts', 'd.cts']) add(`${name}.${ending}`, `export {\n  ${list},\n} from './types.cjs';`);
    add(`${name}.js`, await bundle(source, 'esm'));
    add(`${name}.cjs`, await bundle(source, 'cjs'));
  }
  return { files, untyped };
}

async function bundle(source: string, format: 'esm' | 'cjs'): Promise<string | undefined> {
  const { outputFiles } = await compile({ entryPoints: [source], format, target: 'es2022', external: ['react'] });
  // These comments name each source by its path from the current folder, which differs between machines.
  return outputFiles[0]?.text.replace(/^\/\/ .*\.ts\n/gm, '');
}
