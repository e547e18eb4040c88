// Quick match through the real handlers, on a clock that moves only between requests.
import { createClient } from '../../../lib/client/index.ts';
import { seededRandom } from '../../../lib/engine/random.ts';
import { directConnection } from '../../../lib/store/direct.ts';
import { writeRating } from '../../../lib/store/ratings.ts';
import { openTable } from '../../../lib/store/table.ts';
import { testStage } from '../../../lib/testing/stage/testStage.ts';
import { startDatabase } from '../../support/database.ts';
import { games } from '../../support/games.ts';
import { figure, median, progress, required } from '../rounds.ts';

/** As often as the web app asks. */
const ASK_EVERY_MS = 4000;
const GIVE_UP_MS = 60_000;

export async function* pairing() {
  const random = seededRandom('pairing');
  const spread = (count) => Array.from({ length: count }, () => 1000 + random.below(1001));
  const row = (measure, ours, target, met) => required({ measure: `Quick match: ${measure}`, ours, target, met });

  const { gaps } = await simulate(spread(200).map((rating) => ({ rating, at: random.below(10_000) })));
  const gap = median(gaps);
  yield row('median gap among 200 players from 1,000 to 2,000', `${gap} points`, 'under 100', gap < 100);

  const { longestMs: atOnce } = await simulate([{ at: 0 }, { at: 1 }]);
  yield row('the wait of two newcomers', `${figure(atOnce / 1000)} s`, 'none', atOnce === 0);

  const waits = [];
  for (const rating of [1100, 1300, 2000, 4000])
    for (const at of [0, 1, 2000, 3999])
      waits.push(
        (
          await simulate([
            { rating: 1000, at: 0 },
            { rating, at },
          ])
        ).longestMs,
      );
  const longest = Math.max(...waits);
  yield row('the longest wait of two players alone', `${figure(longest / 1000)} s`, 'at most 20 s', longest <= 20_000);

  for (const [who, ratings] of [
    ['newcomers', Array(400).fill(undefined)],
    ['players from 1,000 to 2,000', spread(400)],
  ]) {
    const { calls } = await simulate(ratings.map((rating) => ({ rating, at: 0 })));
    yield row(`table calls each, for 400 ${who} at once`, figure(calls / 400), 'at most 15', calls <= 15 * 400);
  }
}

/**
 * Each asks at their time, and again while their game waits. Throws unless all end up in one game each. The longest wait
 * counts from the last arrival.
 */
async function simulate(arrivals) {
  progress(`${arrivals.length} players in a queue`);
  const database = await startDatabase();
  const startedAt = Date.now();
  let [calls, time] = [0, 0];
  const connection = directConnection((...call) => (calls++, database.transport(...call)));
  const environment = { table: openTable(database.table.name, connection), now: () => startedAt + time };
  const stage = testStage(games, { settings: { PARLOUR_QUOTAS: 'on', PARLOUR_SIGNUPS_PER_HOUR: 1000 } }, environment);
  // Read past the counter, as a socket would tell them.
  const table = openTable(database.table.name, directConnection(database.transport));
  const onlooker = createClient(testStage(games, {}, { ...environment, table }));

  const players = [];
  for (const { rating, at } of arrivals) {
    const client = createClient(stage);
    const { id } = (await client.signUp()).player;
    const skill = { mu: 25 + (rating - 1500) / 60, sigma: 3, games: 9, pending: {}, revision: null };
    if (rating) await writeRating(table, { playerId: id, rules: 'pig', ...skill }, false);
    players.push({ id, client, rating, at });
  }
  await players[0].client.me();

  calls = 0;
  let pairedAt = 0;
  const isPlaying = async ({ game }) => game && (await onlooker.getGame(game.id)).status === 'active';
  for (let waiting = players; waiting.length > 0; waiting = waiting.filter(({ at }) => at < Infinity)) {
    time = Math.min(...waiting.map(({ at }) => at));
    if (time > GIVE_UP_MS) throw new Error(`${waiting.length} players were never paired.`);
    const due = waiting.filter(({ at }) => at === time);
    for (const player of due) if (await isPlaying(player)) player.at = Infinity;
    const asking = due
      .filter(({ at }) => at < Infinity)
      .map(async (player) => {
        player.game = await player.client.quickMatch({ rules: 'pig' });
        player.at += ASK_EVERY_MS;
        pairedAt = time;
      });
    await Promise.all(asking);
  }

  const tables = [];
  for (let cursor; cursor !== null;) {
    const page = await onlooker.publicGames({ limit: 100, cursor });
    tables.push(...page.games.map(({ seats }) => seats.map((seat) => players.find(({ id }) => id === seat?.playerId))));
    ({ cursor } = page);
  }
  await database.stop();
  const seated = tables.flat();
  if (seated.length !== players.length || new Set(seated.filter(Boolean)).size !== players.length)
    throw new Error('Somebody has no seat, or two.');
  const longestMs = pairedAt - Math.max(...arrivals.map(({ at }) => at));
  return { calls, longestMs, gaps: tables.map(([one, other]) => Math.abs(one.rating - other.rating)) };
}
