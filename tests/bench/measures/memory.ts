import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startPig } from '../driver.ts';
import { figure, progress } from '../rounds.ts';

const MOVES = 10_000;

// A process with nothing in it but the function, logging as it does when deployed. Only rolling never ends the game.
const FUNCTION_ALONE = `
  const [bundle, given] = process.argv.slice(1);
  const { handler } = await import(bundle);
  let { game, tokens } = JSON.parse(given);
  const kept = [];
  let peak = 0;
  for (let move = 1; move <= ${MOVES}; move++) {
    const headers = { authorization: 'Bearer ' + tokens[game.turn] };
    const answer = await handler({ headers, pathParameters: { id: game.id }, body: '{"version":' + game.version + '}' });
    if (answer.statusCode !== 200) throw new Error(answer.body);
    game = JSON.parse(answer.body);
    peak = Math.max(peak, process.memoryUsage.rss() / 2 ** 20);
    if (move % ${MOVES / 2} === 0) gc(), kept.push(process.memoryUsage().heapUsed / 2 ** 20);
  }
  console.log(JSON.stringify({ peak, kept }));`;

export async function* memory({ path, serve }) {
  progress(`Memory: ${figure(MOVES)} moves`);
  const server = await serve();
  const table = await startPig(server, { target: 1000 });
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [
      '--expose-gc',
      '--input-type=module',
      '-e',
      FUNCTION_ALONE,
      path('dist/functions/moves/roll.mjs'),
      JSON.stringify(table),
    ],
    {
      env: { ...process.env, PARLOUR_TABLE: 'parlour', PARLOUR_DYNAMODB_URL: server.dynamodb, PARLOUR_LOG: 'json' },
      maxBuffer: 2 ** 26,
    },
  );
  await server.stop();

  const { peak, kept } = JSON.parse(stdout.trim().split('\n').at(-1));
  yield {
    measure: 'Peak memory of `roll` over 10,000 moves',
    ours: `${figure(peak)} MB`,
    target: 'under 128 MB',
    met: peak < 128,
  };
  yield {
    measure: 'Its live heap after 10,000 moves',
    ours: `${figure(kept[1])} MB`,
    against: `after 5,000: ${figure(kept[0])} MB`,
    ratio: figure(kept[1] / kept[0]),
    target: 'not growing: at most 1.05',
    met: kept[1] <= 1.05 * kept[0],
  };
}
