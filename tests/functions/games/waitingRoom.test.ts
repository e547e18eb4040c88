import { verifyRecord } from '../../../lib/engine/index.ts';
import { findRules } from '../../../lib/rules/games.ts';
import { at, isGameWrite, playOn, seatedGame } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();

async function room(settings = {}) {
  const [ada, bob, eve] = await stage.signUpMany(3);
  return { ada, bob, eve, game: ok(await ada.post('/v1/games', { rules: 'pig', ...settings })) };
}

describe('joining', () => {
  test('the last seat starts play, and joining again changes nothing', async () => {
    const { bob, game } = await room();
    const joined = ok(await bob.post(at(game, '/join'), { nonce: 'south' }));
    expect(joined).toMatchObject({ status: 'active', you: 1, turn: 0, events: [{ type: 'join' }, { type: 'start' }] });
    const again = ok(await bob.post(at(game, '/join'), { nonce: 'late' }));
    expect(again).toMatchObject({ version: joined.version, fairness: { nonces: ['', 'south'] } });
  });

  test('of twenty who want the last seat at once, one gets it and only that one lists the game', async () => {
    const { game } = await room();
    const crowd = await stage.signUpMany(20);
    const outcomes = (await Promise.all(crowd.map((player) => player.post(at(game, '/join'))))).map(outcome);
    expect(outcomes.toSorted()).toEqual(['200', ...Array(19).fill('409 game-full')]);
    const lists = await Promise.all(crowd.map(async (player) => ok(await player.get('/v1/players/me/games')).games));
    expect(lists.map((games) => games.length)).toEqual(outcomes.map((each) => Number(each === '200')));
  });

  test('nine who join a table of ten at once all sit down', async () => {
    const { ada, game } = await room({ players: 10 });
    const answers = await Promise.all((await stage.signUpMany(9)).map((player) => player.post(at(game, '/join'))));
    expect(answers.map((answer) => ok(answer).you).toSorted()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect(ok(await ada.get(at(game))).status).toBe('active');
  });

  test('a nonce that is acknowledged while another player joins is the one that counts', async () => {
    const { ada, bob, game } = await room({ nonce: 'old' });
    stage.interleave(isGameWrite, async () => ok(await ada.post(at(game, '/join'), { nonce: 'new' })));
    expect(ok(await bob.post(at(game, '/join')))).toMatchObject({
      status: 'active',
      fairness: { nonces: ['new', ''] },
    });
  });

  test('a nonce that loses that race is not acknowledged', async () => {
    const { ada, bob, game } = await room({ nonce: 'old' });
    stage.interleave(isGameWrite, async () => ok(await bob.post(at(game, '/join'))));
    expect(ok(await ada.post(at(game, '/join'), { nonce: 'new' })).fairness.nonces).toEqual(['old', '']);
  });
});

describe('adding a bot', () => {
  test('fills the seat that is named, once, or else the first open one', async () => {
    const { ada, game } = await room({ players: 3 });
    const named = ok(await ada.post(at(game, '/bots'), { level: 'hard', seat: 2 }));
    expect(ok(await ada.post(at(game, '/bots'), { level: 'hard', seat: 2 })).version).toBe(named.version);
    expect(ok(await ada.post(at(game, '/bots'), { level: 'Easy' }))).toMatchObject({
      status: 'active',
      seats: [{ playerId: ada.id }, { bot: 'easy' }, { bot: 'hard' }],
    });
    expect(outcome(await ada.post(at(game, '/bots'), { level: 'hard', seat: 2 }))).toBe('200');
    expect(outcome(await ada.post(at(game, '/bots'), { level: 'hard' }))).toBe('409 game-not-waiting');
  });

  test('seats one bot when the answer to its write is lost', async () => {
    const { ada, game } = await room({ players: 4 });
    const faults = ['lose-answer'];
    stage.proxy.intercept = (call) => isGameWrite(call) && faults.pop();
    expect(ok(await ada.post(at(game, '/bots'), { level: 'easy' })).seats.filter(Boolean)).toHaveLength(2);
  });

  test('three times at once seats three', async () => {
    const { ada, game } = await room({ players: 6 });
    stage.freezeTime();
    await Promise.all([1, 2, 3].map(() => ada.post(at(game, '/bots'), { level: 'easy' })));
    expect(ok(await ada.get(at(game))).seats.filter(Boolean)).toHaveLength(4);
  });

  test('is for the creator, and for an open seat', async () => {
    const { ada, bob, eve, game } = await room({ players: 3 });
    await bob.post(at(game, '/join'));
    const add = async (player, seat) => outcome(await player.post(at(game, '/bots'), { level: 'easy', seat }));
    expect([await add(eve, 2), await add(bob, 2), await add(ada, 1), await add(ada, 3)]).toEqual([
      '403 not-a-player',
      '403 not-allowed',
      '409 game-full',
      '400 invalid-request',
    ]);
  });
});

describe('starting early', () => {
  test('closes up the empty seats, and the game verifies', async () => {
    const { ada, bob, game } = await room({ players: 5, bots: ['easy'], options: { target: 20 } });
    await bob.post(at(game, '/join'), { nonce: 'b' });
    expect(outcome(await bob.post(at(game, '/start')))).toBe('403 not-allowed');
    const started = ok(await ada.post(at(game, '/start')));
    expect(started).toMatchObject({ scores: [0, 0, 0], fairness: { nonces: ['', 'b', ''] } });
    expect(ok(await ada.post(at(game, '/start'))).version).toBe(started.version);

    await playOn([ada, bob], started);
    expect(verifyRecord(ok(await ada.get(at(game, '/record'))), findRules).verdict).toBe('verified');
  });

  test('needs enough players', async () => {
    const { ada, game } = await room();
    expect((await ada.post(at(game, '/start'))).body).toMatchObject({ detail: expect.stringMatching(/needs 2/) });
  });
});

describe('leaving', () => {
  test('frees the seat, and whoever left has no say once another takes it', async () => {
    const { ada, bob, eve, game } = await room({ players: 3 });
    await bob.post(at(game, '/join'));
    const left = ok(await bob.post(at(game, '/leave')));
    expect(left).toMatchObject({ you: null, seats: [{}, null, null], events: [{ type: 'leave', seat: 1 }] });
    expect(ok(await bob.post(at(game, '/leave'))).version).toBe(left.version);

    await eve.post(at(game, '/join'));
    await ada.post(at(game, '/start'));
    await ada.post(at(game, '/moves/hold'));
    expect(outcome(await bob.post(at(game, '/moves/roll')))).toBe('403 not-a-player');
    expect(ok(await bob.get('/v1/players/me/games')).games).toEqual([]);
  });

  test('by the creator abandons the game', async () => {
    const { ada, bob, game } = await room();
    const result = { winner: null, reason: 'abandoned' };
    expect(ok(await ada.post(at(game, '/leave')))).toMatchObject({ status: 'finished', result, view: null });
    expect(outcome(await ada.post(at(game, '/leave')))).toBe('200');
    expect(outcome(await bob.post(at(game, '/join')))).toBe('409 game-not-waiting');
    expect(verifyRecord(ok(await ada.get(at(game, '/record'))), findRules).verdict).toBe('verified');
  });

  test('is refused once play has started', async () => {
    const { players, game } = await seatedGame(stage, { rules: 'pig' });
    expect(outcome(await players[1].post(at(game, '/leave')))).toBe('409 game-not-waiting');
  });
});
