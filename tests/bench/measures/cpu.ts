import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { post, startPig } from '../driver.ts';
import { alternate, compared, spread } from '../rounds.ts';

const MOVES = 1000;
/** A player who never knocks loses a game in well over a hundred moves. */
const GIN_GAMES = 20;

// A process with nothing in it but the functions, logging as they do when deployed. It counts the CPU time of all its
// threads while a handler runs. Each function's first call is left out, since that is a cold start.
const FUNCTIONS_ALONE = `
  const [bundles, tables] = process.argv.slice(1).map((text) => JSON.parse(text));
  const handlers = {};
  let [moves, microseconds] = [0, 0];
  for (const { game, tokens } of tables) {
    while (moves < ${MOVES} && !game.result) {
      const { move, card } = game.legalMoves.find(({ move }) => move in bundles) ?? { move: 'roll' };
      const isWarm = move in handlers;
      handlers[move] ??= (await import(bundles[move])).handler;
      const headers = { authorization: 'Bearer ' + tokens[game.turn] };
      const event = { headers, pathParameters: { id: game.id }, body: JSON.stringify({ version: game.version, card }) };
      const before = process.cpuUsage();
      const answer = await handlers[move](event);
      const { user, system } = process.cpuUsage(before);
      if (answer.statusCode !== 200) throw new Error(answer.body);
      Object.assign(game, JSON.parse(answer.body));
      if (isWarm) [moves, microseconds] = [moves + 1, microseconds + user + system];
    }
  }
  if (moves < ${MOVES}) throw new Error('The games ended after ' + moves + ' moves.');
  console.log(microseconds / moves / 1000);`;

export async function* cpu({ path, serve }) {
  const server = await serve();
  const env = { ...process.env, PARLOUR_TABLE: 'parlour', PARLOUR_DYNAMODB_URL: server.dynamodb, PARLOUR_LOG: 'json' };
  const bundleOf = (move) => [move, path(`dist/functions/moves/${move}.mjs`)];
  async function msPerMove(bundles, tables) {
    const given = [Object.fromEntries(bundles), await Promise.all(tables)].map((each) => JSON.stringify(each));
    const flags = ['--input-type=module', '-e', FUNCTIONS_ALONE, ...given];
    const { stdout } = await promisify(execFile)(process.execPath, flags, { env, maxBuffer: 2 ** 26 });
    return Number(stdout.trim().split('\n').at(-1));
  }
  async function startGin() {
    const { token } = await post(`${server.url}/v1/players`, {});
    const settings = { rules: 'gin-rummy', bots: ['hard'], options: { target: 500 } };
    return { tokens: [token], game: await post(`${server.url}/v1/games`, settings, token) };
  }

  // Only rolling never ends it.
  const endlessPig = () => [startPig(server, { target: 1000 })];

  const times = await alternate('CPU', 5, {
    roll: () => msPerMove([bundleOf('roll')], endlessPig()),
    floor: () => msPerMove([['roll', path('dist/functions/floor.mjs')]], endlessPig()),
    gin: () =>
      msPerMove(['drawCard', 'pass', 'discardCard'].map(bundleOf), Array.from({ length: GIN_GAMES }, startGin)),
  });
  await server.stop();
  yield compared('CPU time of a roll, inside its function', times.roll, ['floor', times.floor], { unit: 'ms' });
  yield { measure: "The same of a Gin Rummy move, with the hard bot's replies", ours: spread(times.gin, 'ms') };
}
