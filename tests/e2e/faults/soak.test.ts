import { setTimeout as sleep } from 'node:timers/promises';
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { seededRandom } from '../../../lib/engine/random.ts';
import { testStage } from '../../../lib/testing/stage/testStage.ts';
import { AUDIT_KINDS, PATIENCE_MS, startAuditor } from './auditor.ts';
import { CLUSTER_KINDS, startCluster } from './cluster.ts';
import { ERRAND_KINDS } from './errands.ts';
import { Gate } from './gate.ts';
import { History } from './history.ts';
import { lineupsOf } from './lineups.ts';
import { MEETING_KINDS } from './meeting.ts';
import { TABLE_KINDS } from './openTable.ts';
import config from './parlour.config.ts';
import { CLIENT_KINDS, signUp } from './players.ts';
import { PLAY_KINDS } from './playGame.ts';
import { Tally } from './tally.ts';

function setting(name, usual) {
  const value = Number(process.env[name] ?? usual);
  if (name in process.env && !(Number.isInteger(value) && value > 0))
    throw new Error(`${name} must be a whole number above 0.`);
  return value;
}

const IS_LONG = 'SOAK_MOVES' in process.env || 'SOAK_MINUTES' in process.env;
const MOVES = setting('SOAK_MOVES', IS_LONG ? Infinity : 500);
const MINUTES = setting('SOAK_MINUTES', Infinity);
const SEED = process.env.TEST_SEED ?? '1';

const LINEUPS = lineupsOf(IS_LONG ? 15 : 1);
const NAMES = Object.keys(LINEUPS);
/** A table spends most of its time waiting for a retry, a clock or a call that hangs, so it takes many to keep two cores busy. */
const TABLES = setting('SOAK_TABLES', NAMES.length * (IS_LONG ? 2 : 1));
const REQUESTS_AT_ONCE = IS_LONG ? 16 : 8;
const REGULARS = Math.max(8, TABLES / 2);
const KINDS = [
  CLUSTER_KINDS,
  CLIENT_KINDS,
  MEETING_KINDS,
  PLAY_KINDS,
  TABLE_KINDS,
  ERRAND_KINDS,
  NAMES.map(playedOut),
].flat();
/** The one lineup that brings each of these about. */
const SOURCES = {
  ...Object.fromEntries(TABLE_KINDS.map((kind) => [kind, "hold'em"])),
  ...Object.fromEntries(['twin undos', 'move out of turn', 'timer fired'].map((kind) => [kind, 'timers and undo'])),
  ...Object.fromEntries(['default move', 'bank charged'].map((kind) => [kind, 'banks and default moves'])),
};
/** A long run goes on after a finding, to show whether it comes again. */
const MAX_FAULTS = IS_LONG ? 50 : 1;

/** Guards against a run that never ends. None is a target. */
const MAX_MOVES = MOVES + 10_000;
const PLAY_MS = Math.min(60_000 * MINUTES, 900_000 + 250 * MOVES);

function playedOut(lineup) {
  return `played out: ${lineup}`;
}

const say = (line) => IS_LONG && process.stderr.write(`${line}\n`);

/** Keeps every table busy until the moves are made and every kind of trouble has been met, or the time is up. */
async function soak(run) {
  const giveUpAt = Date.now() + PLAY_MS;
  const { faults, tally } = run;
  run.isOver = () =>
    faults.length >= MAX_FAULTS ||
    Date.now() > giveUpAt ||
    (run.moves >= MOVES && (run.moves >= MAX_MOVES || tally.missing().length === 0));
  const random = seededRandom(`${SEED} regulars`);
  [run.operator, ...run.regulars] = await Promise.all(Array.from({ length: REGULARS + 1 }, () => signUp(run, random)));

  const playing = [];
  /** Once the moves are made, the run only waits for what it has not met. More games would slow those that it waits for. */
  function wantedLineups() {
    if (run.moves < MOVES) return NAMES;
    const missing = tally.missing();
    const sources = missing.map((kind) => SOURCES[kind] ?? NAMES.find((name) => playedOut(name) === kind));
    if (sources.every((name) => !name)) return NAMES;
    return NAMES.filter((name) => sources.includes(name) && playing.filter((each) => each === name).length < 3);
  }
  const keepPlaying = async (table) => {
    const choices = seededRandom(`${SEED} table ${table}`);
    for (let round = 0; !run.isOver(); round++) {
      const wanted = wantedLineups();
      const name = (playing[table] = wanted[(table + round) % wanted.length]);
      try {
        if (!name) await sleep(200);
        else if (await LINEUPS[name](run, choices)) tally.add(playedOut(name));
      } catch (error) {
        run.report([`${name}: ${error.stack}`]);
      }
      playing[table] = undefined;
    }
  };
  await Promise.all(Array.from({ length: TABLES }, (_, table) => keepPlaying(table)));
}

test(
  'all that is acknowledged happens exactly once, and no hidden card is shown, through faults, races and kills',
  async () => {
    const startedAt = Date.now();
    const minutes = () => ((Date.now() - startedAt) / 60_000).toFixed(1);
    const [tally, faults] = [new Tally(KINDS), []];
    const report = (found) => found.forEach((fault) => faults.push(fault) <= MAX_FAULTS && say(`FOUND ${fault}`));
    const run = { tally, faults, report, history: new History(report), moves: 0, players: new Map(), idle: [] };
    run.gate = new Gate(REQUESTS_AT_ONCE);
    run.cluster = await startCluster(SEED, run);
    run.server = testStage(catalogueOf(config), {}, { table: run.cluster.database.table }).server;
    run.auditor = startAuditor(run);
    const progress = setInterval(() => {
      const megabytes = Math.round(process.memoryUsage.rss() / 2 ** 20);
      say(
        `${minutes()} min: ${run.moves} moves, ${run.auditor.progress()}, ${faults.length} findings, ${megabytes} MB`,
      );
    }, 60_000);
    let exitCodes;
    try {
      await soak(run);
      const played = minutes();
      await run.cluster.calm();
      const games = faults.length < MAX_FAULTS ? await run.auditor.finish() : 0;
      const counts = {
        'minutes of play': Number(played),
        moves: run.moves,
        games,
        players: run.players.size,
        ...tally.counts,
      };
      for (const [what, count] of Object.entries(counts)) say(`${String(count).padStart(9)}  ${what}`);

      expect(faults.slice(0, 50)).toEqual([]);
      expect([...KINDS, ...AUDIT_KINDS].filter((kind) => !counts[kind])).toEqual([]);
      if (MINUTES === Infinity) expect(run.moves).toBeGreaterThanOrEqual(MOVES);
    } finally {
      clearInterval(progress);
      run.auditor.stop();
      exitCodes = await run.cluster.stop();
    }
    expect(exitCodes).toEqual([0, 0]);
  },
  PLAY_MS + 2 * PATIENCE_MS,
);
