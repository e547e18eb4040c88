import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { insertMessage } from '../../../lib/store/chat.ts';
import { deleteGame } from '../../../lib/store/sweep.ts';
import { at, gameAmong } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { stakesAs } from '../../support/stakes.ts';
import { useStudio } from '../backend/studio.ts';

const DAY = 86_400_000;
const { stage, code, people, heard } = useStudio(stakesAs('stakes'));

const report = (by, of, body = {}, key?) =>
  by.post(`/v1/players/${of.id}/reports`, { reason: 'abuse', ...body }, key && { 'idempotency-key': key });
const say = async (player, game, text) => ok(await player.post(at(game, '/chat'), { text }));
const open = async (query?) => (await stage.server.reports(query)).reports;
const everything = async () =>
  JSON.stringify((await stage.database.client.send(new ScanCommand({ TableName: stage.database.table.name }))).Items);

async function evidenceOf(by, of, game) {
  const { id } = ok(await report(by, of, { gameId: game.id })).report;
  return (await open()).find((each) => each.id === id).messages.map(({ text }) => text);
}

test('a report keeps the name and the messages as they were, outlives its game, and is told once', async () => {
  const { ada, bo } = people;
  const game = await gameAmong([ada, bo]);
  const message = { ...(await say(bo, game, 'You are\nawful')).message, seat: undefined };
  const body = { gameId: game.id.toLowerCase(), text: 'See the chat.' };
  const { report: sent } = ok(await report(ada, bo, body, 'key'));
  await stage.deliver();
  ok(await bo.post('/v1/players/me/token', { name: 'Saint' }));
  await stage.server.deleteMessage(game.id, message.id);
  await deleteGame(stage.database.table, game.id, () => true);

  expect(await report(ada, bo, body, 'key')).toMatchObject({ status: 201, body: { report: sent } });
  expect(outcome(await report(ada, bo, { ...body, reason: 'name' }, 'key'))).toBe('422 key-reused');
  const names = { reporter: { id: ada.id, name: 'Ada' }, player: { id: bo.id, name: 'Bo' }, seatName: null };
  const whole = { ...sent, ...names, ...body, reason: 'abuse', gameId: game.id, messages: [message], closedAt: null };
  expect(await open()).toEqual([whole]);
  expect(await heard('player.reported')).toEqual([{ report: whole }]);
});

test('copies that race make one report, and a repeat sends the notice that a failure kept back', async () => {
  const { ada, bo } = people;
  stage.proxy.intercept = ({ pk }) => (pk?.startsWith('mailbox#') ? 'fail' : undefined);
  expect(outcome(await report(ada, bo, {}, 'first'))).toBe('503 unavailable');
  stage.proxy.intercept = null;
  const answers = await Promise.all(['first', 'second', 'second'].map((key) => report(ada, bo, {}, key)));
  expect(answers.map(outcome)).toEqual(['201', '201', '201']);
  expect([(await open()).length, (await heard('player.reported')).length]).toEqual([2, 2]);
});

test('it is refused of oneself or of nobody, for a game that one did not sit in, and from the banned', async () => {
  const { ada, bo, cy } = people;
  const game = ok(await bo.post('/v1/games', { rules: 'pig', visibility: 'public', invite: [cy.id] }));
  await stage.server.ban(bo.id);
  const answers = [
    await report(ada, ada),
    await report(ada, bo, { reason: 'ugly' }),
    await report(ada, { id: 'Z'.repeat(16) }),
    await report(ada, bo, { gameId: 'nothing' }),
    await report(ada, bo, { gameId: game.id }),
    await report(cy, bo, { gameId: game.id }),
    await report(bo, ada),
  ];
  expect(answers.map(({ body }) => body.code)).toEqual([
    ...['invalid-request', 'invalid-request', 'not-found', 'not-found'],
    ...['not-a-player', 'not-a-player', 'not-allowed'],
  ]);
  expect(await open()).toEqual([]);
});

test('ten a day, which are listed in pages, closed, and gone after 90 days', async () => {
  const { ada, bo } = people;
  const ids = [];
  for (let count = 0; count < 10; count++) {
    ids.unshift(ok(await report(ada, bo, {}, `key ${count}`)).report.id);
    stage.wait(1000);
  }
  expect([await report(ada, bo), await report(ada, bo, {}, 'key 0')].map(outcome)).toEqual(['429 rate-limited', '201']);
  const first = await stage.server.reports({ limit: 6 });
  const second = await stage.server.reports({ limit: 6, cursor: first.cursor });
  expect([[...first.reports, ...second.reports].map(({ id }) => id), second.cursor]).toEqual([ids, null]);

  const closed = await stage.server.closeReport(ids[0].toLowerCase());
  stage.wait(1000);
  expect(await stage.server.closeReport(ids[0])).toEqual(closed);
  expect([(await open()).length, await open({ closed: true })]).toEqual([9, [closed]]);

  stage.wait(90 * DAY - 4000);
  expect((await open()).map(({ id }) => id)).toEqual([ids[1]]);
  await expect(stage.server.closeReport(ids[2])).rejects.toMatchObject({ code: 'not-found' });
});

test('at an open table the evidence is what was said while the reporter sat there', async () => {
  const { ada, bo } = people;
  const table = ok(await bo.post('/v1/games', { rules: 'stakes', options: { seconds: 3600 } }));
  for (const stay of [1, 2]) {
    await say(bo, table, `before ${stay}`);
    ok(await ada.post(at(table, '/join')));
    await say(bo, table, `during ${stay}`);
    ok(await ada.post(at(table, '/leave')));
  }
  await say(bo, table, 'after');
  expect(await evidenceOf(ada, bo, table)).toEqual(['during 1', 'during 2']);
  expect(outcome(await report(people.cy, bo, { gameId: table.id }))).toBe('403 not-a-player');
});

test('whoever was put out of a waiting game can report what was said until then', async () => {
  const { ada, bo, cy } = people;
  const game = await gameAmong([bo, ada, cy], { players: 4 });
  await say(bo, game, 'Get out');
  ok(await bo.post(at(game, '/unseat'), { seat: 1 }));
  stage.wait(1000);
  await say(bo, game, 'Between us');
  ok(await cy.post(at(game, '/leave')));
  expect([await evidenceOf(ada, bo, game), await evidenceOf(cy, bo, game)]).toEqual([
    ['Get out'],
    ['Get out', 'Between us'],
  ]);
});

test("the longest chat fits, and other people's talk does not push out the reported player's", async () => {
  const { ada, bo } = people;
  const game = await gameAmong([ada, bo]);
  const longest = { at: stage.now(), name: '😀'.repeat(32), text: '😀'.repeat(500), request: '' };
  for (let id = 1; id <= 120; id++)
    await insertMessage(stage.database.table, game.id, { ...longest, id, playerId: id <= 60 ? bo.id : ada.id });
  ok(await report(ada, bo, { gameId: game.id, text: longest.text }));
  const [{ report: told }] = await heard('player.reported');
  const fifty = (from) => Array.from({ length: 50 }, (_, index) => from + index);
  expect(told.messages.map(({ id }) => id)).toEqual([...fifty(11), ...fifty(71)]);
});

test.each(['ada', 'bo'])('erasing %s leaves no copy of a report, not even in a notice that waits', async (name) => {
  const { ada, bo } = people;
  code.onEvent = () => Promise.reject(new Error('Down.'));
  ok(await report(ada, bo, { text: 'Secret words' }));
  await stage.deliver();
  expect(await everything()).toContain('Secret words');
  ok(await people[name].delete('/v1/players/me'));
  expect(await everything()).not.toContain('Secret words');
  delete code.onEvent;
  await stage.sweep();
  expect([await open(), await heard('player.reported')]).toEqual([[], []]);
});

test("erasing a third player takes only their own messages out of other people's report", async () => {
  const { ada, bo, cy } = people;
  const game = await gameAmong([ada, bo, cy]);
  for (const player of [bo, cy]) await say(player, game, `${player.name} speaks`);
  ok(await report(ada, bo, { gameId: game.id }));
  ok(await cy.delete('/v1/players/me'));
  expect(await open()).toMatchObject([{ messages: [{ text: 'Bo speaks' }] }]);
  expect(await everything()).not.toContain('Cy speaks');
});
