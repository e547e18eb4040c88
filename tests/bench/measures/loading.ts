import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { startPig } from '../driver.ts';
import { alternate, compared, guard, limited } from '../rounds.ts';
import { openWorkshop } from '../workshop.ts';

const MORE_GAMES = 47;

// Prints the time until the bundle is loaded and, if it is given an event, until it has answered that.
const COLD_START = `
  const [bundle, event] = process.argv.slice(1);
  const at = performance.now();
  const { handler } = await import(bundle);
  const loaded = performance.now() - at;
  const answer = event && (await handler(JSON.parse(event)));
  if (event && answer.statusCode !== 200) throw new Error(answer.body);
  console.log(JSON.stringify({ loaded, answered: performance.now() - at }));`;

export async function* loading({ path, serve }) {
  const plainBundle = (entry, name) => {
    buildSync({
      entryPoints: [entry],
      outfile: path(name),
      bundle: true,
      minify: true,
      format: 'esm',
      platform: 'node',
      mainFields: ['module', 'main'],
      banner: { js: "import{createRequire as _require}from'node:module';const require=_require(import.meta.url);" },
    });
    return path(name);
  };
  const server = await serve();
  const env = { ...process.env, PARLOUR_TABLE: 'parlour', PARLOUR_DYNAMODB_URL: server.dynamodb, PARLOUR_LOG: 'off' };
  async function coldStart(file, ...event) {
    const flags = ['--input-type=module', '-e', COLD_START, file, ...event];
    return JSON.parse((await promisify(execFile)(process.execPath, flags, { env })).stdout);
  }
  const loadOf = (file) => () => coldStart(file);
  const moveOf = (file) => async () => {
    const { game, tokens } = await startPig(server);
    const headers = { authorization: `Bearer ${tokens[game.turn]}` };
    return coldStart(file, JSON.stringify({ headers, pathParameters: { id: game.id } }));
  };

  const crowded = openWorkshop(manyGames());
  const runs = await alternate('Loading', 21, {
    roll: moveOf(path('dist/functions/moves/roll.mjs')),
    crowded: moveOf(crowded.path('dist/functions/moves/roll.mjs')),
    bare: moveOf(plainBundle('tests/bench/floor.ts', 'bare.mjs')),
    table: loadOf(plainBundle('lib/rules/pig/openingChances.ts', 'table.mjs')),
    empty: loadOf(plainBundle('lib/engine/outcome.ts', 'empty.mjs')),
  }).finally(crowded.close);
  await server.stop();

  const times = (name, field) => runs[name].map((run) => run[field]);
  const row = (measure, field, ours, [title, theirs], atMost?) =>
    compared(measure, times(ours, field), [title, times(theirs, field)], { unit: 'ms', atMost });
  const bare = ['bare SDK', 'bare'];
  yield row('A cold start: loading `roll` and making a move', 'answered', 'roll', bare);
  yield row('The same, on a stage with 47 more games', 'answered', 'crowded', ['without them', 'roll']);
  yield guard(row('Loading `roll` in a new process', 'loaded', 'roll', bare, 1.2));
  yield guard(row('The same, on a stage with 47 more games', 'loaded', 'crowded', bare, 1.2));
  const added = runs.table.map(({ loaded }, round) => Math.max(0, loaded - runs.empty[round].loaded));
  yield guard(limited("What Pig's table adds to loading", added, 3, 'ms'));
}

/** Copies of Pig, so that all have a `roll`. Each has bots that hold 200 KB and work through it as they load. */
function manyGames() {
  const ids = Array.from({ length: MORE_GAMES }, (_, index) => `copy${index}`);
  const filesOf = (id) => [
    [
      `lib/rules/${id}.ts`,
      `import { pig } from './pig/rules.ts';
      export const ${id} = { ...pig, contract: { ...pig.contract, id: '${id}' } };`,
    ],
    [
      `lib/rules/${id}Bots.ts`,
      `import { pigBots } from './pig/bots.ts';
      const book = new Set('${randomBytes(100_000).toString('hex')}'.match(/.{8}/g));
      export const ${id}Bots = { ...pigBots, rules: '${id}', easy: ({ legalMoves }) => legalMoves[book.size % 2] };`,
    ],
  ];
  const config = `
    import { defineConfig } from './lib/index.ts';
    import { builtInGames } from './lib/rules/builtIn.ts';
    ${ids.map((id) => `import { ${id} } from './lib/rules/${id}.ts'; import { ${id}Bots } from './lib/rules/${id}Bots.ts';`).join('')}
    export default defineConfig({ games: [${ids.map((id) => `{ rules: ${id}, bots: ${id}Bots }`)}, ...builtInGames] });`;
  return { ...Object.fromEntries(ids.flatMap(filesOf)), 'parlour.config.ts': config };
}
