// Prints what notices cost, for docs/costs.md: npx tsx tests/e2e/stack/measureNotices.ts
import { setTimeout as sleep } from 'node:timers/promises';
import { forgetAwsAccount } from '../../../lib/local/startup.ts';
import { keys } from '../../../lib/store/keys.ts';
import { getItem } from '../../../lib/store/table.ts';
import { startDatabase } from '../../support/database.ts';
import { itemBytes, startDatabaseProxy } from '../../support/databaseProxy.ts';
import { signUp } from '../../support/players.ts';
import { SECRET, startReceiver } from '../../support/receiver.ts';
import { startServer } from '../../support/server.ts';

const MOVES = 12;

forgetAwsAccount();
const [database, receiver] = [await startDatabase(), await startReceiver()];
const proxy = await startDatabaseProxy(database.url);
const webhook = { PARLOUR_WEBHOOK_URL: receiver.url, PARLOUR_WEBHOOK_SECRET: SECRET };

async function untilDelivered({ id }) {
  while ((await getItem(database.table, keys.game(id))).owed) await sleep(20);
}

/** Every call for the game that `action` leads to, the courier's too. */
async function costOf({ id }, action) {
  const [from, sentAt] = [proxy.calls.length, performance.now()];
  let ms;
  receiver.answer = () => void (ms = Math.round(performance.now() - sentAt));
  await action();
  await untilDelivered({ id });
  const calls = proxy.calls
    .slice(from)
    .filter(({ input, pk }) => JSON.stringify(input).includes(id) || pk?.startsWith('player#'));
  const count = (wanted) => calls.filter(({ isWrite }) => isWrite === wanted).length;
  return {
    reads: count(false),
    writes: count(true),
    bytes: itemBytes(calls.find(({ isWrite }) => isWrite).input.Item),
    ms,
  };
}

async function measure(env, rated = false) {
  const server = await startServer({
    flags: ['--dynamodb', proxy.url],
    env: { ...env, PARLOUR_TABLE: database.table.name },
  });
  try {
    const players = [await signUp(server.url), await signUp(server.url, 'Grace')];
    let game = await players[1].post(`/games/${(await players[0].post('/games', { rules: 'pig', rated })).id}/join`);
    await untilDelivered(game);
    const moves = [];
    // Each passes the turn.
    while (moves.length < MOVES)
      moves.push(await costOf(game, async () => (game = await players[game.turn].move(game, { move: 'hold' }))));
    const ending = await costOf(game, () => players[0].post(`/games/${game.id}/resign`));
    const delays = moves.flatMap(({ ms }) => ms ?? []).sort((a, b) => a - b);
    return { 'last move': moves.at(-1), ending, 'ms to the receiver': delays };
  } finally {
    await server.stop();
  }
}

try {
  console.log('No listener', await measure({}));
  console.log('No listener, rated', await measure({}, true));
  console.log('Endings only', await measure({ ...webhook, PARLOUR_EVENTS: 'game.finished' }));
  console.log('Every type', await measure(webhook));
} finally {
  await Promise.all([receiver.close(), proxy.stop(), database.stop()]);
}
