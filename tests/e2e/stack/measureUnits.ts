// Prints what a move consumes, for docs/costs.md: npx tsx tests/e2e/stack/measureUnits.ts
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { playToTheEnd, signUp } from '../../support/players.ts';
import { listen } from '../../support/loopback.ts';
import { startServer } from '../../support/server.ts';

const GAMES = 10;
const READS = /GetItem|Query/;

const used = { reads: 0, writes: 0 };
const database = await startServer({ env: { PARLOUR_LOG: 'off' } });

/** Asks the database what each call consumed. */
const meter = await listen(
  createServer(async (request, response) => {
    const { headers } = request;
    delete headers['content-length'];
    const body = JSON.stringify({ ...(await json(request)), ReturnConsumedCapacity: 'TOTAL' });
    const answer = await fetch(database.dynamodb, { method: 'POST', headers, body });
    const result = await answer.json();
    used[READS.test(headers['x-amz-target']) ? 'reads' : 'writes'] += result.ConsumedCapacity?.CapacityUnits ?? 0;
    response.writeHead(answer.status).end(JSON.stringify(result));
  }),
);
const server = await startServer({ flags: ['--dynamodb', meter.url], env: { PARLOUR_LOG: 'json' } });

async function measure(rules: string, bots: string[]) {
  const total = { moves: 0, reads: 0, writes: 0 };
  const metered = (player) => ({
    ...player,
    async move(...args) {
      const before = { ...used };
      const game = await player.move(...args);
      total.moves++;
      total.reads += used.reads - before.reads;
      total.writes += used.writes - before.writes;
      return game;
    },
  });
  const players = [metered(await signUp(server.url)), metered(await signUp(server.url, 'Grace'))];
  for (let played = 0; played < GAMES; played++) {
    const { id } = await players[0].post('/games', {
      rules,
      bots,
      options: rules.endsWith('-rummy') ? { target: 0 } : {},
    });
    if (bots.length === 0) await players[1].post(`/games/${id}/join`);
    await playToTheEnd(id, players);
  }
  const perMove = (units: number) => (units / total.moves).toFixed(2);
  const against = bots[0] ? `a ${bots[0]} bot` : 'a person';
  console.log(
    `${rules} against ${against}: ${total.moves} moves, ${perMove(total.reads)} read and ${perMove(total.writes)} write units each`,
  );
}

try {
  for (const rules of ['pig', 'rummy', 'basic-rummy', 'gin-rummy']) {
    await measure(rules, []);
    await measure(rules, ['medium']);
  }
  const line = server
    .output()
    .split('\n')
    .find((text) => text.includes('"route":"roll"'));
  console.log(`A move logs ${line.length} bytes.`);
} finally {
  await server.stop();
  await meter.close();
  await database.stop();
}
