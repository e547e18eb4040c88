import { deleteGame } from '../../../lib/store/sweep.ts';
import { keys } from '../../../lib/store/keys.ts';
import { readMeetings, replaceMeetings } from '../../../lib/store/opponents.ts';
import { saveProfile } from '../../../lib/store/players.ts';
import { getItem } from '../../../lib/store/table.ts';
import { gamesWith } from '../../support/games.ts';
import { at, gameAmong } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';
import { stakesAs } from '../../support/stakes.ts';

const stage = useStage({ games: gamesWith(stakesAs('stakes')) });
beforeEach(() => stage.freezeTime());

const opponentsOf = async (player) => ok(await player.get('/v1/players/me/opponents')).opponents;
const namesFor = async (player) => (await opponentsOf(player)).map(({ player }) => player.name);
const people = (...names) => Promise.all(names.map((name) => stage.signUp(name)));

async function playOut(host, guest) {
  const game = await gameAmong([host, guest]);
  stage.wait(1000);
  ok(await guest.post(at(game, '/resign')));
  return game;
}

test('each is listed once, the latest first, under their present name, from the start of play until after the game is deleted', async () => {
  const [ada, bo, cy, di] = await people('Ada', 'Bo', 'Cy', 'Di');
  await playOut(ada, bo);
  await playOut(ada, cy);
  const last = await playOut(ada, bo);
  const expected = {
    player: { id: bo.id, name: 'Bob' },
    gameId: last.id,
    rules: 'pig',
    at: new Date(stage.now()).toISOString(),
  };
  ok(await bo.post('/v1/players/me/token', { name: 'Bob' }));
  expect(await namesFor(ada)).toEqual(['Bob', 'Cy']);
  await stage.deliver();
  await deleteGame(stage.database.table, last.id, () => true);
  expect((await opponentsOf(ada))[0]).toEqual(expected);

  stage.wait(1000);
  const waiting = await gameAmong([ada, di], { players: 3 });
  expect(await namesFor(ada)).toEqual(['Bob', 'Cy']);
  ok(await ada.post(at(waiting, '/bots'), { level: 'easy' }));
  expect([await namesFor(ada), await namesFor(di)]).toEqual([['Di', 'Bob', 'Cy'], ['Ada']]);
});

test('a game that was called off makes no opponents', async () => {
  const [ada, bo] = await people('Ada', 'Bo');
  ok(await ada.post(at(await gameAmong([ada, bo], { players: 3 }), '/leave')));
  await stage.deliver();
  expect(await namesFor(bo)).toEqual([]);
});

test('at an open table, those who sat there at the same time', async () => {
  const [ada, bo, cy] = await people('Ada', 'Bo', 'Cy');
  const table = ok(await ada.post('/v1/games', { rules: 'stakes', options: { seconds: 3600 } }));
  for (const player of [bo, cy]) {
    ok(await player.post(at(table, '/join')));
    expect(await namesFor(player)).toEqual(['Ada']);
    ok(await player.post(at(table, '/leave')));
    stage.wait(30_000);
  }
  ok(await ada.post(at(table, '/leave')));
  await stage.deliver();
  expect(await Promise.all([ada, bo, cy].map(namesFor))).toEqual([['Cy', 'Bo'], ['Ada'], ['Ada']]);
});

test("an erased player is in nobody's list, and their own is deleted and stays so", async () => {
  const [ada, bo, cy] = await people('Ada', 'Bo', 'Cy');
  await playOut(ada, bo);
  await stage.deliver();
  await playOut(cy, bo);
  ok(await bo.delete('/v1/players/me'));
  await stage.deliver();
  expect([await namesFor(ada), await namesFor(cy)]).toEqual([[], []]);
  expect(await getItem(stage.database.table, keys.opponents(bo.id))).toBeUndefined();
});

test('it shows 50, and what is stored does not grow', async () => {
  const [ada, bo] = await people('Ada', 'Bo');
  const { table } = stage.database;
  const meetings = Array.from({ length: 60 }, (_, age) => ({
    playerId: `P${age}`,
    gameId: 'G',
    rules: 'pig',
    at: 99 - age,
  }));
  for (const { playerId } of meetings) await saveProfile(table, playerId, playerId, { rename: true, revive: false });
  await replaceMeetings(table, ada.id, { meetings, revision: null });
  await playOut(ada, bo);
  await stage.deliver();
  expect(await namesFor(ada)).toEqual(['Bo', ...meetings.slice(0, 49).map(({ playerId }) => playerId)]);
  expect((await readMeetings(table, ada.id)).meetings).toHaveLength(60);
});
