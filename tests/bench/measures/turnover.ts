import { createClient } from '../../../lib/client/index.ts';
import { directConnection } from '../../../lib/store/direct.ts';
import { openTable } from '../../../lib/store/table.ts';
import { testStage } from '../../../lib/testing/stage/testStage.ts';
import { startDatabase } from '../../support/database.ts';
import { itemBytes } from '../../support/databaseProxy.ts';
import { games } from '../../support/games.ts';
import { figure, progress, required } from '../rounds.ts';

const SEATS = 9;
const PEOPLE = 300;
/** Each hand has as many events as the last, so over these a page of 16 fills once at every point of a hand. */
const HANDS = 16;
/** Every stack then takes as many bytes as any other, whoever wins. */
const CHIPS = 10_000;

/** A seat stores the version at which its holder sat down, and a later one takes two bytes more. */
const COSTS = { requests: ['Requests', 1], read: ['Bytes read', 1.02], written: ['Bytes written', 1.02] };

const shown = (mean) => mean.toLocaleString('en', { maximumSignificantDigits: 4 });

export async function* turnover() {
  const [crowded, quiet] = [await costOfAMove(PEOPLE), await costOfAMove(SEATS)];
  for (const [cost, [title, atMost]] of Object.entries(COSTS)) {
    yield required({
      measure: `${title} for a move, at a Hold'em table that has had ${PEOPLE} people`,
      ours: shown(crowded[cost]),
      against: `nine people: ${shown(quiet[cost])}`,
      ratio: figure(crowded[cost] / quiet[cost]),
      target: `at most ${atMost}`,
      met: crowded[cost] <= atMost * quiet[cost],
    });
  }
}

/** Both tables play as many hands, so that they differ only in who has come and gone. */
async function costOfAMove(people) {
  progress(`A table that has had ${people} people`);
  const database = await startDatabase();
  const meter = metered(database.transport);
  const startedAt = Date.now();
  const table = openTable(database.table.name, directConnection(meter.transport));
  const stage = testStage(games, {}, { table, now: () => startedAt });

  let arrivals = 0;
  async function newcomer() {
    const player = createClient(stage);
    await player.signUp({ name: `Guest ${100 + arrivals++}` });
    return player;
  }
  const seatOptions = { chips: CHIPS };
  const players = [await newcomer()];
  const { id } = await players[0].startGame({ rules: 'holdem', options: { maxChips: CHIPS }, seatOptions });
  async function fill(seat) {
    players[seat] = await newcomer();
    await players[seat].joinGame(id, { seat, seatOptions });
  }

  /** Everyone checks or calls to the showdown. Gives what each move cost. */
  async function playHand() {
    let game = await players[0].getGame(id);
    if (game.view.street === null) {
      stage.wait(Date.parse(game.dueAt) - stage.now());
      await stage.sweep();
      game = await players[0].getGame(id);
    }
    const costs = [];
    while (game.view.street !== null) {
      const { bets } = game.view;
      const move = bets[game.turn] < Math.max(...bets) ? 'call' : 'check';
      meter.reset();
      game = await players[game.turn].move(game, { move });
      costs.push({ ...meter.cost });
    }
    return costs;
  }

  for (let seat = 1; seat < SEATS; seat++) await fill(seat);
  for (let hand = 0; hand < PEOPLE / SEATS + 2; hand++) {
    await playHand();
    for (let seat = 0; seat < SEATS && arrivals < people; seat++) {
      await players[seat].leave(id);
      await fill(seat);
    }
  }
  if (arrivals !== people) throw new Error(`Only ${arrivals} people came.`);
  const costs = [];
  for (let hand = 0; hand < HANDS; hand++) costs.push(...(await playHand()));
  await database.stop();
  const meanOf = (cost) => costs.reduce((sum, each) => sum + each[cost], 0) / costs.length;
  return Object.fromEntries(Object.keys(COSTS).map((cost) => [cost, meanOf(cost)]));
}

/** Counts the calls to DynamoDB, and the bytes of the items that go each way. */
function metered(forward) {
  const meter = {
    reset: () => (meter.cost = { requests: 0, read: 0, written: 0 }),
    async transport(operation, body) {
      const answer = await forward(operation, body);
      meter.cost.requests++;
      meter.cost.written += bytesIn({ ...JSON.parse(body), Key: null });
      meter.cost.read += bytesIn(JSON.parse(answer[1]));
      return answer;
    },
  };
  meter.reset();
  return meter;
}

/** Of every item in a call or its answer, however the operation nests them. */
function bytesIn(value) {
  if (typeof value !== 'object' || value === null) return 0;
  return value.pk?.S ? itemBytes(value) : Object.values(value).reduce((sum, each) => sum + bytesIn(each), 0);
}
