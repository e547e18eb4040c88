import { directConnection } from '../../../lib/store/direct.ts';
import { at } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();

/** Sends a call once more if it fails, as the SDK does, but without the SDK's time limit. */
async function withResend(operation, body) {
  const answer = await stage.proxy.transport(operation, body).catch(() => [500]);
  return answer[0] < 500 ? answer : stage.proxy.transport(operation, body);
}

// So that nothing lapses or runs out of time on a slow machine, the games' clock is stopped and the requests' is slowed.
beforeEach(async () => {
  await stage.emptyTable();
  stage.freezeTime();
  const realNow = performance.now.bind(performance);
  jest.spyOn(performance, 'now').mockImplementation(() => realNow() / 10);
  const { send } = directConnection(withResend);
  jest.spyOn(stage.table.connection, 'send').mockImplementation((operation, input) => send(operation, input, 120_000));
});
afterEach(() => jest.restoreAllMocks());

const request = (player, players) => player.post('/v1/quick-match', { rules: 'pig', players });
const ask = async (player, players) => ok(await request(player, players));

/** Signs them up before the quotas apply, since they all come from one address. */
async function crowdOf(count) {
  const crowd = [];
  while (crowd.length < count) crowd.push(...(await stage.signUpMany(Math.min(40, count - crowd.length))));
  // A function reads the signing keys once in five minutes, which is no cost of a quick match.
  ok(await crowd[0].get('/v1/players/me'));
  stage.configure({ QUOTAS: 'on' });
  return crowd;
}

/** Expects each player in one game, which is full and under way, and gives that game's id by player. */
async function expectAllPlaying(crowd, size) {
  const games = [];
  for (let cursor = ''; cursor !== null;) {
    const page = ok(await stage.caller().get(`/v1/games?limit=100&cursor=${cursor}`));
    games.push(...page.games);
    ({ cursor } = page);
  }
  expect(games.map(({ status, seats }) => [status, seats.length])).toEqual(
    Array(crowd.length / size).fill(['active', size]),
  );
  const seated = games.flatMap(({ id, seats }) => seats.map(({ playerId }) => [playerId, id]));
  expect(seated.map(([playerId]) => playerId).sort()).toEqual(crowd.map(({ id }) => id).sort());
  return new Map(seated);
}

// The larger table has more races, and each that is lost costs three calls: the game's read, the blocks' and the write.
describe.each([
  [2, 100, 15],
  [4, 400, 17],
])('at tables of %d', (size, count, most) => {
  test(`${count} at once are all seated by one request, at no more than ${most} table calls each`, async () => {
    const crowd = await crowdOf(count);
    // With no pause after a lost race, the losers all meet again. That is the worst that chance can do.
    jest.spyOn(Math, 'random').mockReturnValue(0);
    let answers;
    const calls = await stage.callsOf(async () => (answers = await Promise.all(crowd.map((each) => ask(each, size)))));
    const gameOf = await expectAllPlaying(crowd, size);
    expect(answers.map(({ id }) => id)).toEqual(crowd.map(({ id }) => gameOf.get(id)));
    expect(calls.length / crowd.length).toBeLessThanOrEqual(most);
  });

  test('a crowd in which everybody asks twice at once gets one game each', async () => {
    const crowd = await crowdOf(40);
    const askers = crowd.flatMap((player) => [player, player]);
    const answers = await Promise.all(askers.map((player) => ask(player, size)));
    const gameOf = await expectAllPlaying(crowd, size);
    expect(answers.map(({ id }) => id)).toEqual(askers.map(({ id }) => gameOf.get(id)));
  });

  test('a crowd fills the game that was waiting, and passes one that was given up', async () => {
    const [quitter, early, ...others] = await crowdOf(41);
    await quitter.post(at(await ask(quitter, size), '/leave'));
    await ask(early, size);
    await Promise.all(others.map((player) => ask(player, size)));
    await expectAllPlaying([early, ...others], size);
  });

  test.each(['lose-answer', 'fail-after'])(
    'with the fault %s on one call in seven, those who go on asking are all seated once',
    async (fault) => {
      const crowd = await crowdOf(40);
      let calls = 0;
      stage.proxy.intercept = () => (++calls % 7 === 0 ? fault : undefined);
      let waiting = crowd;
      for (let rounds = 0; waiting.length > 0 && rounds < 30; rounds++) {
        const answers = await Promise.all(waiting.map((player) => request(player, size)));
        waiting = waiting.filter(
          (_, index) => answers[index].status === 503 || ok(answers[index]).status === 'waiting',
        );
        stage.wait(5000);
      }
      stage.proxy.intercept = null;
      await expectAllPlaying(crowd, size);
    },
  );
});
