// No coin is made or lost: the club of docs/examples/club, under faults. docs/faults.md describes it.
import club from '../../../docs/examples/club/parlour.config.ts';
import { CLOUD_FAULTS } from './cloud.ts';
import { runClub } from './run.ts';
import { HOOK_FAULTS, NOTICE_FAULTS, Planned } from './unreliable.ts';

// The pauses between tries follow the simulated clock too.
jest.mock('node:timers/promises', () => ({
  ...jest.requireActual('node:timers/promises'),
  setTimeout: (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value)),
}));

const SEED = Number(process.env.TEST_SEED ?? 1);
const RUNS = Number(process.env.CLUB_RUNS ?? 1);
const [LEAST_MINUTES, MOST_MINUTES] = [12, 240];

const MUST_HAPPEN = [
  ...CLOUD_FAULTS,
  ...Object.keys({ ...HOOK_FAULTS, ...NOTICE_FAULTS }),
  ...['request repeated', 'request sent twice at once', 'member gave up', 'hook called again for a seat'],
  ...['seated by create', 'seated by join', 'seated by quick match', 'seats raced for'],
  ...['seat released unplayed', 'player left with chips', 'player went bust', 'second bonus paid'],
  ...['table ended', 'player removed', 'player banned', 'player erased'],
  ...['cup game made', 'prize paid'],
];
const missing = (counts) => MUST_HAPPEN.filter((name) => !counts[name]);

/** Whether a logged error goes back to one of the faults. */
function isPlanned(error) {
  if (error instanceof Planned || error.name === 'TableUnavailable' || error.code === 'unavailable') return true;
  return error.cause ? isPlanned(error.cause) : error.message.startsWith('There was no answer in');
}

const totals = {};
afterAll(() => RUNS > 1 && console.log(totals));

it.each(Array.from({ length: RUNS }, (_, run) => SEED + run))('makes and loses no coin, with seed %i', async (seed) => {
  const isEnough = (counts, minutes) => minutes > (missing(counts).length > 0 ? MOST_MINUTES : LEAST_MINUTES);

  const { wrong, counts, errors } = await runClub(club, { seed, members: 9, isEnough });

  for (const name of Object.keys(counts).sort()) totals[name] = (totals[name] ?? 0) + counts[name];
  expect(wrong).toEqual([]);
  expect(errors.filter((error) => !isPlanned(error))).toEqual([]);
  expect(counts['answers of 500']).toBeUndefined();
  expect(missing(counts)).toEqual([]);
  expect(counts['clock ran out']).toBeGreaterThan(0);
});

describe('the audit', () => {
  /** With no operator, since the books cannot tell what became of a payout to a player who is then erased. */
  async function runWith(onEvent, hasDoneHarm) {
    const isEnough = (_, minutes) => hasDoneHarm() || minutes > MOST_MINUTES;
    return (await runClub({ ...club, onEvent }, { seed: SEED, members: 4, hasOperator: false, isEnough })).wrong;
  }

  it('finds a payout that is not idempotent', async () => {
    let hasPaidTwice = false;
    async function onEvent(notice, server) {
      const { playerId, seatId, score } = notice.data;
      if (!score) return club.onEvent(notice, server);
      let isRepeat;
      await server.storage.update(playerId, 'wallet', (wallet) => {
        const { [seatId]: stake, ...stakes } = wallet.stakes;
        isRepeat = stake === undefined;
        return { ...wallet, coins: wallet.coins + score, stakes };
      });
      hasPaidTwice ||= isRepeat;
    }

    const wrong = await runWith(onEvent, () => hasPaidTwice);

    expect(wrong).toContainEqual(expect.stringMatching(/^\d+ coins were made/));
    expect(wrong).toContainEqual(expect.stringMatching(/has \d+ coins, and should have/));
  });

  it('finds a release that is lost', async () => {
    let lost;
    const onEvent = (notice, server) => {
      if (notice.data.score) lost ??= notice.data;
      return lost && notice.data.seatId === lost.seatId ? null : club.onEvent(notice, server);
    };

    const wrong = await runWith(onEvent, () => lost);

    expect(wrong).toContain(`${lost.score} coins were lost.`);
    expect(wrong).toContain(`${lost.playerId} has 1 stakes for 0 seats.`);
  });
});
