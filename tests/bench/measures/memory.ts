import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startPig } from '../driver.ts';
import { figure, guard, progress } from '../rounds.ts';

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
    Object.assign(game, JSON.parse(answer.body));
    peak = Math.max(peak, process.memoryUsage.rss() / 2 ** 20);
    if (move % ${MOVES / 2} === 0) gc(), kept.push(process.memoryUsage().heapUsed / 2 ** 20);
  }
  console.log(JSON.stringify({ peak, kept }));`;

export async function* memory({ path, serve }) {
  const server = await serve();
  async function run(name, file, nodeFlags = []) {
    progress(`Memory: ${figure(MOVES)} moves of ${name}`);
    const given = [path(`dist/functions/${file}.mjs`), JSON.stringify(await startPig(server, { target: 1000 }))];
    const env = {
      ...process.env,
      PARLOUR_TABLE: 'parlour',
      PARLOUR_DYNAMODB_URL: server.dynamodb,
      PARLOUR_LOG: 'json',
    };
    const flags = [...nodeFlags, '--expose-gc', '--input-type=module', '-e', FUNCTION_ALONE, ...given];
    const { stdout } = await promisify(execFile)(process.execPath, flags, { env, maxBuffer: 2 ** 26 });
    return JSON.parse(stdout.trim().split('\n').at(-1));
  }
  const [roll, floor] = [await run('roll', 'moves/roll'), await run('the floor', 'floor')];
  const confined = await run('roll in a small heap', 'moves/roll', [
    '--max-semi-space-size=6',
    '--max-old-space-size=64',
  ]);
  await server.stop();

  const peakRow = (measure, { peak }) => ({
    measure,
    ours: `${figure(peak)} MB`,
    target: 'under 128 MB',
    met: peak < 128,
  });
  yield {
    ...peakRow('Peak memory of `roll` over 10,000 moves', roll),
    against: `floor: ${figure(floor.peak)} MB`,
    ratio: figure(roll.peak / floor.peak),
  };
  yield peakRow('The same, with its heap limited', confined);
  const [halfway, end] = roll.kept;
  yield guard({
    measure: 'The live heap of `roll` after 10,000 moves',
    ours: `${figure(end)} MB`,
    against: `after 5,000: ${figure(halfway)} MB`,
    ratio: figure(end / halfway),
    target: 'not growing: at most 1.05',
    met: end <= 1.05 * halfway,
  });
}
