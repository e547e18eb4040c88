// The web app is compiled for each project, with its games' boards in it, into the function that serves it.
import { builtinModules } from 'node:module';
import { basename, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin, ResolveResult } from 'esbuild';
import type { WebApp } from '../api/http/webApp.ts';
import { compile, generated, ProjectError, shown, type Compiled } from './compile.ts';
import { PACKAGE_FOLDER } from './places.ts';
import type { Project, ProjectVersion, Source } from './project.ts';
import { checkNothingLeaks, checkPublishable } from './publishing.ts';

export interface BundledWebApp {
  readonly app: WebApp;
  /** The absolute paths of the files that went into it. */
  readonly inputs: readonly string[];
}

export interface WebOptions {
  /** The app follows the server's rebuilds. */
  readonly dev?: boolean;
  /** It has every game's rules and bots for the sandbox, and source maps. Unless given, it is the same as `dev`. */
  readonly sandbox?: boolean;
  readonly plugins?: readonly Plugin[];
}

const PICTURES = ['.svg', '.png', '.jpg', '.webp'];

/** Lambda's 6 MB, less some room for the headers. */
const MAX_ANSWER_BYTES = 6 * 1024 * 1024 - 4096;

const WITHHELD = `export default null; throw new Error(
  'They come with hooks, routes or onEvent, which no page is sent. Export them from a file of their own.');`;

/** The built-in boards that load when a table is opened, by their folders. Each has a `board.tsx` and a `board.css`. */
const LATE_BOARDS: Record<string, string> = { holdem: 'holdem', 'holdem-tournament': 'holdem' };

const quote = JSON.stringify;

/** Throws a `ProjectError`. */
export async function bundleWebApp(
  project: Project,
  { dev = false, sandbox = dev, plugins = [] }: WebOptions = {},
): Promise<BundledWebApp> {
  checkPublishable(project);
  const compiled = await compile({
    entryPoints: { main: 'parlour:main' },
    plugins: [generated(modulesOf(project, { dev, sandbox })), onePreact, withoutNode, ownStylesheets, ...plugins],
    format: 'esm',
    outdir: 'web',
    entryNames: '[name]-[hash]',
    chunkNames: 'chunk-[hash]',
    // The first with toSorted() and with(), which the rules use and esbuild does not supply.
    target: ['chrome110', 'firefox115', 'safari16'],
    jsx: 'automatic',
    jsxImportSource: 'preact',
    loader: Object.fromEntries(PICTURES.map((extension) => [extension, 'dataurl'])),
    splitting: true,
    minify: !dev,
    sourcemap: sandbox && 'linked',
  });
  checkNothingLeaks(project, compiled.inputs);
  if (!dev) checkSizes(compiled);

  const { outputFiles, inputs } = compiled;
  const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  const entry = (extension: string): string =>
    Object.keys(files).find((file) => file.startsWith('main-') && file.endsWith(extension)) as string;
  return { app: { script: entry('.js'), style: entry('.css'), files }, inputs: [...inputs.keys()] };
}

/** The entry module, and one for each part of a game that the page may load. */
function modulesOf(project: Project, { dev, sandbox }: WebOptions): Record<string, string> {
  const modules: Record<string, string> = {};

  function add(text: string): string {
    const name = `parlour:part-${Object.keys(modules).length}`;
    modules[name] = text;
    return quote(name);
  }

  function loader(source: Source): string {
    // Not even the sandbox gets hooks, routes or `onEvent`, which may hold the server's secrets.
    const text = source.codeFile ? WITHHELD : source.module;
    return `() => import(${add(text)}).then((module) => module.default)`;
  }

  /** A `require` runs the author's module only when it is called, so one that throws as it loads can be caught. */
  function boardLoader(id: string, { board, isBuiltIn }: ProjectVersion, current?: ProjectVersion): string | false {
    if (board) return `() => require(${add(`export { default } from ${quote(board)};`)}).default`;
    return isBuiltIn && !current?.board && `() => boards[${quote(id)}] ?? plainBoard`;
  }

  function lateBoardLoader(id: string, { board, isBuiltIn }: ProjectVersion, current?: ProjectVersion): string | false {
    const folder = LATE_BOARDS[id];
    if (!folder || !isBuiltIn || board || current?.board) return false;
    modules[`parlour:${folder}`] = lateBoard(`./lib/web/boards/${folder}`);
    return `() => import('parlour:${folder}')`;
  }

  const games = project.games.map(({ id, versions }) => {
    const listed = versions.map((each) => {
      const members = Object.entries({
        version: each.version,
        board: boardLoader(id, each, versions[0]),
        loadBoard: lateBoardLoader(id, each, versions[0]),
        rules: each.isPublished && loader(each.rules),
        sandboxRules: sandbox && each === versions[0] && loader(each.rules),
        bots: sandbox && each === versions[0] && each.bots && loader(each.bots),
      });
      return `{ ${members.flatMap(([name, code]) => (code ? `${name}: ${code}` : [])).join()} }`;
    });
    return `[${quote(id)}, [${listed.join()}]]`;
  });

  // The app comes first, so that a board's styles follow ours and win over them.
  const main = `
    import { start } from './lib/web/${dev ? 'dev/' : ''}main.tsx';
    import * as boards from './lib/web/boards/list.ts';
    import { plainBoard } from './lib/web/boards/plain/board.tsx';
    import { setGames } from './lib/web/project.ts';
    setGames([${games.join()}]);
    start();`;
  return { ...modules, 'parlour:main': main };
}

/** It waits for its styles. It imports the whole app for the reason that `secondLoad.ts` does. */
function lateBoard(folder: string): string {
  return `
    import './lib/web/App.tsx';
    import './lib/web/boards/list.ts';
    import file from 'stylesheet:${folder}/board.css';
    export { default } from '${folder}/board.tsx';
    await new Promise((onload, fail) => {
      const link = { rel: 'stylesheet', href: new URL(file, import.meta.url), onload };
      const onerror = () => fail(new Error('Its styles did not load.'));
      document.head.append(Object.assign(document.createElement('link'), link, { onerror }));
    });`;
}

/** Gives the address of a file of styles. An ordinary import, even by a late module, would add it to the first load's. */
const ownStylesheets: Plugin = {
  name: 'own stylesheets',
  setup(bundler) {
    const namespace = 'stylesheet';
    bundler.onResolve({ filter: /^stylesheet:/ }, ({ path }) => ({
      path: path.slice(namespace.length + 1),
      namespace,
    }));
    bundler.onLoad({ filter: /^/, namespace }, async ({ path }) => {
      const { minify, target } = bundler.initialOptions;
      const { outputFiles } = await compile({ entryPoints: [resolve(PACKAGE_FOLDER, path)], minify, target });
      return { contents: outputFiles[0]?.text, loader: 'file' };
    });
  },
};

/** Each file is one answer of the web function: as text in JSON, or gzipped and in base64. */
function checkSizes({ outputFiles, outputs, inputs }: Compiled): void {
  for (const { path, text } of outputFiles) {
    const bytes = Math.max(Buffer.byteLength(quote(text)), (gzipSync(text).length * 4) / 3);
    if (bytes <= MAX_ANSWER_BYTES) continue;
    const parts = Object.entries(outputs).flatMap(([name, output]) =>
      resolve(name) === path ? Object.entries(output.inputs) : [],
    );
    const [largest, { bytesInOutput }] = parts.reduce((a, b) => (b[1].bytesInOutput > a[1].bytesInOutput ? b : a));
    throw new ProjectError(
      `${shown(largest)} takes ${megabytes(bytesInOutput)} of a file of the web app, which comes to ${megabytes(bytes)}. Lambda answers with 6 MB at most, so make it smaller.`,
      [...inputs.keys()],
    );
  }
}

function megabytes(bytes: number): string {
  return `${(Math.ceil((bytes / 1024 / 1024) * 10) / 10).toFixed(1)} MB`;
}

/** Hooks work only with the copy of preact that renders them, whichever the project has installed. */
const onePreact: Plugin = {
  name: 'one preact',
  setup(bundler) {
    // Nearly every file asks, and each call of `resolve` reads the folders afresh.
    const found: Record<string, Promise<ResolveResult>> = {};
    bundler.onResolve({ filter: /^preact(\/|$)/ }, ({ path, resolveDir }) =>
      resolveDir === PACKAGE_FOLDER
        ? null
        : (found[path] ??= bundler.resolve(path, { kind: 'import-statement', resolveDir: PACKAGE_FOLDER })),
    );
  },
};

/** Rules or bots that need Node can still be served. Only the part of the page that loads them fails, and says why. */
const withoutNode: Plugin = {
  name: 'without Node',
  setup(bundler) {
    const filter = new RegExp(`^(node:.*|${builtinModules.join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'absent' }));
    bundler.onLoad({ filter, namespace: 'absent' }, ({ path }) => ({
      contents: `module.exports = {}; throw new Error(${quote(`It imports ${path}, which no browser has.`)});`,
    }));
  },
};
