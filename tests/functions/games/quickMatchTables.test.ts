import { deriveGameId } from '../../../lib/service/ids.ts';
import { keys } from '../../../lib/store/keys.ts';
import { getItem, putItem } from '../../../lib/store/table.ts';
import { gamesWith } from '../../support/games.ts';
import { at, gameAmong, isGameWrite } from '../../support/play.ts';
import { sealedAs } from '../../support/sealed.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const seating = (id, min, max) => sealedAs(id, { contract: { players: { min, max } } });
const stage = useStage({ games: gamesWith(seating('solo', 1, 1), seating('few', 1, 3), seating('trio', 3, 5)) });
beforeEach(async () => {
  await stage.emptyTable();
  stage.freezeTime();
});

const request = (player, body) => player.post('/v1/quick-match', { rules: 'pig', players: 4, ...body });
const ask = async (player, body?) => ok(await request(player, body));
const look = async (game) => ok(await stage.caller().get(at(game, '?since=0')));
const idsIn = ({ seats }) => seats.map((seat) => seat?.playerId ?? null);
const myGames = async (player) => ok(await player.get('/v1/players/me/games')).games.map(({ id }) => id);

/** Opens a second table, as a caller does who finds that the first one's numbers were drawn by requests that crashed. */
async function askPast(player, players = 4) {
  const key = keys.queue(`pig##${players}#15`);
  await putItem(stage.database.table, { ...key, drawn: 10 * players + 1 });
  return ask(player, { players });
}

describe('the table size', () => {
  test.each([
    ['pig', 2],
    ['few', 2],
    ['trio', 3],
  ])('of %s is %d unless given', async (rules, size) => {
    const players = await stage.signUpMany(size);
    const statuses = [];
    for (const player of players) statuses.push((await ask(player, { rules, players: null })).status);
    expect(statuses).toEqual([...Array(size - 1).fill('waiting'), 'active']);
  });

  test.each([
    [{ players: 11 }, '400 invalid-request', /"players" must be from 2 to 10 .* Pig/],
    [{ rules: 'rummy', players: 3 }, '400 invalid-request', /"players" must be 2 /],
    [{ rules: 'trio', players: 2 }, '400 invalid-request', /"players" must be from 3 to 5/],
    [{ rules: 'few', players: 1 }, '400 invalid-request', /"players"/],
    [{ rules: 'solo', players: null }, '403 not-allowed', /for one player/],
  ])('%j is refused', async (body, refusal, detail) => {
    const answer = await request(await stage.signUp(), body);
    expect([outcome(answer), answer.body.detail]).toEqual([refusal, expect.stringMatching(detail)]);
  });

  test('has a queue of its own', async () => {
    const [ada, bob, eve, zoe] = await stage.signUpMany(4);
    const [two, three] = [await ask(ada, { players: 2 }), await ask(bob, { players: '3' })];
    expect(idsIn(await ask(eve, { players: 3 }))).toEqual([bob.id, eve.id, null]);
    expect(await ask(zoe, { players: 2 })).toMatchObject({ id: two.id, status: 'active' });
    expect(three.id).not.toBe(two.id);
  });

  test('is changed by leaving, since a player gets back the match that they are in', async () => {
    const [ada, bob] = await stage.signUpMany(2);
    const four = await ask(ada);
    await ask(bob);
    expect((await ask(ada, { players: 3 })).id).toBe(four.id);
    await ada.post(at(four, '/leave'));
    const three = await ask(ada, { players: 3 });
    expect(idsIn(three)).toEqual([ada.id, null, null]);
    await ada.post(at(three, '/leave'));
    expect(idsIn(await ask(ada))).toEqual([ada.id, bob.id, null, null]);
  });

  test('is one of the two that a player asks for at once', async () => {
    const ada = await stage.signUp();
    const [three, four] = await Promise.all([ask(ada, { players: 3 }), ask(ada)]);
    expect([three.id, await myGames(ada)]).toEqual([four.id, [four.id]]);
  });
});

describe('a seat', () => {
  test('that is left goes to the next who asks, and the creator hands that part on', async () => {
    const [ada, bob, eve, ...later] = await stage.signUpMany(5);
    const game = await ask(ada);
    for (const player of [bob, eve]) await ask(player);
    for (let times = 0; times < 2; times++) {
      expect(ok(await ada.post(at(game, '/leave')))).toMatchObject({ status: 'waiting', you: null, creator: 1 });
    }
    for (const player of later) await ask(player);
    const full = await look(game);
    expect([full.status, idsIn(full)]).toEqual(['active', [later[0].id, bob.id, eve.id, later[1].id]]);
  });

  test('is filled however many have come and gone, until the game is worn out and its players move on', async () => {
    const [ada, bob] = await stage.signUpMany(2);
    const game = await ask(ada);
    for (let visits = 0; visits < 100; visits++) {
      expect((await ask(bob)).id).toBe(game.id);
      await bob.post(at(game, '/leave'));
    }
    const next = await ask(bob);
    expect(next.id).not.toBe(game.id);
    stage.wait(4000);
    expect(idsIn(await ask(ada))).toEqual([bob.id, ada.id, null, null]);
  });

  test("lapses by its own player's wait, and the last to lapse ends the game", async () => {
    const [ada, bob, eve] = await stage.signUpMany(3);
    const game = await ask(ada, { waitSeconds: 10 });
    await ask(bob, { waitSeconds: 30 });
    await ask(eve, { waitSeconds: 5 });
    stage.wait(4000);
    await ask(eve, { waitSeconds: 15 });
    stage.wait(6000);
    expect(idsIn(await look(game))).toEqual([null, bob.id, eve.id, null]);
    stage.wait(9000);
    await stage.sweep();
    expect((await stage.load(game.id)).game.match.setup.seats.filter(Boolean)).toMatchObject([{ playerId: bob.id }]);
    stage.wait(11_000);
    const { events } = await look(game);
    expect(events.slice(3).map(({ type, seat }) => [type, seat])).toEqual([
      ['leave', 0],
      ['leave', 2],
      ['abandon', null],
    ]);
  });

  test('that has lapsed does not count towards a full table', async () => {
    const [ada, bob, eve] = await stage.signUpMany(3);
    await ask(ada, { players: 3, waitSeconds: 5 });
    await ask(bob, { players: 3 });
    stage.wait(5000);
    expect(idsIn(await ask(eve, { players: 3 }))).toEqual([eve.id, bob.id, null]);
  });

  test('that is taken by id is kept for a minute, and asking finds it', async () => {
    const [ada, bob] = await stage.signUpMany(2);
    const game = await ask(ada, { waitSeconds: 5 });
    await bob.post(at(game, '/join'));
    stage.wait(59_000);
    expect(await ask(bob, { players: null })).toMatchObject({ id: game.id, you: 1, creator: 1 });
  });

  test("has its wait beside the data, and without it the longest wait is everyone's", async () => {
    const [ada, bob] = await stage.signUpMany(2);
    const game = await ask(ada, { waitSeconds: 20 });
    await ask(bob, { waitSeconds: 10 });
    const { keptUntil, ...item } = await getItem(stage.database.table, keys.game(game.id));
    expect(keptUntil.map((time) => time && time - stage.now())).toEqual([20_000, 10_000, 0, 0]);

    await putItem(stage.database.table, item);
    stage.wait(19_000);
    expect(idsIn(await look(game))).toEqual([ada.id, bob.id, null, null]);
  });
});

test('a quick match has no early start, and a creator who is alone may fill it with bots', async () => {
  const [ada, bob] = await stage.signUpMany(2);
  const game = await ask(ada, { players: 3 });
  await ask(bob, { players: 3 });
  expect(outcome(await ada.post(at(game, '/start')))).toBe('403 not-allowed');
  ok(await bob.post(at(game, '/leave')));
  ok(await ada.post(at(game, '/bots'), { level: 'easy' }));
  expect(ok(await ada.post(at(game, '/bots'), { level: 'easy' })).status).toBe('active');
});

describe('when numbers go unused', () => {
  test('those whom that has left alone meet when they ask again', async () => {
    const players = await stage.signUpMany(4);
    let draws = 0;
    stage.proxy.intercept = ({ input }) =>
      input.UpdateExpression?.startsWith('ADD drawn') && ++draws % 2 ? 'lose-answer' : undefined;
    for (const player of players) expect((await ask(player, { players: 2 })).status).toBe('waiting');
    stage.wait(2000);
    for (const player of players) await ask(player, { players: 2 });
    for (const player of players) expect((await ask(player, { players: 2 })).status).toBe('active');
  });

  test('a draw that was cut off is taken over, even by a request whose clock is behind', async () => {
    const [ada, bob] = await stage.signUpMany(2);
    const game = await ask(ada);
    stage.proxy.intercept = ({ pk }) => (pk?.startsWith('queue#') ? 'fail-after' : undefined);
    expect(outcome(await request(bob))).toBe('503 unavailable');

    // The second look at the ticket seems to take five seconds.
    const realNow = performance.now.bind(performance);
    let [spent, looks] = [0, 0];
    const clock = jest.spyOn(performance, 'now').mockImplementation(() => realNow() + spent);
    stage.proxy.intercept = ({ operation }) => void (operation === 'BatchGetItem' && ++looks === 2 && (spent = 5000));
    expect((await ask(bob).finally(() => clock.mockRestore())).id).toBe(game.id);
  });

  test('those who were passed over move when they ask again, at no charge and leaving no trace', async () => {
    const [ada, bob, eve, zoe] = await stage.signUpMany(4);
    stage.configure({ QUOTAS: 'on', GAMES_PER_HOUR: 1 });
    const passed = await ask(ada);
    const game = await askPast(bob);
    for (const player of [eve, zoe]) ok(await player.post(at(game, '/join')));
    expect((await ask(ada)).id).toBe(passed.id);

    stage.wait(2000);
    expect((await ask(bob)).id).toBe(game.id);
    expect(await ask(ada)).toMatchObject({ id: game.id, status: 'active' });
    expect(await myGames(ada)).toEqual([game.id]);
    expect((await look(passed)).result.reason).toBe('abandoned');
  });

  test('a slow request does not sit down again in the game that a quick one moved out of', async () => {
    const [ada, bob, eve, ...others] = await stage.signUpMany(5);
    const passed = await ask(ada);
    await ask(bob);
    const fuller = await askPast(eve);
    for (const player of others) ok(await player.post(at(fuller, '/join')));
    stage.wait(2000);
    let quick;
    stage.interleave(
      (call) => call.pk === `game#${passed.id}`,
      async () => (quick = await ask(ada)),
    );
    expect((await ask(ada)).id).toBe(quick.id);
    expect([idsIn(await look(passed)), await myGames(ada)]).toEqual([[null, bob.id, null, null], [quick.id]]);
  });

  test('a player whose game fills as they move out of it plays there', async () => {
    const [ada, bob, eve] = await stage.signUpMany(3);
    await ask(eve, { players: 2 });
    stage.wait(1000);
    const game = await askPast(ada, 2);
    stage.wait(2000);
    stage.interleave(isGameWrite, () => bob.post(at(game, '/join')));
    expect(await ask(ada, { players: 2 })).toMatchObject({ id: game.id, status: 'active' });
  });
});

test('a ticket as an earlier release wrote it leads to its matches, the oldest first', async () => {
  const [ada, bob] = await stage.signUpMany(2);
  const { table } = stage.database;
  const ids = [await deriveGameId({ table }, 'quick', 'pig', 7, 3), await deriveGameId({ table }, 'quick', 'pig', 9)];
  for (const id of ids)
    await putItem(table, { ...(await getItem(table, keys.game((await gameAmong([ada, bob])).id))), ...keys.game(id) });
  await putItem(table, { ...keys.ticket('pig', ada.id), place: 9, earlier: [7], earlierPlayers: [3] });
  for (const id of ids) {
    expect((await ask(ada)).id).toBe(id);
    ok(await ada.post(at({ id }, '/resign')));
  }
  expect((await ask(ada)).status).toBe('waiting');
});
