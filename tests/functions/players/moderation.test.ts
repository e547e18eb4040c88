import { keys } from '../../../lib/store/keys.ts';
import { prepareSearch } from '../../../lib/store/names.ts';
import { saveProfile } from '../../../lib/store/players.ts';
import { deleteItems, getItem, putItem } from '../../../lib/store/table.ts';
import earlierRelease from '../../fixtures/table-1-players.json';
import { restoreTable } from '../../support/fixtures.ts';
import { at, gameAmong } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const DAY = 86_400_000;
const stage = useStage();
beforeEach(async () => {
  await stage.emptyTable();
  stage.freezeTime();
});

const found = async (start, query?) => (await stage.server.findPlayers(start, query)).players.map(({ name }) => name);
const callSelf = (player, name) => player.post('/v1/players/me/token', { name });
const say = (player, game, text = 'Hello') => player.post(at(game, '/chat'), { text });
const ownName = async (player) => ok(await player.get('/v1/players/me')).player.name;
const storeAsBefore = (id, name) => putItem(stage.database.table, { ...keys.profile(id), name });

async function signIn(name) {
  const { player, token } = await stage.server.issueToken({ subject: 'member', name });
  return { ...player, ...stage.caller(token) };
}

describe('finding players', () => {
  test('goes by the start of a name in any case, in pages', async () => {
    for (const name of ['adam', 'Ada', 'Ada', 'ÁDÁ L.', 'Ad', 'Nada', 'Οδυσσεύς', 'Straße', '\ufdfa'.repeat(32)])
      await stage.signUp(name);
    const first = await stage.server.findPlayers('aDA', { limit: 1 });
    const rest = await stage.server.findPlayers('aDA', { limit: 3, cursor: first.cursor });
    const all = [...first.players, ...rest.players];
    expect([all.map(({ name }) => name), new Set(all.map(({ id }) => id)).size, rest.cursor]).toEqual([
      ['Ada', 'Ada', 'ÁDÁ L.', 'adam'],
      4,
      null,
    ]);
    expect([await found('ΟΔΥΣ'), await found('STRASS'), await found('x')]).toEqual([['Οδυσσεύς'], ['Straße'], []]);
    for (const search of [found(' '), found('a', { limit: 101 }), found('n', { cursor: first.cursor })])
      await expect(search).rejects.toMatchObject({ code: 'invalid-request' });
  });

  test('goes by the name as a page shows it', async () => {
    const names = ['Rat  face', 'Rat\u2800face', '\u3164Rat fa\ufe0fce'];
    for (const name of names) await stage.signUp(name);
    expect((await found('rat face ')).sort()).toEqual(names);
  });

  test('finds nobody under a name that they no longer have', async () => {
    const [ada, bo, cy] = await stage.signUpMany(3);
    ok(await callSelf(ada, 'New Ada'));
    await stage.server.rename(bo.id, 'New Bo');
    ok(await cy.delete('/v1/players/me'));
    // With the token that has her old name.
    ok(await ada.post('/v1/games', { rules: 'pig' }));
    expect(await stage.server.findPlayers('Player', { limit: 1 })).toEqual({ players: [], cursor: null });
    expect(await found('new')).toEqual(['New Ada', 'New Bo']);
  });

  test('finds those whom an earlier release stored, before any sweep', async () => {
    await restoreTable(stage, earlierRelease);
    const names = earlierRelease.items.flatMap(({ sk, name }) => (sk.S === 'profile' && name ? name.S : []));
    expect(names).not.toEqual([]);
    for (const name of names) expect(await found(name)).toContain(name);
  });

  test('the sweep lists them too, goes on from where a search stopped, and looks again after the deploy', async () => {
    for (let number = 0; number < 260; number++) await storeAsBefore(`P${number}`, `Old ${number}`);
    let pages = 1;
    expect(await prepareSearch(stage.table, stage.now(), () => pages-- > 0)).toBe(false);
    const scansOf = async (action) =>
      (await stage.callsOf(action)).filter(({ operation, input }) => operation === 'Scan' && !input.IndexName);
    expect(await scansOf(stage.sweep)).toHaveLength(1);
    expect(await scansOf(async () => expect(await found('old 25')).toHaveLength(11))).toEqual([]);

    await storeAsBefore('LATE', 'Late');
    for (const scans of [2, 2, 0]) {
      stage.wait(600_000);
      expect(await scansOf(stage.sweep)).toHaveLength(scans);
    }
    expect(await found('late')).toEqual(['Late']);
  });
});

test.each([
  ['silence', 1],
  ['rename', 'Bob'],
])('%s gives a player from before profiles one that has a format', async (action, value) => {
  const [ada, bo] = await stage.signUpMany(2);
  await gameAmong([ada, bo]);
  await deleteItems(stage.database.table, [keys.profile(bo.id)]);
  await stage.server[action](bo.id, value);
  expect(await getItem(stage.database.table, keys.profile(bo.id))).toMatchObject({ format: 1 });
});

test('a silenced player plays and reads, and speaks again when it ends or is lifted', async () => {
  const [ada, bo] = await stage.signUpMany(2);
  const silencedUntil = new Date(stage.now() + 2 * DAY).toISOString();
  expect(await stage.server.silence(bo.id, 2)).toMatchObject({ id: bo.id, silencedUntil });
  const game = await gameAmong([ada, bo]);
  expect((await say(bo, game)).body).toMatchObject({
    code: 'not-allowed',
    detail: expect.stringContaining(silencedUntil),
  });
  expect([await say(ada, game), await bo.get(at(game, '/chat'))].map(outcome)).toEqual(['201', '200']);
  stage.wait(2 * DAY);
  expect(outcome(await say(bo, game))).toBe('201');

  await stage.server.silence(bo.id, 30);
  expect(await stage.server.silence(bo.id, 0)).toMatchObject({ silencedUntil: null });
  expect(outcome(await say(bo, game))).toBe('201');
  for (const days of [-1, NaN, undefined, 1e9])
    await expect(stage.server.silence(bo.id, days)).rejects.toMatchObject({ code: 'invalid-request' });
});

describe('renaming', () => {
  test("changes a guest's seats in play, and holds until it is unlocked", async () => {
    const [ada, bo] = await stage.signUpMany(2);
    const games = [
      await gameAmong([bo, ada]),
      ok(await bo.post('/v1/games', { rules: 'holdem', visibility: 'public' })),
    ];
    expect(await stage.server.rename(bo.id, ' Polite ')).toMatchObject({ name: 'Polite', nameLocked: true });
    for (const game of games) expect(ok(await ada.get(at(game))).seats[0].name).toBe('Polite');
    expect(outcome(await callSelf(bo, 'Rude'))).toBe('403 not-allowed');
    expect(ok(await callSelf(bo, undefined)).player.name).toBe('Polite');

    await stage.server.rename(bo.id, null);
    expect([await ownName(bo), ok(await callSelf(bo, 'Bo')).player.name]).toEqual(['Polite', 'Bo']);
    for (const name of ['', undefined, 'a\nb'])
      await expect(stage.server.rename(bo.id, name)).rejects.toMatchObject({ code: 'invalid-request' });
  });

  test("holds against a provider's token, in one call", async () => {
    const rude = await signIn('Rude');
    await stage.server.rename(rude.id, 'Polite');
    const game = ok(await rude.post('/v1/games', { rules: 'pig' }));
    const names = [
      game.seats[0].name,
      ok(await say(rude, game)).message.name,
      await ownName(rude),
      (await signIn('Rude')).name,
    ];
    expect([names, await found('r'), await found('p')]).toEqual([Array(4).fill('Polite'), [], ['Polite']]);
    const save = () => saveProfile(stage.table, rude.id, 'Rude', { rename: true, revive: true });
    expect(await stage.callsOf(save)).toHaveLength(1);
  });

  test('is not for the banned, though an operator can rename them', async () => {
    const [guest, member] = [await stage.signUp('Guest'), await signIn('Member')];
    const rude = await signIn('Rude');
    await signIn('Member');
    for (const { id } of [guest, member]) await stage.server.ban(id);
    expect([await callSelf(guest, 'Rude'), await rude.post('/v1/games', { rules: 'pig' })].map(outcome)).toEqual(
      Array(2).fill('403 not-allowed'),
    );
    expect([(await signIn('Rude')).name, await found('rude')]).toEqual(['Member', []]);
    expect(await stage.server.rename(guest.id, 'Gone')).toMatchObject({ name: 'Gone', banned: true });
  });

  test('does not bring back an erased player', async () => {
    const ada = await stage.signUp('Ada');
    await stage.server.erase(ada.id);
    await expect(stage.server.rename(ada.id, 'Back')).rejects.toMatchObject({ code: 'not-found' });
    expect(await found('back')).toEqual([]);
  });
});

test('a message that is deleted is gone from the chat, and watchers hear of it once', async () => {
  const [ada, bo] = await stage.signUpMany(2);
  const game = await gameAmong([ada, bo]);
  for (const text of ['Fine', 'Foul']) ok(await say(bo, game, text));
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: game.id, token: ada.token });
  for (let count = 0; count < 2; count++) await stage.server.deleteMessage(game.id, 2);

  expect(socket.messages.map(({ game }) => game.erasedMessages)).toEqual([undefined, 1]);
  await expect(stage.server.deleteMessage(game.id, 3)).rejects.toMatchObject({ code: 'not-found' });
  ok(await say(bo, game, 'Sorry'));
  expect(ok(await ada.get(at(game, '/chat'))).messages.map(({ id }) => id)).toEqual([1, 3]);
});
