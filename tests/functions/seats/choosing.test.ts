import * as v from 'valibot';
import { accept, defineRules, randomBots, verifyRecord } from '../../../lib/engine/index.ts';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { act, look, send, told, useSeats } from './table.ts';

/** Each sees the deck that they brought, and those of one colour are a team. Any move ends it. */
const decks = defineRules({
  contract: {
    id: 'decks',
    name: 'Decks',
    summary: 'Bring a deck.',
    players: { min: 2, max: 4 },
    seatOptions: { deck: v.optional(v.string(), 'plain'), colour: v.optional(v.picklist([0, 1]), 0) },
    moves: { end: {} },
    view: { deck: v.nullable(v.string()) },
  },
  start: (_, __, ___, seats) => ({ decks: seats.map(({ deck }) => deck), isOver: false }),
  teams: (_, __, seats) => seats.map(({ colour }) => colour),
  turn: () => 0,
  legalMoves: () => [{ move: 'end' }],
  play: (state) => accept({ state: { ...state, isOver: true }, facts: {} }),
  result: ({ isOver }) => (isOver ? { winners: [0] } : null),
  view: (state, viewer) => ({ deck: state.decks[viewer] ?? null }),
});

const { stage, people, open } = useSeats({ rules: decks, bots: randomBots(decks) });
const names = ({ seats }) => seats.map((holder) => holder?.name ?? null);

test('the creator and those who join choose their seats, and a taken one is refused', async () => {
  const { ada, bo, cy } = people;
  const game = await open([ada], { rules: 'decks', players: 4, seat: 3, bots: ['easy'] });
  expect(game).toMatchObject({ you: 3, creator: 3 });
  expect(names(game)).toEqual([null, null, 'Easy bot', 'Ada']);

  expect(await act(bo, game, 'join', { seat: 1 })).toMatchObject({ you: 1 });
  expect((await send(cy, game, 'join', { seat: 1 })).body).toMatchObject({
    status: 409,
    code: 'seat-taken',
    version: 3,
  });
  expect((await send(cy, game, 'join', { seat: 4 })).body.detail).toBe('"seat" must be at most 3.');
  expect(outcome(await ada.post('/v1/games', { rules: 'decks', seat: 2 }))).toBe('400 invalid-request');
  expect(await act(cy, game, 'join')).toMatchObject({ you: 0, status: 'active' });
});

test('joining again moves a player once, with their options and their place as creator', async () => {
  const { ada, bo } = people;
  const game = await open([ada, bo], { rules: 'decks', players: 4, seatOptions: { deck: 'red' } });
  for (const key of ['moving', 'moving', undefined]) {
    const moved = await act(ada, game, 'join', { seat: 2 }, key);
    expect(moved).toMatchObject({ you: 2, creator: 2, version: 4, seatOptions: { deck: 'red' } });
  }
  expect(told(await look(bo, game))).toEqual(['join 0', 'join 1', 'leave 0', 'join 2']);
  expect(outcome(await send(bo, game, 'join', { seat: 2 }))).toBe('409 seat-taken');

  expect(await act(ada, game, 'start')).toMatchObject({ you: 1, view: { deck: 'red' } });
  await act(bo, game, 'moves/end');
  expect(verifyRecord(ok(await bo.get(at(game, '/record'))), stage.games.findRules).verdict).toBe('verified');
});

test('an invited player may take another seat than the one that was kept', async () => {
  const { ada, bo } = people;
  const game = await open([ada], { rules: 'decks', players: 3, seat: 1, invite: [bo.id] });
  expect(names(game)).toEqual(['Bo', 'Ada', null]);
  expect(names(await act(bo, game, 'join', { seat: 2 }))).toEqual([null, 'Ada', 'Bo']);
});

test('seat options reach the rules, and only their owner and the Record', async () => {
  const { ada, bo } = people;
  const game = await open([ada], {
    rules: 'decks',
    players: 3,
    visibility: 'public',
    seatOptions: { deck: 'dragons' },
  });
  await act(bo, game, 'join', { seatOptions: { deck: 'elves' } });
  expect((await act(bo, game, 'join', { seatOptions: { deck: 'goblins', colour: '1' } })).teams).toEqual([0, 1, 0]);
  await act(ada, game, 'bots', { level: 'easy' });

  const seen = await look(bo, game);
  expect(seen).toMatchObject({ seatOptions: { deck: 'goblins', colour: 1 }, view: { deck: 'goblins' } });
  const others = [await look(ada, game), await look(stage.caller(), game), ok(await ada.get('/v1/games'))];
  expect(JSON.stringify(others)).not.toContain('goblins');
  expect(others[1].seatOptions).toBeNull();

  await act(ada, game, 'moves/end');
  const record = ok(await ada.get(at(game, '/record')));
  expect(record.seats.map(({ seatOptions }) => seatOptions.deck)).toEqual(['dragons', 'goblins', 'plain']);
  expect(verifyRecord(record, stage.games.findRules).verdict).toBe('verified');
  record.seats[1].seatOptions.colour = 0;
  expect(verifyRecord(record, stage.games.findRules).verdict).toBe('mismatch');

  expect((await act(ada, game, 'rematch')).seatOptions.deck).toBe('dragons');
  expect((await act(bo, game, 'rematch')).view.deck).toBe('goblins');
});

test.each([
  [{ colour: 2 }, 400, '"seatOptions.colour" must be 0 or 1.'],
  [{ dek: 'a' }, 400, '"seatOptions.dek" is not a field of this request. Check its spelling, or leave it out.'],
  [{ deck: 'a'.repeat(2000) }, 413, '"seatOptions" take 2017 bytes, and the limit is 1024.'],
])('bad seat options are refused wherever they are sent: %#', async (seatOptions, status, detail) => {
  const { ada, bo } = people;
  const game = await open([ada], { rules: 'decks' });
  const answers = [
    await bo.post('/v1/games', { rules: 'decks', seatOptions }),
    await bo.post('/v1/quick-match', { rules: 'decks', seatOptions }),
    await send(bo, game, 'join', { seatOptions }),
    await send(ada, game, 'bots', { level: 'easy', seatOptions }),
  ];
  for (const { body } of answers) expect(body).toMatchObject({ status, detail });
  expect((await look(ada, game)).version).toBe(1);
});

test('quick match takes seat options', async () => {
  const { ada, bo } = people;
  const game = ok(await ada.post('/v1/quick-match', { rules: 'decks', seatOptions: { deck: 'first' } }));
  expect(ok(await bo.post('/v1/quick-match', { rules: 'decks', seatOptions: { deck: 'second' } })).view.deck).toBe(
    'second',
  );
  expect((await look(ada, game)).view.deck).toBe('first');
});

test('a key that made a game is refused with another seat, other options or another `reveal`', async () => {
  const create = (more) => people.ada.post('/v1/games', { rules: 'decks', ...more }, { 'idempotency-key': 'one' });
  ok(await create());
  for (const more of [{ seat: 1 }, { seatOptions: { deck: 'a' } }, { reveal: false }]) {
    expect(outcome(await create(more))).toBe('422 key-reused');
  }
});

test('without `reveal`, a finished game keeps its seed, its Record and its analysis, and so does its rematch', async () => {
  const { ada, bo } = people;
  const game = await open([ada, bo], { rules: 'pig', reveal: false, visibility: 'public' });
  const finished = await act(bo, game, 'resign');
  expect(finished).toMatchObject({ status: 'finished', reveal: false, fairness: { seed: null } });
  for (const viewer of [ada, stage.caller()]) {
    for (const path of ['/record', '/analysis'])
      expect(outcome(await viewer.get(at(game, path)))).toBe('403 not-allowed');
  }
  expect((await act(ada, game, 'rematch')).reveal).toBe(false);
});
