import { seededRandom } from '../../../lib/engine/random.ts';
import { at } from '../../support/play.ts';
import { ok } from '../../support/stage.ts';
import { audit } from './audit.ts';
import { CLUSTER_KINDS, startCluster } from './cluster.ts';
import { LINEUPS, PLAY_KINDS, playGame } from './playGame.ts';
import { RETRY_KINDS } from './retrying.ts';
import { Tally } from './tally.ts';

const MOVES = Number(process.env.SOAK_MOVES ?? 400);
if (!Number.isInteger(MOVES) || MOVES < 1) throw new Error('SOAK_MOVES must be a whole number above 0, such as 10000.');

const SEED = process.env.TEST_SEED ?? '1';

/** Every lineup has to play a game out, and more tables would only play on while the longest one does. */
const TABLES = Object.keys(LINEUPS).length * (MOVES < 1000 ? 1 : 2);

/** Guards against a run that never ends. Neither is a target. */
const MAX_MOVES = MOVES + 10_000;
const PLAY_MS = 300_000 + 250 * MOVES;
const WIND_DOWN_MS = 120_000;

/** Keeps every table busy until the moves are made and every kind of trouble has been met, or one table fails. */
async function soak(cluster, tally) {
  const giveUpAt = Date.now() + PLAY_MS;
  const [ledgers, faults] = [[], []];
  const run = {
    cluster,
    tally,
    moves: 0,
    isOver: () =>
      faults.length > 0 || Date.now() > giveUpAt || run.moves >= (tally.missing().length > 0 ? MAX_MOVES : MOVES),
  };
  const lineups = Object.keys(LINEUPS);
  const keepPlaying = async (table) => {
    const random = seededRandom(`${SEED} table ${table}`);
    for (let round = 0; !run.isOver(); round++) {
      ledgers.push(await playGame(run, random, lineups[(table + round) % lineups.length]));
    }
  };
  const tables = Array.from({ length: TABLES }, (_, table) => keepPlaying(table));
  await Promise.all(tables.map((table) => table.catch((error) => faults.push(error.message))));
  return { moves: run.moves, ledgers, faults };
}

/** Each player came for one game, so a creation that happened twice shows in their list. */
async function auditLists({ id, people }) {
  const faults = [];
  for (const { player, seat } of people) {
    const listed = ok(await player.get('/v1/players/me/games')).games.map((game) => game.id);
    if (listed.join() !== (seat === null ? '' : id)) faults.push(`${id} wrong list: ${player.id} has [${listed}]`);
  }
  return faults;
}

test(
  'each acknowledged move is stored exactly once, through table faults, races and killed servers',
  async () => {
    const tally = new Tally([...CLUSTER_KINDS, ...RETRY_KINDS, ...PLAY_KINDS]);
    const cluster = await startCluster(SEED, tally);
    let exitCodes;
    try {
      const { moves, ledgers, faults } = await soak(cluster, tally);
      await cluster.calm();
      for (const ledger of ledgers) {
        const record = ok(await ledger.people[0].player.get(at(ledger, '/record')));
        faults.push(...audit(ledger, record), ...(await auditLists(ledger)));
      }
      if (process.env.SOAK_MOVES) console.table({ moves, games: ledgers.length, ...tally.counts });

      expect(faults).toEqual([]);
      expect(tally.missing()).toEqual([]);
      expect(moves).toBeGreaterThanOrEqual(MOVES);
    } finally {
      exitCodes = await cluster.stop();
    }
    expect(exitCodes).toEqual([0, 0]);
  },
  PLAY_MS + WIND_DOWN_MS,
);
