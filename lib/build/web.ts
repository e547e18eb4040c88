// The web app is compiled for each project, with its games' boards in it, into the function that serves it.
import { builtinModules } from 'node:module';
import { basename } from 'node:path';
import type { Plugin, ResolveResult } from 'esbuild';
import type { WebApp } from '../api/http/webApp.ts';
import { compile, generated } from './compile.ts';
import { PACKAGE_FOLDER } from './places.ts';
import { PARTS, type Project, type ProjectGame } from './project.ts';

export interface BundledWebApp {
  readonly app: WebApp;
  /** The absolute paths of the files that went into it. */
  readonly inputs: readonly string[];
}

const PICTURES = ['.svg', '.png', '.jpg', '.webp'];

const quote = JSON.stringify;

/** With `dev` it has the sandbox, and follows the server's rebuilds. Throws a `ProjectError`. */
export async function bundleWebApp(project: Project, { dev = false } = {}): Promise<BundledWebApp> {
  const games = project.onEvent ? project.games.map(withoutConfig) : project.games;
  const sources = Object.assign({ 'parlour:main': entryModule(games, dev) }, ...games.map(gameModules));
  const { outputFiles, inputs } = await compile({
    entryPoints: { main: 'parlour:main' },
    plugins: [generated(sources), onePreact, withoutNode],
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
    sourcemap: dev && 'linked',
  });
  const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  const entry = (extension: string): string =>
    Object.keys(files).find((file) => file.startsWith('main-') && file.endsWith(extension)) as string;
  return { app: { script: entry('.js'), style: entry('.css'), files }, inputs: [...inputs.keys()] };
}

/** A config with `onEvent` is the server's own code, and may hold its secrets, so no page may import it. */
function withoutConfig(game: ProjectGame): ProjectGame {
  const why =
    'They are written in a config that has onEvent, which no page is sent. Export them from a file of their own.';
  const refusals = game.inConfig.map((part) => [part, `export default null; throw new Error(${quote(why)});`]);
  return { ...game, modules: { ...game.modules, ...Object.fromEntries(refusals) } };
}

/** The app comes first, so that a board's styles follow ours and win over them. */
function entryModule(games: readonly ProjectGame[], dev: boolean): string {
  const listed = games.map((game, index) => {
    const bots = `() => import('parlour:bots-${index}').then((module) => module.default)`;
    return `[${quote(game.id)}, {
      board: ${boardLoader(game, index)},
      rules: () => import('parlour:versions-${index}').then((module) => module.default),
      ${dev ? `bots: ${bots}` : ''}
    }]`;
  });
  return `
    import { start } from './lib/web/${dev ? 'dev/' : ''}main.tsx';
    import { boardFor } from './lib/web/boards/list.ts';
    import { setGames } from './lib/web/project.ts';
    setGames([${listed.join()}]);
    start();`;
}

/** A `require` runs the author's module only when it is called, so one that throws as it loads can be caught. */
function boardLoader({ id, board, isBuiltIn }: ProjectGame, index: number): string {
  if (board) return `() => require('parlour:board-${index}').default`;
  return isBuiltIn ? `() => boardFor(${quote(id)})` : 'undefined';
}

function gameModules({ board, modules }: ProjectGame, index: number): Record<string, string> {
  return {
    ...Object.fromEntries(PARTS.map((part) => [`parlour:${part}-${index}`, modules[part]])),
    [`parlour:versions-${index}`]: `
      import rules from 'parlour:rules-${index}';
      import earlier from 'parlour:earlier-${index}';
      export default [rules, ...(earlier ?? [])];`,
    ...(board && { [`parlour:board-${index}`]: `export { default } from ${quote(board)};` }),
  };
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
