// Reads a project: compiles and runs its config, checks it, and learns where each game's parts come from.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Config } from '../engine/catalogue.ts';
import { entryName } from '../engine/config.ts';
import { compile, FOR_NODE, ProjectError, shown, type Compiled } from './compile.ts';
import { faultOfMoveNames } from './moveNames.ts';
import { PACKAGE_FOLDER } from './places.ts';

export const PARTS = ['rules', 'earlier', 'bots'] as const;
export type Part = (typeof PARTS)[number];

export interface Project {
  /** The config's absolute path. */
  readonly file: string;
  readonly config: Config;
  /** In the order of the config. */
  readonly games: readonly ProjectGame[];
  /** The text of a module that exports the config's `onEvent` as its default, if it has one. */
  readonly onEvent?: string;
  /** The absolute paths of the config and of all that it imports. Boards are not imported. */
  readonly inputs: readonly string[];
}

export interface ProjectGame {
  readonly id: string;
  /** Its rules are the very ones that the package exports, so the package's board fits it. */
  readonly isBuiltIn: boolean;
  /** The absolute path of the board that its entry names. */
  readonly board?: string;
  /** For each part, the text of a module that exports it as its default and imports no more than it must. */
  readonly modules: Readonly<Record<Part, string>>;
  /** The parts that no module exports. They are written in the config, and bring all of that along. */
  readonly inConfig: readonly Part[];
}

type Exports = Record<string, unknown>;

interface Evaluated {
  readonly exported: Exports;
  readonly builtIn: readonly unknown[];
  /** A module's own imports come first, so the first that exports a value is the one that made it. */
  readonly modules: readonly [path: string, exports: Exports][];
}

const quote = JSON.stringify;

/** Every call reads the files afresh. Throws a `ProjectError`. */
export async function loadProject(file: string): Promise<Project> {
  const { inputs: graph } = await compile({ ...FOR_NODE, format: 'cjs', entryPoints: [file] });
  const inputs = [...graph.keys()];
  const { exported, builtIn, modules } = await evaluate(file, graph);

  const config = exported.default ?? exported;
  if (!isConfig(config)) {
    throw new ProjectError(`${shown(file)} must end in \`export default defineConfig({ games: [...] })\`.`, inputs);
  }
  const fault = faultOfMoveNames(config);
  if (fault) throw new ProjectError(fault, inputs);

  const fromConfig = (path: string): string => `import config from ${quote(file)}; export default config.${path};`;
  const games = config.games.map((entry, index): ProjectGame => {
    const board = entry.board === undefined ? undefined : resolve(dirname(file), entry.board);
    if (board && !statSync(board, { throwIfNoEntry: false })?.isFile()) {
      const message = `${entryName(index, entry.id)} has the board ${entry.board}, and there is no file at ${board}.`;
      throw new ProjectError(message, [...inputs, board]);
    }
    const sourceOf = (part: Part): string => moduleOf(entry[part], modules) ?? fromConfig(`games[${index}].${part}`);
    return {
      id: entry.id,
      isBuiltIn: builtIn.includes(entry.rules),
      board,
      modules: { rules: sourceOf('rules'), earlier: sourceOf('earlier'), bots: sourceOf('bots') },
      inConfig: PARTS.filter((part) => !moduleOf(entry[part], modules)),
    };
  });
  const onEvent = config.onEvent && fromConfig('onEvent');
  return { file, config, games, onEvent, inputs };
}

async function evaluate(file: string, graph: Compiled['inputs']): Promise<Evaluated> {
  // A dependency in CommonJS may hold files that it requires only on some platforms.
  const isSafeToLoad = (path: string, format?: string): boolean =>
    format === 'esm' || (format === 'cjs' && !path.includes(`${sep}node_modules${sep}`));
  const paths = [...graph].flatMap(([path, { format }]) =>
    path !== file && isSafeToLoad(path, format) ? quote(path) : [],
  );
  const { outputFiles } = await compile({
    ...FOR_NODE,
    format: 'cjs',
    stdin: {
      resolveDir: PACKAGE_FOLDER,
      contents: `module.exports = {
        exported: require(${quote(file)}),
        builtIn: require('parlour/rules').games,
        modules: [${paths.map((path) => `[${path}, require(${path})]`).join()}],
      };`,
    },
    banner: { js: '(function (module, require) {' },
    footer: { js: 'return module.exports; })' },
    outfile: join(dirname(file), 'compiled.js'),
    sourcemap: 'inline',
    sourcesContent: false,
  });

  // Node maps the stacks of evaluated code back to its sources, and unlike a module such code can be collected.
  process.setSourceMapsEnabled(true);
  const script = `${outputFiles[0]?.text}//# sourceURL=${pathToFileURL(file).href}.compiled`;
  try {
    return (0, eval)(script)({}, createRequire(file));
  } catch (error) {
    const inputs = [...graph.keys()];
    throw new ProjectError(describeThrown(error, file, inputs), inputs);
  }
}

/** A `ConfigError` comes from the config's own copy of that class, so it is known by its name. */
function describeThrown(thrown: unknown, file: string, inputs: string[]): string {
  const { name, message = String(thrown), stack = '' } = Object(thrown) as Partial<Error>;
  if (name === 'ConfigError') return message;
  const isAuthors = (path: string): boolean =>
    !path.includes(`${sep}node_modules${sep}`) && !path.startsWith(join(PACKAGE_FOLDER, 'lib', 'engine'));
  const [place = shown(file)] = stack.split('\n').flatMap((frame) => {
    const path = inputs.find((input) => isAuthors(input) && frame.includes(`${input}:`));
    return path ? `${shown(path)}${/:\d+:\d+(?=\)?$)/.exec(frame)?.[0] ?? ''}` : [];
  });
  return `${place}: This threw while the config was loading: ${message}`;
}

function isConfig(value: unknown): value is Config {
  const { games } = value as { games?: { id?: unknown; rules?: unknown }[] };
  return Array.isArray(games) && games.length > 0 && games.every((game) => typeof game?.id === 'string' && game.rules);
}

/** The text of a module whose default export is the value. Undefined unless a module exports it, or each item of a list. */
function moduleOf(value: unknown, modules: Evaluated['modules']): string | undefined {
  const imports = [value ?? []].flat().map((item, index) => {
    const [found] = modules.flatMap(([path, exports]) => {
      const names = exports === item ? ['default'] : Object.keys(exports ?? {}).filter((key) => exports[key] === item);
      return names.map((name) => `import { ${quote(name)} as value${index} } from ${quote(path)};`);
    });
    return found;
  });
  if (imports.includes(undefined)) return undefined;
  const names = imports.map((_, index) => `value${index}`);
  return `${imports.join('')} export default ${Array.isArray(value) ? `[${names.join()}]` : names[0]};`;
}
