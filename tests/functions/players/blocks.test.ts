import { keys } from '../../../lib/store/keys.ts';
import { putBlock } from '../../../lib/store/blocks.ts';
import { getItem, queryPrefix } from '../../../lib/store/table.ts';
import { at, gameAmong } from '../../support/play.ts';
import { SECRET, startReceiver } from '../../support/receiver.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
let ada, pest, cy;
beforeEach(async () => {
  await stage.emptyTable();
  stage.freezeTime();
  [ada, pest, cy] = [await stage.signUp('Ada'), await stage.signUp('Pest'), await stage.signUp('Cy')];
});

const path = ({ id }) => `/v1/players/me/blocks/${id}`;
const put = (player, other) => stage.request('PUT', path(other), { token: player.token });
const block = async (player, other) => expect(outcome(await put(player, other))).toBe('204');
const blocked = async (player) => ok(await player.get('/v1/players/me/blocks')).players.map(({ name }) => name);
const listed = async (player, query = '') =>
  ok(await player.get(`/v1/players/me/games${query}`)).games.map(({ id }) => id);
const invite = (host, guest) => host.post('/v1/games', { rules: 'pig', invite: [guest.id] });
const ask = async (player, body?) => ok(await player.post('/v1/quick-match', { rules: 'pig', ...body }));

async function listen(player, watch?) {
  const socket = stage.openSocket();
  await socket.send({ action: 'watchMe', token: player.token, list: true });
  if (watch) await socket.send({ action: 'watch', gameId: watch.id, token: player.token, chat: true });
  socket.messages.length = 0;
  return socket.messages;
}

/** An answer without what differs from one game or player to the next. */
const shapeOf = ({ status, body }, other) =>
  [status, JSON.stringify({ ...body, id: null, fairness: null, requestId: null })]
    .join()
    .replaceAll(other.id, '')
    .replaceAll(other.name, '');

test('blocks are listed, the latest first, and can be repeated and lifted', async () => {
  await block(ada, pest);
  stage.wait(1000);
  for (const other of [cy, pest]) await block(ada, other);
  expect([await blocked(ada), await blocked(pest)]).toEqual([['Cy', 'Pest'], []]);
  for (let times = 0; times < 2; times++) expect(outcome(await ada.delete(path(cy)))).toBe('204');
  expect(await blocked(ada)).toEqual(['Pest']);
  expect(outcome(await put(ada, ada))).toBe('400 invalid-request');
  expect(outcome(await put(ada, { id: 'A'.repeat(22) }))).toBe('404 not-found');
});

test('there are 500 at most, even if the last ones come together', async () => {
  for (let made = 0; made < 499; made++) await putBlock(stage.database.table, ada.id, `gone${made}`, 0);
  await Promise.all([put(ada, pest), put(ada, cy)]);
  expect((await blocked(ada)).length).toBeLessThanOrEqual(500);
  const answers = [await put(ada, pest), await put(ada, cy)];
  expect(answers.map(outcome).sort()).toEqual(['204', '403 not-allowed']);
  expect(await blocked(ada)).toHaveLength(500);
});

test('an invitation never arrives, by list, push or notice, and is answered like any other', async () => {
  const receiver = await startReceiver();
  stage.configure({ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: SECRET });
  await block(ada, pest);
  const [toAda, toCy] = [await listen(ada), await listen(cy)];
  const [unwanted, wanted] = [await invite(pest, ada), await invite(pest, cy)];
  expect(shapeOf(unwanted, ada)).toBe(shapeOf(wanted, cy));
  await stage.deliver().finally(receiver.close);
  expect(receiver.taken.map(({ type, data }) => [type, data.playerId])).toEqual([['game.invited', cy.id]]);
  expect((await getItem(stage.database.table, keys.invitations(ada.id))).waiting).toEqual({});

  ok(await pest.post(at(unwanted.body, '/leave')));
  await ada.delete(path(pest));
  expect([toAda, await listed(ada), toCy.length, await listed(cy)]).toEqual([[], [], 1, [wanted.body.id]]);
});

test('invitations to a blocker run into the same limit as any others', async () => {
  await block(ada, pest);
  const outcomes = async (guest) => {
    const all = [];
    while (all.length < 11) all.push(outcome(await invite(pest, guest)));
    return all;
  };
  expect(await outcomes(ada)).toEqual(await outcomes(cy));
});

test('invitations that were waiting go, and bring no more news', async () => {
  const [unwanted, wanted] = [ok(await invite(pest, ada)), ok(await invite(cy, ada))];
  const heard = await listen(ada);
  await block(ada, pest);
  expect(ok(await pest.get(at(unwanted)))).toEqual({ ...unwanted, events: [] });
  ok(await pest.post(at(unwanted, '/leave')));
  expect([await listed(ada), await listed(ada, '?status=waiting'), heard]).toEqual([[wanted.id], [wanted.id], []]);
});

test('a rematch is not offered to the blocker, but is to the others', async () => {
  const old = await gameAmong([ada, pest, cy]);
  for (const player of [pest, cy]) ok(await player.post(at(old, '/resign')));
  await block(ada, pest);
  const [toAda, toCy, before] = [await listen(ada, old), await listen(cy, old), ok(await ada.get(at(old)))];
  const next = ok(await pest.post(at(old, '/rematch')));
  expect(next.seats.filter(({ reserved }) => reserved)).toHaveLength(2);
  expect([toAda, ok(await ada.get(at(old))), await listed(ada)]).toEqual([[], before, [old.id]]);
  expect(
    toCy
      .filter(({ game }) => game.rematchId === next.id)
      .map(({ type }) => type)
      .sort(),
  ).toEqual(['game', 'mine']);
  expect(ok(await pest.get(at(old))).rematchId).toBe(next.id);
});

test('nor does the offer get through when its host frees the seat, or calls it off and offers another', async () => {
  const old = await gameAmong([ada, pest]);
  ok(await pest.post(at(old, '/resign')));
  let next = ok(await pest.post(at(old, '/rematch')));
  await block(ada, pest);
  const heard = await listen(ada);
  ok(await pest.post(at(next, '/leave')));
  next = ok(await pest.post(at(old, '/rematch')));
  ok(await pest.post(at(next, '/unseat'), { seat: 1 - next.you }));
  ok(await pest.post(at(old, '/rematch')));
  expect([heard, ok(await ada.get(at(old))).rematchId]).toEqual([[], null]);
});

test('a blocker who asks for the rematch too is shown it', async () => {
  const old = await gameAmong([ada, pest]);
  ok(await pest.post(at(old, '/resign')));
  await block(ada, pest);
  const { id } = ok(await pest.post(at(old, '/rematch')));
  expect(ok(await ada.post(at(old, '/rematch')))).toMatchObject({ id, status: 'active' });
  expect(ok(await ada.get(at(old))).rematchId).toBe(id);
});

test.each([
  ['a game', (host) => host.post('/v1/games', { rules: 'pig', players: 3, visibility: 'public' })],
  ['an open table', (host) => host.post('/v1/games', { rules: 'holdem', visibility: 'public' })],
  ['a quick match', (host) => host.post('/v1/quick-match', { rules: 'pig', players: 3 })],
  [
    'a game to which they were invited',
    (host) => host.post('/v1/games', { rules: 'pig', players: 3, invite: [pest.id] }),
  ],
])('%s of the blocker is full to the blocked, and to nobody else', async (_, make) => {
  const game = ok(await make(ada));
  await block(ada, pest);
  const { body } = await pest.post(at(game, '/join'));
  expect(body).toMatchObject({ code: 'game-full', detail: 'Every seat in this game is taken.' });
  ok(await cy.post(at(game, '/join')));
  await ada.delete(path(pest));
  ok(await pest.post(at(game, '/join')));
});

test("so is the blocker's rematch", async () => {
  const old = await gameAmong([ada, pest]);
  ok(await pest.post(at(old, '/resign')));
  await block(ada, pest);
  ok(await ada.post(at(old, '/rematch')));
  expect(outcome(await pest.post(at(old, '/rematch')))).toBe('409 game-full');
});

test('messages are neither listed nor pushed, old or new, and are answered like any other', async () => {
  const game = await gameAmong([cy, ada, pest]);
  const say = (player, text) => player.post(at(game, '/chat'), { text });
  const read = async (player) => ok(await player.get(at(game, '/chat'))).messages.map(({ text }) => text);
  const before = await say(pest, 'boo');
  await block(ada, pest);
  const [toAda, toCy] = [await listen(ada, game), await listen(cy, game)];
  const after = await say(pest, 'boo');
  await say(cy, 'hello');
  expect([after.status, after.body.message]).toEqual([before.status, { ...before.body.message, id: 2 }]);
  expect([toAda, toCy].map((heard) => heard.map(({ message }) => message.text))).toEqual([['hello'], ['boo', 'hello']]);
  expect([await read(ada), await read(pest)]).toEqual([['hello'], ['boo', 'boo', 'hello']]);
});

describe.each([
  ['the blocker', () => [ada, pest]],
  ['the blocked', () => [pest, ada]],
])('when %s asks first', (_, pair) => {
  beforeEach(() => block(ada, pest));

  test('the two neither meet nor jam the queue', async () => {
    const waiting = [];
    for (const player of pair()) waiting.push((await ask(player)).id);
    expect(new Set(waiting).size).toBe(2);
    for (let asked = 0; asked < 8; asked++) {
      stage.wait(5000);
      const answers = await Promise.all(pair().map((player) => ask(player)));
      expect(answers.map(({ id, status }) => [id, status])).toEqual(waiting.map((id) => [id, 'waiting']));
    }
    const later = [await ask(cy), await ask(await stage.signUp())];
    expect(later.map(({ id, status }) => [id, status]).sort()).toEqual(waiting.map((id) => [id, 'active']).sort());
  });

  test('they are led to different open tables', async () => {
    const [first, second] = pair();
    const table = await ask(first, { rules: 'holdem' });
    expect((await ask(second, { rules: 'holdem' })).id).not.toBe(table.id);
  });
});

test('two who have blocked each other and ask at the same moment do not meet', async () => {
  await Promise.all([block(ada, pest), block(pest, ada)]);
  expect((await Promise.all([ask(ada), ask(pest)])).map(({ status }) => status)).toEqual(['waiting', 'waiting']);
});

test("an erasure removes the player's own blocks, and their name from an invitation that they never saw", async () => {
  await Promise.all([block(ada, pest), block(cy, ada)]);
  const game = ok(await invite(pest, ada));
  await ada.delete('/v1/players/me');
  expect(await queryPrefix(stage.database.table, keys.block(ada.id, ''))).toEqual([]);
  expect(await blocked(cy)).toEqual(['Deleted player']);
  expect(JSON.stringify(ok(await pest.get(at(game))))).not.toContain('"Ada"');
});
