// The bundles that the package ships. A project's own code goes through compile.ts instead.
import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build, transform, type BuildOptions, type OutputFile, type Plugin } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { routesByFunction } from '../api/routes.ts';
import { EXPORT_SOURCES, FOR_NODE, generated, NODE_MODULE, SERVER_BUNDLE } from './compile.ts';
import type { BuiltFile } from './output.ts';

const INSTALLED_WITH_PACKAGE = Object.keys(manifest.dependencies);
const LAMBDA_CREDENTIALS = { '@aws-sdk/credential-provider-node': './lib/build/lambdaCredentials.ts' };

/** Leaves the config and the web app out of a function, which reads them from the build that it has been put in. */
const projectBeside: Plugin = {
  name: 'project beside',
  setup(bundler) {
    const contents = `import { createRequire } from 'node:module';
      const load = (file) => createRequire(import.meta.url.replace(/(.*\\/)functions\\/.*/, '$1'))(file);
      export default /* @__PURE__ */ load('./games/config.cjs');
      export const WEB_APP = /* @__PURE__ */ load('./web.json');`;
    bundler.onLoad({ filter: /parlour\.config\.ts$/ }, ({ path }) =>
      path === resolve('parlour.config.ts') ? { contents } : null,
    );
  },
};

/** The test stage's handlers are handed their games, and it serves no web app. */
const withoutProject: Plugin = {
  name: 'without a project',
  setup(bundler) {
    bundler.onLoad({ filter: /parlour\.config\.ts$/ }, () => ({ contents: 'export default { games: [] };' }));
    bundler.onLoad({ filter: /functions.system.web\.ts$/ }, () => ({ contents: '' }));
  },
};

/** In one bundle with the route table, `notFound` would load the SDK for each preflight. Its zip holds both. */
const routesApart: Plugin = {
  name: 'routes apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/routes\.ts$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: '../routes.mjs', external: true } : null,
    );
  },
};

const testStageApart: Plugin = {
  name: 'test stage apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/stage\/main\.ts$/ }, () => ({ path: '../stage/main.cjs', external: true }));
  },
};

async function bundle(options: BuildOptions): Promise<OutputFile[]> {
  const { outputFiles } = await build({ bundle: true, format: 'esm', logLevel: 'warning', ...options, write: false });
  return outputFiles;
}

/** A bundle for each file in functions/, and one for the route table. None holds a game, so they serve every project as they are. */
export function bundleFunctions(): Promise<OutputFile[]> {
  const files = readdirSync('functions', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const routes = `import { handlerOf } from './lib/api/routes.ts';
    import { appHandler } from './lib/api/backend/routes.ts';
    import config from './parlour.config.ts';
    export const app = appHandler(config);
    export { routesOf } from './lib/api/routes.ts';
    ${[...routesByFunction().keys()].map((name) => `export const ${name} = handlerOf('${name}', config);`).join('')}`;
  return bundle({
    ...NODE_MODULE,
    entryPoints: [
      ...files.map((file) => ({ in: `functions/${file}`, out: file.replace(/\.ts$/, '') })),
      { in: 'lib/build/anyMove.ts', out: 'anyMove' },
      { in: 'parlour:routes', out: 'routes' },
    ],
    outdir: 'dist/functions',
    outExtension: { '.js': '.mjs' },
    minify: true,
    alias: LAMBDA_CREDENTIALS,
    // That is how the free name WEB_APP comes to mean the export of projectBeside's module.
    inject: ['./parlour.config.ts'],
    plugins: [projectBeside, routesApart, generated({ 'parlour:routes': routes })],
  });
}

/** The command. It holds the functions too, which there share one copy of their code. */
export function bundleCli(webApp: string): Promise<OutputFile[]> {
  return bundle({
    ...NODE_MODULE,
    entryPoints: {
      main: 'lib/cli/main.ts',
      databaseThread: 'lib/local/databaseThread.ts',
      framework: 'lib/build/framework.ts',
    },
    outdir: 'dist/cli',
    splitting: true,
    external: INSTALLED_WITH_PACKAGE,
    define: { WEB_APP: webApp },
  });
}

/** The server behind `startStage`: one CommonJS file, which the library loads late in both of its module formats. */
export function bundleTestStage(): Promise<OutputFile[]> {
  return bundle({
    ...FOR_NODE,
    entryPoints: ['lib/testing/stage/main.ts'],
    outfile: 'dist/stage/main.cjs',
    format: 'cjs',
    external: ['valibot'],
    alias: LAMBDA_CREDENTIALS,
    banner: { js: "'use strict';const _url=require('node:url').pathToFileURL(__filename).href;" },
    define: { 'import.meta.url': '_url' },
    // Jest refuses `import()` unless it is run with a flag.
    supported: { 'dynamic-import': false },
    plugins: [withoutProject],
  });
}

/** `parlour/server`: one CommonJS file with its own SDK, which any process can load and any bundler can take in. */
export async function bundleServer(): Promise<BuiltFile[]> {
  const files = await bundle({
    ...FOR_NODE,
    entryPoints: ['lib/server/index.ts'],
    outfile: SERVER_BUNDLE,
    format: 'cjs',
    external: ['valibot'],
    // Only a data folder needs the file's place, and in an ES module that has taken this one in there is no __filename.
    banner: { js: "'use strict';const _meta={get url(){return require('node:url').pathToFileURL(__filename).href}};" },
    define: { 'import.meta.url': '_meta.url' },
    supported: { 'dynamic-import': false },
  });
  return [...files, { path: 'dist/server/index.js', text: "export { connect } from './index.cjs';\n" }];
}

export function bundleLibrary(): Promise<OutputFile[]> {
  return bundleExports('dist/library', INSTALLED_WITH_PACKAGE);
}

/**
 * The same for loaders that cannot require an ES module, such as Jest's. esbuild shares code only among ES modules, so
 * those are converted one by one: `parlour/rules` must list the very objects that `parlour/pig` and the others export.
 */
export async function bundleCommonJs(): Promise<BuiltFile[]> {
  // The other dependencies have no CommonJS of their own, so they go in the bundle.
  const modules = await bundleExports('dist/commonjs', ['valibot']);
  const converted = modules.map(async ({ path, text }) => {
    const { code } = await transform(text, { format: 'cjs', platform: 'node', supported: { 'dynamic-import': false } });
    return { path, text: code };
  });
  // This also makes CommonJS of the declarations that are copied into the folder.
  const marker = { path: 'dist/commonjs/package.json', text: '{ "type": "commonjs", "sideEffects": false }\n' };
  return [marker, ...(await Promise.all(converted))];
}

/** The package's exports share their code, and leave minifying to their user. */
function bundleExports(outdir: string, external: string[]): Promise<OutputFile[]> {
  return bundle({
    entryPoints: Object.entries(EXPORT_SOURCES)
      .filter(([, source]) => source !== SERVER_BUNDLE)
      .map(([name, source]) => ({ in: source, out: basename(name) })),
    outdir,
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2022',
    splitting: true,
    // A board's styles are the web app's business.
    loader: { '.css': 'empty' },
    external: [...external, 'react', 'node:*'],
    plugins: [testStageApart],
  });
}
