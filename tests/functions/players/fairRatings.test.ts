import { writeRating } from '../../../lib/store/ratings.ts';
import { gamesWith } from '../../support/games.ts';
import { at, gameAmong, pass, playOn, ratedGame, send } from '../../support/play.ts';
import { bid, inPairs, removing, sealedAs } from '../../support/sealed.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage({
  games: gamesWith(sealedAs('sealed'), sealedAs('removing', removing), sealedAs('pairs', inPairs)),
});
beforeEach(() => stage.emptyTable());

const [MINUTE, DAY] = [60_000, 86_400_000];
const quickMatch = (player, more = {}) => player.post('/v1/quick-match', { rules: 'pig', ...more });
const ratingsOf = async (player) => ok(await player.get(`/v1/players/${player.id}`)).ratings;

async function changesIn(game, player) {
  await stage.deliver();
  return ok(await player.get(at(game))).ratingChanges;
}

function setRating({ id }, points) {
  const rating = { playerId: id, rules: 'pig', mu: 25 + (points - 1500) / 60, sigma: 4, games: 9, pending: {} };
  return writeRating(stage.database.table, { ...rating, revision: null }, true);
}

test.each([
  ['sealed', [9, 5, 5, 5, 2, 1], [158, 32, 32, 32, -95, -158]],
  ['pairs', [9, 1, 9, 1, 9], [105, -158, 105, -158, 105]],
])('ties and sides of %s with bids of %j change ratings by %j', async (rules, bids, changes) => {
  const players = await stage.signUpMany(bids.length);
  const game = await gameAmong(players, { rules, rated: true, options: { rounds: 1 } });
  for (const [seat, player] of players.entries()) ok(await send(player, game, bid(bids[seat])));
  expect(await changesIn(game, players[0])).toEqual(changes);
});

test.each(['sealed', 'removing'])('in %s, one who never moves is left out, and the others are rated', async (rules) => {
  const [ada, bo, absent] = await stage.signUpMany(3);
  const game = await gameAmong([ada, bo, absent], { rules, rated: true, turnSeconds: 60 });
  for (let round = 0; round < 2; round++) {
    const seen = ok(await ada.get(at(game)));
    ok(await send(ada, seen, bid(900)));
    ok(await send(bo, seen, bid(500)));
    stage.wait(MINUTE);
  }
  expect(await changesIn(game, ada)).toEqual([158, -158, 0]);
  expect(await ratingsOf(absent)).toEqual({});
});

test('a win over a player who deletes their account is worth what a win by their resignation is', async () => {
  const gains = [];
  for (const giveUp of [(loser, game) => loser.post(at(game, '/resign')), (loser) => loser.delete('/v1/players/me')]) {
    const [ada, strong] = await stage.signUpMany(2);
    await setRating(strong, 2200);
    const game = await ratedGame([ada, strong]);
    ok(await giveUp(strong, game));
    gains.push((await changesIn(game, ada))[0]);
  }
  expect(gains[0]).toBeGreaterThan(250);
  expect(gains[1]).toBe(gains[0]);
});

test.each([
  ['runs out of time', (player, game) => player.get(at(game))],
  ['is given up on', (player, game) => player.post(at(game, '/leave'))],
])('a resignation counts although the game is then abandoned, because a third who never moves %s', async (how, end) => {
  const players = await stage.signUpMany(3);
  const started = await gameAmong(players, { rated: true, turnSeconds: 600 });
  const game = await playOn(players, started, { moves: 2, choose: pass });
  ok(await players[1].post(at(game, '/resign')));
  stage.wait(how === 'is given up on' ? 2 * MINUTE : 10 * MINUTE);
  expect(ok(await end(players[0], game)).result.reason).toBe('abandoned');
  expect(await changesIn(game, players[0])).toEqual([158, -158, 0]);
});

test('a resignation before any move counts', async () => {
  const players = await stage.signUpMany(2);
  const game = await gameAmong(players, { rules: 'gin-rummy', rated: true });
  ok(await players[0].post(at(game, '/resign')));
  expect(await changesIn(game, players[0])).toEqual([-158, 158]);
});

test('with no clock, the seat that is awaited loses a rated game on time, 30 days after the last move', async () => {
  const players = await stage.signUpMany(2);
  const game = await ratedGame(players);
  expect(game).toMatchObject({ turn: 0, deadline: null });
  stage.wait(29 * DAY);
  const { turn } = ok(await send(players[0], game, { move: 'roll' }));
  stage.wait(29 * DAY);
  expect(ok(await players[0].get(at(game))).status).toBe('active');
  stage.wait(DAY);
  await stage.sweep();
  expect(ok(await players[0].get(at(game))).result).toEqual({ winner: 1 - turn, reason: 'timeout' });
  expect((await changesIn(game, players[0]))[turn]).toBe(-158);
});

describe('a player who lets quick matches lapse', () => {
  async function lapse(dodger, isGivenUp) {
    const other = await stage.signUp();
    ok(await quickMatch(dodger));
    const game = ok(await quickMatch(other));
    stage.wait(isGivenUp ? 15_000 : MINUTE);
    const ended = ok(await (isGivenUp ? other.post(at(game, '/leave')) : other.get(at(game))));
    expect(ended.result.reason).toBe('abandoned');
    return other;
  }

  test('three times in an hour waits ten minutes, also for a seat by id, and the others do not', async () => {
    const dodger = await stage.signUp();
    await lapse(dodger, true);
    await lapse(dodger, false);
    const waiting = ok(await quickMatch(await lapse(dodger, true)));
    const refused = await quickMatch(dodger);
    expect([outcome(refused), Number(refused.headers['retry-after'])]).toEqual([
      '429 rate-limited',
      expect.closeTo(600, -1),
    ]);
    expect(outcome(await dodger.post(at(waiting, '/join')))).toBe('429 rate-limited');
    stage.wait(10 * MINUTE);
    ok(await quickMatch(dodger));
  });

  test('less often than that does not wait', async () => {
    const dodger = await stage.signUp();
    for (let count = 0; count < 3; count++) {
      stage.wait(31 * MINUTE);
      await lapse(dodger, true);
    }
    expect(outcome(await quickMatch(dodger))).toBe('200');
  });
});

test("a quick match's creator can add a bot only while alone, and the queue then sends nobody there", async () => {
  const [ada, bo, cy] = await stage.signUpMany(3);
  const game = ok(await quickMatch(ada, { players: 3 }));
  ok(await quickMatch(bo, { players: 3 }));
  expect(outcome(await ada.post(at(game, '/bots'), { level: 'easy' }))).toBe('403 not-allowed');
  ok(await bo.post(at(game, '/leave')));
  ok(await ada.post(at(game, '/bots'), { level: 'easy' }));
  expect(ok(await quickMatch(cy, { players: 3 }))).toMatchObject({ rated: true, status: 'waiting' });
  stage.wait(5000);
  expect(ok(await quickMatch(ada, { players: 3 })).id).toBe(game.id);
});

test.each([
  ['an invitation', false, (players) => gameAmong(players, { rated: true })],
  [
    'a quick match joined by its id',
    false,
    async ([ada, bo]) => ok(await bo.post(at(ok(await quickMatch(ada)), '/join'))),
  ],
  [
    'a quick match',
    true,
    async ([ada, bo]) => {
      ok(await quickMatch(ada));
      stage.wait(14_000);
      return ok(await quickMatch(bo));
    },
  ],
])('in %s, a win over someone more than 400 points below gains: %s', async (_, gains, meet) => {
  const players = await stage.signUpMany(2);
  await setRating(players[0], 1901);
  const game = await playOn(players, await meet(players), { moves: 2, choose: pass });
  ok(await players[1].post(at(game, '/resign')));
  expect((await changesIn(game, players[0])).map(Math.sign)).toEqual([Number(gains), -1]);
});
