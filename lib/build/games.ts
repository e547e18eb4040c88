// A function must load as fast with fifty games as with one, yet a config imports them all. So the build gives each
// version's rules and bots files of their own, and gives the functions a config that loads them on use.
import { join } from 'node:path';
import { transform } from 'esbuild';
import { appOperations } from '../api/openapi/appRoutes.ts';
import { routesOf } from '../api/routes.ts';
import { catalogueOf, type Config } from '../engine/catalogue.ts';
import { entryName } from '../engine/config.ts';
import { compile, FOR_NODE, generated, ProjectError, shown } from './compile.ts';
import type { BuiltFile } from './output.ts';
import { CODE_FOLDER, DESCRIBED_ROUTES } from './places.ts';
import type { Project } from './project.ts';

type Parts = [name: string, source: string][];

const PARTS = ['rules', 'bots'] as const;

const quote = JSON.stringify;

/** The parts, config.cjs, and beside `outdir` the config's own code. They are CommonJS because a game is loaded in the middle of a request. */
export async function bundleGames(project: Project, outdir: string): Promise<BuiltFile[]> {
  checkMovesLoadNoCode(project);
  const parts = project.games.flatMap(({ versions }, index) =>
    versions.flatMap((version, place) =>
      PARTS.map((part): [string, string] => [
        `${index}-${place}-${part}`,
        version[part]?.module ?? 'export default undefined;',
      ]),
    ),
  );
  return [
    ...(await bundleParts(parts, outdir)),
    ...(await bundleCode(project, join(outdir, '..'))),
    { path: join(outdir, 'config.cjs'), text: lazyConfig(project) + lazyCode(project.config) },
  ];
}

/** Apart from the games, so that no move's zip holds a line of it, or of a library for its sake. */
async function bundleCode({ file, config, codeFiles }: Project, build: string): Promise<BuiltFile[]> {
  if (codeFiles.length === 0) return [];
  const games = catalogueOf(config);
  const described = appOperations(games, Object.keys(routesOf(games)));
  return [
    ...(await bundleParts([['code', `export { default } from ${quote(file)};`]], join(build, CODE_FOLDER))),
    { path: join(build, DESCRIBED_ROUTES), text: JSON.stringify(described) },
  ];
}

/** A config with `onEvent` alone has always been allowed to write its own rules. */
function checkMovesLoadNoCode({ config, games, inputs }: Project): void {
  if (Object.keys({ ...config.hooks, ...config.routes }).length === 0) return;
  for (const [index, { id, versions }] of games.entries()) {
    for (const part of PARTS) {
      const file = versions.map((version) => version[part]?.codeFile).find(Boolean);
      if (!file) continue;
      throw new ProjectError(
        `${entryName(index, id)} has ${part} that come with ${shown(file)}, so every move would load the hooks and routes. Export them from a file of their own.`,
        inputs,
      );
    }
  }
}

/** Built together, so that a module which they share is there once, as it is in the source. */
async function bundleParts(parts: Parts, outdir: string): Promise<BuiltFile[]> {
  const { outputFiles } = await compile({
    ...FOR_NODE,
    entryPoints: parts.map(([name]) => ({ in: `parlour:${name}`, out: name })),
    plugins: [generated(Object.fromEntries(parts.map(([name, source]) => [`parlour:${name}`, source])))],
    format: 'esm',
    splitting: true,
    outdir,
    outExtension: { '.js': '.cjs' },
  });
  const files = outputFiles.map(async ({ path, text }) => {
    // An `import()` of one of these files would not find its exports, so each becomes a `require`.
    const { code } = await transform(text, { format: 'cjs', minify: true, supported: { 'dynamic-import': false } });
    return { path, text: code };
  });
  return Promise.all(files);
}

function lazyConfig({ config }: Project): string {
  const getters = PARTS.map((part) => `get ${part}() { return load('${part}'); }`);
  const games = config.games.map(({ id, bots, retired = false, queues = {}, earlier = [] }, index) => {
    const versions = earlier.map(
      (each, place) => `version('${index}-${place + 1}', { isGivenBots: ${Boolean(each.bots ?? bots)} })`,
    );
    const facts = `id: ${quote(id)}, retired: ${retired}, queues: ${quote(queues)}, isGivenBots: ${Boolean(bots)}`;
    return `version('${index}-0', { ${facts}, earlier: [${versions.join()}] })`;
  });
  return `function version(name, facts) {
  const loaded = {};
  const load = (part) => (loaded[part] ??= require('./' + name + '-' + part + '.cjs')).default;
  return { ...facts, ${getters.join(', ')} };
}
exports.games = [${games.join()}];
`;
}

/** Any function can tell which hooks and routes there are. Only those that run them have the file. */
function lazyCode({ hooks, routes, onEvent }: Config): string {
  const names = Object.keys(hooks ?? {}).filter((name) => hooks?.[name]);
  const calls = names.map((name) => `${name}: (...args) => code().hooks.${name}(...args)`);
  const getters = Object.keys(routes ?? {}).map(
    (key) => `get ${quote(key)}() { return code().routes[${quote(key)}]; }`,
  );
  const lines = [
    calls.length > 0 && `exports.hooks = { ${calls.join(', ')} };`,
    getters.length > 0 && `exports.routes = { ${getters.join(', ')} };`,
    getters.length > 0 && `exports.describedRoutes = () => require('../${DESCRIBED_ROUTES}');`,
    onEvent && 'exports.onEvent = (...args) => code().onEvent(...args);',
  ].filter(Boolean);
  if (lines.length === 0) return '';
  return [`const code = (exports.loadCode = () => require('../${CODE_FOLDER}/code.cjs').default);`, ...lines, ''].join(
    '\n',
  );
}
