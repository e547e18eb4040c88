import { defineConfig } from '../../../lib/index.ts';
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { writeRating } from '../../../lib/store/ratings.ts';
import { at } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const queues = {
  blitz: { players: 2, turnSeconds: 15, options: { target: 50 }, rated: true },
  casual: {},
  post: { turnSeconds: 86_400 },
};
const tables = { high: { options: { bigBlind: 20 } } };
const config = defineConfig({ games: [{ rules: 'pig', queues }, 'rummy', { rules: 'holdem', queues: tables }] });
const stage = useStage({ games: catalogueOf(config) });
beforeEach(async () => {
  await stage.emptyTable();
  stage.freezeTime();
});

const request = (player, body) => player.post('/v1/quick-match', { rules: 'pig', ...body });
const ask = async (player, body?) => ok(await request(player, body));

async function rated(...ratings) {
  const players = await stage.signUpMany(ratings.length);
  for (const [index, { id: playerId }] of players.entries()) {
    const skill = { mu: 25 + (ratings[index] - 1500) / 60, sigma: 3, games: 9 };
    await writeRating(stage.database.table, { playerId, rules: 'pig', ...skill, pending: {}, revision: null }, false);
  }
  return players;
}

describe('a named queue', () => {
  test('makes games on the terms that /v1/rules lists, apart from the other queues', async () => {
    const [ada, bob, eve] = await stage.signUpMany(3);
    const [{ queues: listed }] = ok(await ada.get('/v1/rules')).rules;
    expect(listed.blitz).toMatchObject({ players: 2, turnSeconds: 15, options: { target: 50, dice: 1 }, rated: true });
    expect(listed.casual).toMatchObject({ players: null, turnSeconds: 60, rated: false });

    const game = await ask(ada, { queue: 'blitz' });
    const { players, ...terms } = listed.blitz;
    expect(game).toMatchObject({ ...terms, queue: 'blitz', seats: { length: players } });
    expect(await ask(bob)).toMatchObject({ status: 'waiting', queue: null, turnSeconds: 60, rated: true });
    expect(await ask(eve, { queue: 'casual' })).toMatchObject({ status: 'waiting', rated: false });
    expect(await ask(eve, { queue: 'blitz' })).toMatchObject({ id: game.id, status: 'active', queue: 'blitz' });
  });

  test('that is slow keeps nobody from a quick game, and gives time for the first move', async () => {
    const [ada, bob] = await stage.signUpMany(2);
    await ask(ada, { queue: 'post' });
    const slow = await ask(bob, { queue: 'post' });
    expect(Date.parse(slow.firstMoveBy) - stage.now()).toBe(6 * 3_600_000);
    expect((await ask(ada, { queue: 'blitz' })).status).toBe('waiting');
    expect((await ask(ada, { queue: 'post' })).id).toBe(slow.id);
  });

  test('of an open table leads only to its own tables', async () => {
    const [ada, bob, eve] = await stage.signUpMany(3);
    const high = await ask(ada, { rules: 'holdem', queue: 'high', seatOptions: { chips: 200 } });
    expect(high.options.bigBlind).toBe(20);
    expect((await ask(bob, { rules: 'holdem', seatOptions: { chips: 200 } })).id).not.toBe(high.id);
    expect((await ask(eve, { rules: 'holdem', queue: 'high', seatOptions: { chips: 200 } })).id).toBe(high.id);
  });

  test.each([
    [{ queue: 'bullet' }, '"queue" must be one of blitz, casual, post for Pig.'],
    [{ queue: 'constructor' }, '"queue" must be one of blitz, casual, post for Pig.'],
    [{ queue: 'blitz', players: 3 }, '"players" must be 2 for this quick match of Pig.'],
  ])('refuses %j', async (body, detail) => {
    const answer = await request(await stage.signUp(), body);
    expect([outcome(answer), answer.body.detail]).toEqual(['400 invalid-request', detail]);
  });

  test.each([
    ['pig', { 'a b': {} }, /"a b": its name must be/],
    ['pig', { fast: { turnSecond: 5 } }, /"fast": there is no "turnSecond"/],
    ['pig', { fast: { options: { target: 1 } } }, /"options.target" is wrong/],
    ['pig', { fast: { players: 11 } }, /"players" is wrong/],
    ['pig', { fast: { incrementSeconds: 1 } }, /needs "bankSeconds"/],
    ['pig', { fast: null }, /must be an object/],
    ['pig', ['fast'], /`queues` as an object/],
    ['holdem', { fast: { rated: true } }, /an open table cannot be rated/],
  ])('of %s cannot be %j in the config', (rules, wrong, message) => {
    expect(() => defineConfig({ games: [{ rules, queues: wrong }] })).toThrow(message);
  });
});

describe('by skill', () => {
  test('a player meets the nearest who waits, and not the first', async () => {
    const [far, near, nearer, ada] = await rated(1100, 1380, 1560, 1490);
    const waiting = [await ask(far), await ask(near), await ask(nearer)];
    expect(waiting.map(({ status }) => status)).toEqual(['waiting', 'waiting', 'waiting']);
    expect(await ask(ada)).toMatchObject({ id: waiting[2].id, status: 'active' });
  });

  test('an unrated queue takes no notice of it', async () => {
    const [ada, bob] = await rated(900, 2400);
    await ask(ada, { queue: 'casual' });
    expect((await ask(bob, { queue: 'casual' })).status).toBe('active');
  });

  test.each([
    [1700, 4],
    [1900, 12],
    [4000, 16],
  ])(
    '1,500 and %d, asking at the same moments, meet after %d s, and the game counts as paired',
    async (rating, seconds) => {
      const players = await rated(1500, rating);
      const since = stage.now();
      let answers = await Promise.all(players.map((player) => ask(player)));
      while (answers.every(({ status }) => status === 'waiting') && stage.now() - since < 30_000) {
        stage.wait(4000);
        answers = await Promise.all(players.map((player) => ask(player)));
      }
      expect(stage.now() - since).toBe(seconds * 1000);
      const { id } = answers.find(({ status }) => status === 'active');
      expect((await stage.load(id)).game.lobby.walkIns).toEqual([]);
    },
  );

  test('one who goes on asking comes to one who asked once', async () => {
    const [ada, bob] = await rated(1000, 2000);
    await ask(ada);
    stage.wait(1000);
    const game = await ask(bob);
    stage.wait(30_000);
    expect(await ask(ada)).toMatchObject({ id: game.id, status: 'active' });
  });

  test('leaving a table that was joined by its id is no way to be paired at it', async () => {
    const [champion, novice] = await rated(2400, 1000);
    const game = await ask(novice, { players: 3 });
    ok(await champion.post(at(game, '/join')));
    ok(await champion.post(at(game, '/leave')));
    expect((await ask(champion, { players: 3 })).id).not.toBe(game.id);
  });
});
