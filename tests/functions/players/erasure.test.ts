import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { verifyRecord } from '../../../lib/engine/index.ts';
import { DAY_MS } from '../../../lib/game/clock.ts';
import { keys } from '../../../lib/store/keys.ts';
import { deleteItems, getItem, putItem } from '../../../lib/store/table.ts';
import { at, gameAmong, isGameWrite, playRated, ratedGame } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
const anyone = stage.caller();
const NAME = 'Forgettable';
const SECOND_PASS = 90_000;

let ada, bo;
beforeEach(async () => {
  await stage.emptyTable();
  // The table is then known to be new, so no migration adds rows of its own.
  await stage.sweep();
  [ada, bo] = [await stage.signUp(NAME), await stage.signUp('Bo')];
});

/** The items that hold her name or her words, or that are hers, less the mark and the counts that expire by themselves. */
async function traces() {
  const { Items } = await stage.database.client.send(new ScanCommand({ TableName: stage.database.table.name }));
  const holds = (item) => `${JSON.stringify(item)} ${Buffer.from(item.data?.B ?? [])}`.includes(NAME);
  const isHers = ({ pk, sk, ttl }) => `${pk.S} ${sk.S}`.includes(ada.id) && sk.S !== 'profile' && !ttl;
  return Items.filter((item) => holds(item) || isHers(item)).map(({ sk }) => sk.S);
}

test('deleting a player takes them out of their games, and leaves Records that verify', async () => {
  let finished;
  for (let count = 0; count < 5; count++) finished = await playRated(stage, [ada, bo]);
  const active = await ratedGame([ada, bo]);
  const hosted = ok(await ada.post('/v1/games', { rules: 'pig' }));
  const joined = await gameAmong([bo, ada], { players: 3 });
  for (const player of [ada, bo]) ok(await player.post(at(finished, '/chat'), { text: `Said by ${player.name}` }));
  const { code } = ok(await ada.post('/v1/players/me/link'));
  ok(await ada.get('/v1/players/me/games?turn=mine'));
  expect((await traces()).length).toBeGreaterThan(15);

  for (let count = 0; count < 2; count++)
    expect(await ada.delete('/v1/players/me')).toMatchObject({ status: 204, body: undefined });
  await stage.deliver();

  expect((await traces()).filter((sk) => !/^(player|unfinished|sittings)#/.test(sk))).toEqual([]);
  expect(outcome(await ada.get('/v1/players/me/games'))).toBe('401 unauthenticated');
  stage.wait(SECOND_PASS);
  await stage.sweep();
  expect(await traces()).toEqual([]);
  const record = ok(await bo.get(at(finished, '/record')));
  expect(record.seats[0].name).toBe('Deleted player');
  expect(verifyRecord(record, stage.games.findRules).verdict).toBe('verified');
  expect(ok(await bo.get(at(active)))).toMatchObject({ winners: [1], ratingChanges: [0, expect.any(Number)] });
  expect((await stage.load(hosted.id)).game.match.position.result.reason).toBe('abandoned');
  expect(ok(await bo.get(at(joined))).seats[1]).toBeNull();
  expect(ok(await bo.get(at(finished, '/chat'))).messages).toMatchObject([{ id: 2, text: 'Said by Bo' }]);
  expect(ok(await anyone.get('/v1/leaderboards/pig')).players).toMatchObject([
    { place: 1, player: { id: bo.id }, games: 6 },
  ]);

  // Nothing brings her back.
  const own = ['/v1/players/me/token', '/v1/players/me/link', at(joined, '/join')].map((path) => ada.post(path));
  own.push(ada.post(at(finished, '/rematch')), ada.post(at(finished, '/chat'), { text: 'Boo' }));
  own.push(ada.post('/v1/games', { rules: 'pig' }), ada.post('/v1/quick-match', { rules: 'pig' }));
  own.push(anyone.post('/v1/players/link', { code }));
  expect((await Promise.all(own)).map(outcome)).toEqual(Array(8).fill('401 unauthenticated'));
  expect(outcome(await anyone.get(`/v1/players/${ada.id}`))).toBe('404 not-found');
  expect(outcome(await bo.post('/v1/games', { rules: 'pig', invite: [ada.id] }))).toBe('404 not-found');
  expect(outcome(await bo.post(at(finished, '/rematch')))).toBe('403 not-allowed');
  expect(await traces()).toEqual([]);
});

test('once its mark is written, an erasure that is cut short at any call is finished by the sweep', async () => {
  // The mark is the second call, after a read of the profile.
  let number = 2;
  for (let seen = Infinity; seen >= number;) {
    const game = await gameAmong([ada, bo]);
    ok(await ada.post(at(game, '/chat'), { text: NAME }));
    [number, seen] = [number + 1, 0];
    stage.proxy.intercept = ({ pk }) => (pk !== 'keyring' && ++seen >= number ? 'fail' : undefined);
    await ada.delete('/v1/players/me');
    stage.proxy.intercept = null;
    stage.wait(SECOND_PASS);
    await stage.sweep();
    expect(await traces()).toEqual([]);
    ada = await stage.signUp(NAME);
  }
  expect(number).toBeGreaterThan(6);
  expect((await stage.callsOf(stage.sweep)).filter(({ sk }) => sk === 'profile')).toEqual([]);
});

test.each([
  ['a seat', isGameWrite, (room) => ada.post(at(room, '/join'))],
  ['a message', ({ sk }) => sk?.startsWith('message#'), (_, game) => ada.post(at(game, '/chat'), { text: NAME })],
  [
    'a rating',
    ({ isWrite, pk, sk }) => isWrite && pk?.includes(ada.id) && sk.startsWith('rating#'),
    () => stage.deliver(),
  ],
])('%s that was already on its way is cleared too', async (_, isLastWrite, act) => {
  const game = await ratedGame([ada, bo]);
  ok(await bo.post(at(game, '/resign')));
  const room = ok(await bo.post('/v1/games', { rules: 'pig' }));
  let erasure;
  stage.interleave(isLastWrite, async () => (erasure = await ada.delete('/v1/players/me')));
  await act(room, game);
  expect(erasure.status).toBe(204);
  expect(await traces()).not.toEqual([]);

  stage.wait(SECOND_PASS);
  await stage.sweep();
  expect(await traces()).toEqual([]);
});

test('a game that does not load at the time is cleared once it does', async () => {
  const { table } = stage.database;
  const game = await gameAmong([ada, bo]);
  const sound = await getItem(table, keys.game(game.id));
  await putItem(table, { ...sound, format: 99 });
  ok(await ada.delete('/v1/players/me'));
  stage.wait(SECOND_PASS);
  await stage.sweep();
  expect(await traces()).toContain('game');

  await putItem(table, sound);
  stage.wait(DAY_MS);
  await stage.sweep();
  expect(await traces()).toEqual([]);
  expect(await getItem(table, keys.profile(ada.id))).not.toHaveProperty('lookAt');
});

test('a player from before profiles keeps their games, and appears when they next sit down', async () => {
  const old = await gameAmong([ada, bo]);
  ok(await bo.post(at(old, '/resign')));
  await deleteItems(stage.database.table, [keys.profile(ada.id)]);
  expect(outcome(await anyone.get(`/v1/players/${ada.id}`))).toBe('404 not-found');
  expect(ok(await ada.get('/v1/players/me/games')).games).toMatchObject([{ id: old.id }]);

  const rematch = ok(await bo.post(at(old, '/rematch')));
  ok(await ada.post(at(rematch, '/join')));
  expect(ok(await anyone.get(`/v1/players/${ada.id}`)).player.name).toBe(NAME);
});

test('deleting again costs one read, and does not put off the last pass', async () => {
  await gameAmong([ada, bo]);
  ok(await ada.delete('/v1/players/me'));
  stage.wait(SECOND_PASS);
  const calls = await stage.callsOf(() => ada.delete('/v1/players/me'));
  expect(calls).toMatchObject([{ operation: 'GetItem', sk: 'profile' }]);
  await stage.sweep();
  expect(await traces()).toEqual([]);
});

test('an erased player is out of sight at once, and their ratings go only after their games are cleared', async () => {
  for (let count = 0; count < 5; count++) await playRated(stage, [ada, bo]);
  stage.proxy.intercept = ({ sk }) => sk === 'game' && 'fail';
  expect(outcome(await ada.delete('/v1/players/me'))).toBe('503 unavailable');
  stage.proxy.intercept = null;
  expect(ok(await anyone.get('/v1/leaderboards/pig?limit=1')).players).toMatchObject([{ player: { id: bo.id } }]);
  expect(outcome(await anyone.get(`/v1/players/${ada.id}`))).toBe('404 not-found');
  expect(await traces()).toContain('rating#pig');

  stage.wait(SECOND_PASS);
  await stage.sweep();
  expect(await traces()).toEqual([]);
});

test('a game counts the messages that were erased, and forgets that she left it and what her rating was', async () => {
  const rated = await playRated(stage, [ada, bo]);
  const left = await gameAmong([bo, ada], { players: 3 });
  for (const player of [ada, bo, ada]) ok(await player.post(at(left, '/chat'), { text: 'Hello' }));
  expect(ok(await ada.post(at(left, '/leave'))).vacated).toMatchObject([{ name: NAME }]);

  await ada.delete('/v1/players/me');
  const { vacated, erasedMessages } = ok(await bo.get(at(left)));
  expect([vacated, erasedMessages]).toEqual([undefined, 2]);
  expect(ok(await bo.get(at(rated))).ratingsAfter).toEqual([null, 1342]);
});

test.each(['Deleted player', ' deleted  PLAYER', 'Deleted-Player', 'Délétéd\u200bplayer', 'Ｄeleted player'])(
  'nobody can be called %j',
  async (name) => {
    for (const answer of [anyone.post('/v1/players', { name }), ada.post('/v1/players/me/token', { name })]) {
      expect((await answer).body).toMatchObject({
        code: 'invalid-request',
        detail: expect.stringContaining('deleted'),
      });
    }
  },
);
