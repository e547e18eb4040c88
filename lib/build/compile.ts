// How a project's own code is compiled, whether for this process, for Lambda or for browsers.
import { relative, resolve } from 'node:path';
import { build, type BuildFailure, type BuildOptions, type Message, type Metafile } from 'esbuild';
import type { OutputFile, Plugin } from 'esbuild';
import tsconfig from '../../tsconfig.json' with { type: 'json' };
import { StartFailure } from '../local/startup.ts';
import { PACKAGE_FOLDER } from './places.ts';

/** A fault in a project, shown without a stack. Saving one of `inputs` may mend it. */
export class ProjectError extends StartFailure {
  readonly inputs: readonly string[];

  constructor(message: string, inputs: readonly string[]) {
    super(message);
    this.inputs = inputs;
  }
}

export interface Compiled {
  readonly outputFiles: OutputFile[];
  /** Each file that went in, by its absolute path, a file's own imports first. */
  readonly inputs: Map<string, Metafile['inputs'][string]>;
  /** What each file that came out is made of. Its paths are from the current folder. */
  readonly outputs: Metafile['outputs'];
}

export const FOR_NODE = {
  platform: 'node',
  target: 'node20',
  // The SDK's ES modules shake down to two thirds of its CommonJS.
  mainFields: ['module', 'main'],
} satisfies BuildOptions;

export const NODE_MODULE: BuildOptions = {
  ...FOR_NODE,
  // Some dependencies call require(), which an ES module does not have.
  banner: { js: "import{createRequire as _require}from'node:module';const require=_require(import.meta.url);" },
};

const GENERATED = 'generated';

export const SERVER_BUNDLE = './dist/server/index.cjs';

/** The source of each of the package's exports, such as `parlour/pig`. */
export const EXPORT_SOURCES: Record<string, string> = {
  ...Object.fromEntries(Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => [name, source])),
  // Its sources import the SDK, which is not installed with the package.
  'parlour/server': SERVER_BUNDLE,
};

/** Takes `parlour` and its exports from this package's sources, so that a bundle has one copy of each, and no more of it than it uses. */
const ownSources: Plugin = {
  name: 'parlour',
  setup(bundler) {
    bundler.onResolve({ filter: /^parlour(\/|$)/ }, ({ path, kind }) => {
      const source = EXPORT_SOURCES[path];
      return source ? bundler.resolve(source, { kind, resolveDir: PACKAGE_FOLDER }) : null;
    });
  },
};

/** Bundles in memory. Throws a `ProjectError` that gives the place of the first fault. */
export async function compile(options: BuildOptions): Promise<Compiled> {
  const folder = process.cwd();
  try {
    const { outputFiles, metafile } = await build({
      bundle: true,
      logLevel: 'silent',
      ...options,
      absWorkingDir: folder,
      plugins: [...(options.plugins ?? []), ownSources],
      metafile: true,
      write: false,
    });
    const files = Object.entries(metafile.inputs).filter(([name]) => !/^(<|\(disabled\)|[\w-]{2,}:)/.test(name));
    const inputs = new Map(files.map(([name, input]) => [resolve(folder, name), input]));
    return { outputFiles, inputs, outputs: metafile.outputs };
  } catch (error) {
    const { errors = [] } = error as Partial<BuildFailure>;
    if (!errors[0]) throw error;
    const faulty = errors.flatMap(({ location }) => (location ? resolve(folder, location.file) : []));
    throw new ProjectError(describe(errors[0]), faulty);
  }
}

function describe({ location, text }: Message): string {
  // A place in a generated module is nowhere that the author could look.
  if (!location || location.file.startsWith(`${GENERATED}:`)) return text;
  return `${location.file}:${location.line}:${location.column + 1}: ${text}`;
}

/** Gives a bundle modules that are no files, by their names. Their imports start from the package's folder. */
export function generated(sources: Readonly<Record<string, string>>): Plugin {
  return {
    name: 'generated',
    setup(bundler) {
      bundler.onResolve({ filter: /^parlour:/ }, ({ path }) =>
        path in sources ? { path, namespace: GENERATED } : null,
      );
      bundler.onLoad({ filter: /^/, namespace: GENERATED }, ({ path }) =>
        path in sources ? { contents: sources[path], resolveDir: PACKAGE_FOLDER } : null,
      );
    },
  };
}

/** Each file that imports lead to from `roots`, nearest first, with the file that imports it. A root has none. */
export function importersFrom(
  roots: readonly string[],
  graph: Compiled['inputs'],
  { dynamic = true } = {},
): Map<string, string | null> {
  const importers = new Map<string, string | null>(roots.map((file) => [file, null]));
  for (const file of importers.keys()) {
    for (const { path, kind, external } of graph.get(file)?.imports ?? []) {
      // An import of types alone is marked as external.
      const isFollowed = !external && (dynamic || kind !== 'dynamic-import');
      if (isFollowed && !importers.has(resolve(path))) importers.set(resolve(path), file);
    }
  }
  return importers;
}

/** A path as a message gives it. */
export function shown(path: string): string {
  return relative('.', path);
}
