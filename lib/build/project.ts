// Reads a project: compiles and runs its config, checks it, and learns where each game's parts come from.
import { realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { versionsOf, type Config } from '../engine/catalogue.ts';
import { entryName } from '../engine/config.ts';
import { versionOf } from '../engine/defaults.ts';
import { isMistake, placeInStack } from '../engine/dev/mistake.ts';
import { filesWithCode } from './codeFiles.ts';
import { compile, FOR_NODE, importersFrom, ProjectError, shown, type Compiled } from './compile.ts';
import { exportOfBots, exportOfRules, exportsOf, filesWithBots, filesWithRules } from './gameFiles.ts';
import type { Export, Module } from './gameFiles.ts';
import { faultOfMoveNames } from './moveNames.ts';
import { PACKAGE_FOLDER } from './places.ts';

export interface Project {
  /** The config's absolute path. */
  readonly file: string;
  readonly config: Config;
  /** In the order of the config. */
  readonly games: readonly ProjectGame[];
  /** The files that hold its hooks, routes and `onEvent`. It is empty if it has none. */
  readonly codeFiles: readonly string[];
  /** The absolute paths of the config and of all that it imports. Boards are not imported. */
  readonly inputs: readonly string[];
}

export interface ProjectGame {
  readonly id: string;
  /** The current one first. */
  readonly versions: readonly ProjectVersion[];
  readonly botsFiles: readonly string[];
}

export interface ProjectVersion {
  readonly version: number;
  /** Its rules are the very ones that the package exports, so the package's board fits it. */
  readonly isBuiltIn: boolean;
  readonly isPublished: boolean;
  /** The absolute path of the board that its entry names. */
  readonly board?: string;
  readonly rules: Source;
  readonly bots?: Source;
  /** The files that export these rules, or rules that these were copied from. */
  readonly rulesFiles: readonly string[];
}

/** Where a value of the config comes from. */
export interface Source {
  /** The file that exports it, or else the config. */
  readonly file: string;
  /** The text of a module that exports it as its default, and imports only that file. */
  readonly module: string;
  /** One of the project's `codeFiles` that comes along with it. */
  readonly codeFile?: string;
}

interface Evaluated {
  readonly exported: Record<string, unknown>;
  readonly builtIn: readonly unknown[];
  readonly modules: readonly Module[];
}

const quote = JSON.stringify;

/** Every call reads the files afresh. Throws a `ProjectError`. */
export async function loadProject(file: string, plugins: readonly Plugin[] = []): Promise<Project> {
  const { inputs: graph } = await compile({ ...FOR_NODE, format: 'cjs', entryPoints: [file] });
  const inputs = [...graph.keys()];
  const { exported, builtIn, modules } = await evaluate(file, graph, plugins);

  const config = exported.default ?? exported;
  if (!isConfig(config)) {
    throw new ProjectError(`${shown(file)} must end in \`export default defineConfig({ games: [...] })\`.`, inputs);
  }
  const fault = faultOfMoveNames(config);
  if (fault) throw new ProjectError(fault, inputs);

  const exports = exportsOf(modules);
  const codeFiles = filesWithCode(file, config, exports);
  /** `path` leads to the value in the config, for when no other file exports it. */
  function sourceOf(path: string, found?: Export): Source {
    const codeFile = [...importersFrom([found?.file ?? file], graph).keys()].find((each) => codeFiles.includes(each));
    if (!found) return { file, codeFile, module: `import config from ${quote(file)}; export default config.${path};` };
    return {
      codeFile,
      file: found.file,
      module: `import { ${quote(found.name)} as value } from ${quote(found.file)}; export default value;`,
    };
  }
  const games = config.games.map((game, index): ProjectGame => {
    const versions = versionsOf(game).map(({ rules, bots, board: named }, place): ProjectVersion => {
      const board = named === undefined ? undefined : resolve(dirname(file), named);
      if (board && !statSync(board, { throwIfNoEntry: false })?.isFile()) {
        const message = `${entryName(index, game.id)} has the board ${named}, and there is no file at ${board}.`;
        throw new ProjectError(message, [...inputs, board]);
      }
      const entry = place === 0 ? `games[${index}]` : `games[${index}].earlier[${place - 1}]`;
      const isBuiltIn = builtIn.includes(rules);
      return {
        version: versionOf(rules),
        isBuiltIn,
        isPublished: game.publish ?? isBuiltIn,
        // The compiler knows a file by its real path, and so must the search for leaks.
        board: board && realpathSync(board),
        rules: sourceOf(`${entry}.rules`, exportOfRules(exports, rules)),
        bots: bots && sourceOf(`${entry}.bots`, exportOfBots(exports, bots)),
        rulesFiles: filesWithRules(exports, rules),
      };
    });
    return { id: game.id, versions, botsFiles: filesWithBots(exports, game.id) };
  });
  return { file, config, games, codeFiles, inputs };
}

async function evaluate(file: string, graph: Compiled['inputs'], plugins: readonly Plugin[]): Promise<Evaluated> {
  // A dependency in CommonJS may hold files that it requires only on some platforms.
  const isSafeToLoad = (path: string, format?: string): boolean =>
    format === 'esm' || (format === 'cjs' && !path.includes(`${sep}node_modules${sep}`));
  // What only `import()` leads to may need secrets that a build does not have.
  const loaded = importersFrom([file], graph, { dynamic: false });
  const paths = [...graph].flatMap(([path, { format }]) =>
    path !== file && loaded.has(path) && isSafeToLoad(path, format) ? quote(path) : [],
  );
  const { outputFiles } = await compile({
    ...FOR_NODE,
    format: 'cjs',
    plugins: [...plugins],
    stdin: {
      resolveDir: PACKAGE_FOLDER,
      contents: `module.exports = {
        exported: require(${quote(file)}),
        builtIn: [...require('parlour/rules').games, ...require('parlour/rules').earlierVersions],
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
  if (name === 'ConfigError' || isMistake(thrown)) return message;
  const isAuthors = (path: string): boolean =>
    !path.includes(`${sep}node_modules${sep}`) && !path.startsWith(join(PACKAGE_FOLDER, 'lib', 'engine'));
  const [place = shown(file)] = stack.split('\n').flatMap((frame) => {
    const path = inputs.find((input) => isAuthors(input) && frame.includes(`${input}:`));
    return path ? `${shown(path)}${/:\d+:\d+(?=\)?$)/.exec(frame)?.[0] ?? ''}` : [];
  });
  return `${placeInStack(stack) ?? place}: This threw while the config was loading: ${message}`;
}

function isConfig(value: unknown): value is Config {
  const { games } = value as { games?: { id?: unknown; rules?: unknown }[] };
  return Array.isArray(games) && games.length > 0 && games.every((game) => typeof game?.id === 'string' && game.rules);
}
