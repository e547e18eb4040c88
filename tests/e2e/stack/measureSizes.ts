// Prints the largest write at each table, for docs/deploying.md: npx tsx tests/e2e/stack/measureSizes.ts
import { itemBytes, startDatabaseProxy } from '../../support/databaseProxy.ts';
import { sensibleMove, signUp } from '../../support/players.ts';
import { startServer } from '../../support/server.ts';

const GAMES = 3;
const MOVES = 200;
const TABLES = { pig: [2, 10], rummy: [2], 'basic-rummy': [2, 6], 'gin-rummy': [2] };
const bulky = { nonce: 'n'.repeat(64), settings: { visibility: 'public', turnSeconds: 86_400 } };
const COMPANIES = [{ name: 'Grace' }, { name: 'M'.repeat(32), ...bulky }, { name: '🎲'.repeat(32), ...bulky }];

const database = await startServer({ env: { PARLOUR_LOG: 'off' } });
const proxy = await startDatabaseProxy(database.dynamodb);
const server = await startServer({ flags: ['--dynamodb', proxy.url], env: { PARLOUR_LOG: 'off' } });

async function largestWrite(rules, count, { name, nonce, settings }) {
  const players = await Promise.all(Array.from({ length: count }, () => signUp(server.url, name)));
  proxy.calls = [];
  for (let played = 0; played < GAMES; played++) {
    let game = await players[0].post('/games', { rules, players: count, nonce, ...settings });
    for (const player of players.slice(1)) game = await player.post(`/games/${game.id}/join`, { nonce });
    for (let moves = 0; moves < MOVES && game.status === 'active'; moves++) {
      const player = players[game.turn];
      if (game.you !== game.turn) game = await player.get(`/games/${game.id}`);
      game = await player.move(game, sensibleMove(game));
    }
  }
  return Math.max(...proxy.calls.filter(({ input }) => input.Item).map(({ input }) => itemBytes(input.Item)));
}

try {
  for (const [rules, sizes] of Object.entries(TABLES)) {
    for (const count of sizes) {
      const bytes = [];
      for (const company of COMPANIES) bytes.push(await largestWrite(rules, count, company));
      console.log(`${rules} for ${count}: ${bytes.join(', ')}`);
    }
  }
} finally {
  await server.stop();
  await proxy.stop();
  await database.stop();
}
