import { insertMessage } from '../../../lib/store/chat.ts';
import { at, isGameWrite, seatedGame } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
const say = (player, game, text, key?) => player.post(at(game, '/chat'), { text }, key && { 'idempotency-key': key });
const chatOf = async (player, game, query = '') => ok(await player.get(at(game, `/chat${query}`))).messages;

let ada, bo, game;
beforeEach(async () => {
  const seated = await seatedGame(stage, { rules: 'pig', visibility: 'public' });
  [[ada, bo], game] = [seated.players, seated.game];
});

test('messages come oldest first, as the text that was sent, and leave the game alone', async () => {
  const texts = ['<b>Hi</b> :text #name ${x}', 'two\nlines 👩‍👩‍👧', '🎲'.repeat(500)];
  const calls = await stage.callsOf(async () => {
    const first = await say(ada, game, ` ${texts[0]} `);
    expect(first).toMatchObject({ status: 201, body: { message: { id: 1, seat: 0, name: ada.name, text: texts[0] } } });
    ok(await say(bo, game, texts[1].replace('\n', '\r\n')));
  });
  expect(calls.filter(isGameWrite)).toEqual([]);
  ok(await bo.post(at(game, '/resign')));
  ok(await say(bo, game, texts[2]));
  expect((await chatOf(ada, game)).map(({ text }) => text)).toEqual(texts);
  expect(await chatOf(bo, game, '?after=2')).toMatchObject([{ id: 3, seat: 1 }]);
  expect(await chatOf(bo, game, '?after=999999999')).toEqual([]);
});

test.each([
  ...['', ' \n ', '\u200b'].map((text) => [text, 'Write a message first.']),
  ['x'.repeat(501), 'A message can have at most 500 characters.'],
  ...['bell\u0007', '\ud83c', null].map((text) => [text, '"text"']),
])('%j is no message', async (text, words) => {
  expect((await say(ada, game, text)).body).toMatchObject({
    code: 'invalid-request',
    detail: expect.stringContaining(words),
  });
});

test('it is for those who sit: not a spectator, someone who is only invited or someone who left', async () => {
  const [invited, visitor] = await stage.signUpMany(2);
  const room = ok(await ada.post('/v1/games', { rules: 'pig', players: 4, invite: [invited.id] }));
  ok(await visitor.post(at(room, '/join')));
  ok(await say(visitor, room, 'Back soon'));
  ok(await visitor.post(at(room, '/leave')));
  for (const [player, where] of [
    [invited, room],
    [visitor, room],
    [visitor, game],
  ]) {
    const answers = [await say(player, where, 'Hi'), await player.get(at(where, '/chat'))];
    expect(answers.map(outcome)).toEqual(Array(2).fill('403 not-a-player'));
  }
  expect(await chatOf(ada, room)).toMatchObject([{ seat: null, playerId: visitor.id }]);
});

test('only the sockets of players that asked for it are sent a message', async () => {
  const watches = [
    { token: bo.token, chat: true },
    { token: bo.token },
    { chat: true },
    { token: (await stage.signUp()).token, chat: true },
  ];
  const sockets = watches.map(() => stage.openSocket());
  for (const [index, watch] of watches.entries())
    await sockets[index].send({ action: 'watch', gameId: game.id, ...watch });
  const { message } = ok(await say(ada, game, 'Good luck'));
  expect(sockets.map(({ messages }) => messages.slice(1))).toEqual([
    [{ type: 'chat', gameId: game.id, message }],
    [],
    [],
    [],
  ]);
});

test("a message reaches a game's first watcher, who came while it was being sent", async () => {
  const socket = stage.openSocket();
  stage.proxy.intercept = async ({ isWrite, sk }) => {
    if (!isWrite || !sk?.startsWith('message#')) return;
    stage.proxy.intercept = null;
    await socket.send({ action: 'watch', gameId: game.id, token: bo.token, chat: true });
  };
  const { message } = ok(await say(ada, game, 'Are you there?'));
  expect(socket.messages.slice(1)).toEqual([{ type: 'chat', gameId: game.id, message }]);
});

test('a message is pushed once, however often it is repeated or its write is sent', async () => {
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: game.id, token: bo.token, chat: true });
  let writes = 0;
  stage.proxy.intercept = ({ isWrite, sk }) =>
    isWrite && sk?.startsWith('message#') && ++writes === 1 ? 'lose-answer' : undefined;
  for (let count = 0; count < 3; count++) ok(await say(ada, game, 'Hurry', 'one key'));
  expect(writes).toBe(2);
  expect(socket.messages.slice(1)).toMatchObject([{ message: { id: 1 } }]);
});

test('twins and rivals at once give one message for each key, numbered with no gap', async () => {
  const sends = [ada, bo].flatMap((player) => ['a', 'b', 'c', 'a', 'b', 'c'].map((key) => say(player, game, key, key)));
  const answers = (await Promise.all(sends)).map((answer) => ok(answer).message);
  const messages = await chatOf(ada, game);
  expect(messages.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6]);
  for (const answer of answers) expect(messages).toContainEqual(answer);
  expect(outcome(await say(ada, game, 'another text', 'a'))).toBe('422 key-reused');
});

test.each(['fail', 'fail-after', 'lose-answer'])(
  'a message that meets `%s` at any call and is sent again is there once',
  async (fault) => {
    let number = 0;
    for (let seen = Infinity; seen >= number;) {
      [number, seen] = [number + 1, 0];
      stage.proxy.intercept = () =>
        ++seen === number || (seen > number && fault !== 'lose-answer') ? fault : undefined;
      await say(ada, game, `Try ${number}`, `key ${number}`);
      stage.proxy.intercept = null;
      ok(await say(ada, game, `Try ${number}`, `key ${number}`));
      expect(await chatOf(bo, game)).toHaveLength(number);
      stage.wait(60_000);
    }
    expect(number).toBeGreaterThan(6);
  },
);

test('a player may send twenty a minute in all their games, and a repeat is not one of them', async () => {
  stage.freezeTime();
  for (let count = 0; count < 20; count++) ok(await say(ada, game, 'Hurry', `key ${count}`));
  const other = ok(await ada.post('/v1/games', { rules: 'pig' }));
  expect(await say(ada, other, 'Hurry')).toMatchObject({
    body: { code: 'rate-limited' },
    headers: { 'retry-after': '60' },
  });
  expect(ok(await say(ada, game, 'Hurry', 'key 3')).message.id).toBe(4);
  ok(await say(bo, game, 'No'));
  stage.wait(60_000);
  ok(await say(ada, game, 'Sorry'));
});

test('a game holds a thousand', async () => {
  const old = { id: 999, at: 0, playerId: bo.id, name: 'Bo', text: 'Old', request: 'old' };
  await insertMessage(stage.database.table, game.id, old);
  const answers = await Promise.all([ada, bo].map((player) => say(player, game, 'Last word')));
  expect(answers.map(outcome).sort()).toEqual(['201', '403 not-allowed']);
});

test('PARLOUR_CHAT=off turns it off', async () => {
  stage.configure({ CHAT: 'off' });
  const answers = [await say(ada, game, 'Hi'), await ada.get(at(game, '/chat'))];
  expect(answers.map(outcome)).toEqual(Array(2).fill('403 not-allowed'));
});
