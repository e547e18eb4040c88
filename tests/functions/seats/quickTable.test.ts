import { isGameWrite } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { stakesAs } from '../../support/stakes.ts';
import { act, send, useSeats } from './table.ts';

const { stage, people, open } = useSeats(stakesAs('stakes'));
const quick = async (player, more = {}) => ok(await player.post('/v1/quick-match', { rules: 'stakes', ...more }));
const PUBLIC = { visibility: 'public', options: { seconds: 60 } };

test('the lobby lists a public table with its empty seats, and `open` only while it has one', async () => {
  const { ada, bo, cy } = people;
  const [roomy, full] = [await open([ada], PUBLIC), await open([bo, cy], { ...PUBLIC, players: 2 })];
  const waiting = await open([ada], { rules: 'pig', visibility: 'public' });
  const listed = async (query) =>
    ok(await cy.get(`/v1/games?${query}`))
      .games.map(({ id }) => id)
      .sort();
  const ids = (...games) => games.map(({ id }) => id).sort();
  expect(await listed('')).toEqual(ids(roomy, full, waiting));
  expect(await listed('status=active')).toEqual(ids(roomy, full));
  expect(await listed('status=waiting')).toEqual(ids(waiting));
  expect(await listed('open=true')).toEqual(ids(roomy, waiting));
  await act(cy, full, 'leave');
  expect(await listed('open=true&rules=stakes')).toEqual(ids(roomy, full));
});

test('quick match opens a table, seats the next there, and gives the same one when asked again', async () => {
  const { ada, bo } = people;
  const first = await quick(ada, { seatOptions: { coins: 3 } });
  expect(first).toMatchObject({
    status: 'active',
    quickMatch: true,
    rated: false,
    turnSeconds: 60,
    scores: [3, 0, 0, 0],
  });
  const { version } = await quick(bo);
  expect(await quick(ada)).toMatchObject({ id: first.id, you: 0, version });
  expect(outcome(await send(ada, first, 'unseat', { seat: 1 }))).toBe('403 not-allowed');
});

test('it leads to the fullest public table that has room and takes the stake', async () => {
  const { ada, bo, cy, di } = people;
  await open([ada], PUBLIC);
  const pair = await open([ada, bo], PUBLIC);
  const small = await open([ada, bo, cy], { ...PUBLIC, options: { most: 10 } });
  await open([ada, bo, cy], { ...PUBLIC, players: 3 });
  await open([ada, bo, cy]);
  expect((await quick(di, { seatOptions: { coins: 50 } })).id).toBe(pair.id);
  await act(di, pair, 'leave');
  expect((await quick(di)).id).toBe(small.id);
  // It is full now, and still theirs.
  expect((await quick(di)).id).toBe(small.id);
  expect((await quick(await stage.signUp(), { players: 2 })).seats).toHaveLength(2);
});

test('a table that the caller made stays theirs when it fills', async () => {
  const { ada, bo } = people;
  const own = await open([ada], { ...PUBLIC, players: 2 });
  expect((await quick(ada)).id).toBe(own.id);
  await act(bo, own, 'join');
  expect((await quick(ada)).id).toBe(own.id);
});

test("a stake that no table takes is refused in the rules' words", async () => {
  for (const player of [people.ada, people.bo]) {
    const { body } = await player.post('/v1/quick-match', { rules: 'stakes', seatOptions: { coins: 101 } });
    expect(body).toMatchObject({ code: 'illegal-move', detail: 'Bring at most 100 coins.' });
    await quick(player);
  }
});

test('after a table has closed, or while the caller is leaving it, another is opened', async () => {
  const { ada, bo } = people;
  const first = await act(ada, await quick(ada), 'leave');
  const second = await quick(ada);
  await quick(bo);
  await act(bo, second, 'leave');
  expect(new Set([first.id, second.id, (await quick(bo)).id]).size).toBe(3);
});

test('two requests of one player get one seat', async () => {
  let inner;
  stage.interleave(isGameWrite, async () => (inner = await quick(people.ada)));
  expect(await quick(people.ada)).toMatchObject({ id: inner.id, seats: [{ name: 'Ada' }, null, null, null] });
});

test('a crowd that comes at once fills its tables', async () => {
  const games = await Promise.all((await stage.signUpMany(24)).map((player) => quick(player)));
  expect(new Set(games.map(({ id, you }) => `${id} ${you}`)).size).toBe(24);
  expect(new Set(games.map(({ id }) => id)).size).toBeLessThanOrEqual(8);
});
