// A function must load as fast with fifty games as with one, yet a config imports them all. So the build gives each
// game's rules, earlier versions and bots files of their own, and gives the functions a config that loads them on use.
import { join } from 'node:path';
import { transform } from 'esbuild';
import { compile, FOR_NODE, generated } from './compile.ts';
import type { BuiltFile } from './output.ts';
import { PARTS, type Project } from './project.ts';

/** The parts, and config.cjs. They are CommonJS because a game is loaded in the middle of a request. */
export async function bundleGames(project: Project, outdir: string): Promise<BuiltFile[]> {
  const parts = project.games.flatMap(({ modules }, index) =>
    PARTS.map((part): [string, string] => [`${index}-${part}`, modules[part]]),
  );
  if (project.onEvent) parts.push(['onEvent', project.onEvent]);
  // Built together, so that a module which games share is there once, as it is in the source.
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
    return { path, text: (await transform(text, { format: 'cjs', minify: true })).code };
  });
  return [...(await Promise.all(files)), { path: join(outdir, 'config.cjs'), text: lazyConfig(project) }];
}

function lazyConfig({ config }: Project): string {
  const getters = PARTS.map((part) => `get ${part}() { return load('${part}'); }`);
  return `function game(facts, index) {
  const loaded = {};
  const load = (part) => (loaded[part] ??= require('./' + index + '-' + part + '.cjs')).default;
  return { ...facts, ${getters.join(', ')} };
}
exports.games = ${JSON.stringify(config.games.map(({ id, retired }) => ({ id, retired })))}.map(game);
${config.onEvent ? "exports.onEvent = (event) => require('./onEvent.cjs').default(event);" : ''}
`;
}
