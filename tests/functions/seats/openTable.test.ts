import { accept, MAX_EVENTS, pick, seededRandom } from '../../../lib/engine/index.ts';
import { DAY_MS } from '../../../lib/game/clock.ts';
import { at, isGameWrite } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { stakesAs } from '../../support/stakes.ts';
import { act, look, send, told, useSeats } from './table.ts';

const { stage, people, open, verdict } = useSeats(
  stakesAs('stakes'),
  stakesAs('short', { result: ({ coins }) => (coins.includes(11) ? { winners: [coins.indexOf(11)] } : null) }),
  {
    ...stakesAs('untimed', {
      contract: { timers: undefined },
      timers: undefined,
      onTimer: undefined,
      legalMoves: ({ hasStayed }) => (hasStayed ? [] : [{ move: 'stay' }]),
      play: (state) => accept({ state: { ...state, hasStayed: true } }),
    }),
    bots: { ...stakesAs('untimed').bots, outOfTurn: ({ legalMoves }, random) => pick(legalMoves, random) },
  },
);

describe('sitting down', () => {
  test('a table is active from the start, and waits for players with nobody awaited', async () => {
    const game = await open([people.ada], { nonce: 'north', seat: 2, seatOptions: { coins: 7 }, turnSeconds: 10 });
    expect(game).toMatchObject({ status: 'active', openTable: true, you: 2, creator: 2, turn: null, dueAt: null });
    expect(game).toMatchObject({ scores: [0, 0, 7, 0], fairness: { nonces: ['', '', 'north', ''] } });
    expect(game.events).toMatchObject([
      { type: 'start' },
      { playerId: people.ada.id, name: 'Ada', seatOptions: { coins: 7 } },
    ]);

    const joined = await act(people.bo, game, 'join', { nonce: 'south' });
    expect(joined).toMatchObject({ you: 0, turn: 0, firstMoveBy: null, fairness: game.fairness });
    expect(told(joined)).toEqual(['join 0', 'deal']);
    expect((await look(people.bo, game)).events[1]).not.toHaveProperty('seatOptions');
  });

  test('bots that a table is made with are all seated before the first deal', async () => {
    const game = await open([people.ada], { bots: ['easy', 'hard'] });
    expect(told(game)).toEqual(['start', 'join 0', 'join 2', 'join 3', 'deal']);
    expect(game.events[3]).toMatchObject({ bot: 'hard', name: 'Hard bot' });
  });

  test('a bot has random numbers for a move out of turn, though the rules have no timers', async () => {
    const game = await open([people.ada], { rules: 'untimed', bots: ['easy'] });
    expect(told(game).at(-1)).toBe('stay 3');
  });

  test("the rules' refusal is told in their words, and changes nothing", async () => {
    const { ada, bo } = people;
    const game = await open([ada], { options: { most: 5 }, seatOptions: { coins: 5 } });
    const answers = [
      await bo.post('/v1/games', { rules: 'stakes', options: { most: 5 } }),
      await send(bo, game, 'join', { seatOptions: { coins: 6 } }),
      await send(ada, game, 'bots', { level: 'easy' }),
    ];
    for (const { body } of answers)
      expect(body).toMatchObject({ code: 'illegal-move', detail: 'Bring at most 5 coins.' });
    expect((await look(ada, game)).version).toBe(game.version);
    expect(ok(await bo.get('/v1/players/me/games')).games).toEqual([]);
    expect((await act(ada, game, 'bots', { level: 'easy', seatOptions: { coins: 4 } })).scores).toEqual([5, 4, 0, 0]);
  });

  test('joining again changes nothing, and is refused if it asks for a change', async () => {
    const { ada, bo } = people;
    const game = await open([ada, bo]);
    expect((await act(bo, game, 'join', { seat: 1, seatOptions: { coins: 10 } })).version).toBe(game.version);
    for (const body of [{ seat: 2 }, { seatOptions: { coins: 50 } }]) {
      expect(outcome(await send(bo, game, 'join', body))).toBe('403 not-allowed');
    }
  });

  test('a table takes no invitations, ratings or rematch', async () => {
    const { ada, bo } = people;
    for (const more of [{ invite: [bo.id] }, { rated: true }]) {
      expect(outcome(await ada.post('/v1/games', { rules: 'stakes', ...more }))).toBe('403 not-allowed');
    }
    const closed = await act(ada, await open([ada]), 'leave');
    expect(outcome(await send(ada, closed, 'rematch'))).toBe('403 not-allowed');
  });

  test("somebody's coming or going leaves the others' clocks and versions as they were", async () => {
    const { ada, bo, cy } = people;
    const game = await open([ada, bo], { turnSeconds: 30 });
    stage.wait(10_000);
    await act(cy, game, 'join');
    await act(cy, game, 'leave');
    expect((await act(bo, game, 'leave')).deadline).toBe(game.deadline);
    expect(outcome(await send(ada, game, 'moves/peek', { version: game.version }))).toBe('200');
  });

  test('a newcomer has a full bank and no misses', async () => {
    const { ada, bo, cy } = people;
    const game = await open([ada, bo], { turnSeconds: 5, bankSeconds: 20, missesAllowed: 1 });
    await act(ada, game, 'moves/stay');
    stage.wait(25_000);
    expect((await look(ada, game)).banks).toEqual([20, 0, 20, 20]);
    await act(bo, game, 'leave');
    await act(ada, game, 'moves/stay');
    expect(await act(cy, game, 'join')).toMatchObject({ you: 1, banks: [20, 20, 20, 20] });
    const { version } = await act(ada, game, 'moves/stay');
    stage.wait(25_000);
    expect((await look(ada, game, version)).events[0]).toMatchObject({ type: 'stay', seat: 1, timedOut: true });
  });
});

describe('getting up', () => {
  test('a seat is out until the rules call it vacant, and is then freed with its score', async () => {
    const { ada, bo } = people;
    const game = await open([ada, bo]);
    const leaving = await act(bo, game, 'leave');
    expect(leaving).toMatchObject({ you: 1, seats: [{}, { out: true }, null, null] });
    expect(told(leaving)).toEqual(['resign 1 left']);
    expect(outcome(await send(bo, game, 'join'))).toBe('403 not-allowed');

    const after = await act(ada, game, 'moves/stay');
    expect(told(after)).toEqual(['stay 0', `leave 1 with ${20 - after.scores[0]}`]);
    for (const again of ['leave', 'resign']) {
      expect(await act(bo, game, again)).toMatchObject({ you: null, seatOptions: null, version: after.version });
    }
    expect(outcome(await send(people.cy, game, 'resign'))).toBe('403 not-a-player');
    expect(ok(await bo.get('/v1/players/me/games')).games).toEqual([]);
  });

  test('a last missed clock frees the seat, and the game goes on', async () => {
    const { ada, bo } = people;
    const game = await open([ada, bo], { turnSeconds: 5, missesAllowed: 0 });
    stage.wait(5000);
    const after = await act(bo, game, 'moves/stay');
    expect(told(await look(bo, game, game.version))).toEqual([
      'timeout 0',
      'stay 1',
      `leave 0 with ${after.scores[0]}`,
    ]);
    expect(after).toMatchObject({ status: 'active', creator: 1 });
  });

  test('a move that costs a player their seat can be repeated, by them alone', async () => {
    const { ada, bo, cy } = people;
    const poor = { seatOptions: { coins: 1 } };
    let game;
    let answer;
    while (answer?.you !== null) {
      game = await act(bo, await open([ada], poor), 'join', poor);
      game = await act(ada, game, 'moves/stay');
      answer = await act(bo, game, 'moves/stay', { version: game.version });
    }
    const { version } = await act(cy, game, 'join');
    const repeat = await act(bo, game, 'moves/stay', { version: game.version });
    expect(repeat).toMatchObject({ version, you: null, view: { card: null } });
    expect(outcome(await send(bo, game, 'moves/peek', { version: game.version }))).toBe('403 not-a-player');
    expect(outcome(await send(cy, game, 'moves/stay', { version: game.version }))).toBe('409 stale-version');
  });

  test('the creator removes people and bots, and passes that on to whoever has sat longest', async () => {
    const { ada, bo, cy, di } = people;
    const game = await open([ada], { seat: 1, options: { seconds: 60 } });
    await act(bo, game, 'join', { seat: 3 });
    const { version } = await act(cy, game, 'join');
    expect(outcome(await send(bo, game, 'unseat', { seat: 0 }))).toBe('403 not-allowed');
    expect((await act(ada, game, 'leave')).creator).toBe(3);

    expect(told(await act(bo, game, 'unseat', { seat: 0, version }))).toEqual(['resign 0 removed', 'leave 0 with 10']);
    expect(outcome(await send(cy, game, 'join'))).toBe('403 not-allowed');
    await act(di, game, 'join');
    expect(outcome(await send(bo, game, 'unseat', { seat: 0, version }))).toBe('409 stale-version');
    await act(bo, game, 'bots', { level: 'easy' });
    expect((await act(bo, game, 'unseat', { seat: 1 })).seats).toMatchObject([
      { name: 'Di' },
      null,
      null,
      { name: 'Bo' },
    ]);
  });

  test('a private table can be seen while it has room, and after that by those who have sat at it', async () => {
    const { ada, bo, cy, di } = people;
    const game = await open([ada, bo], { players: 2, options: { seconds: 60 } });
    expect(outcome(await di.get(at(game)))).toBe('403 not-a-player');
    await act(bo, game, 'leave');
    expect(outcome(await di.get(at(game)))).toBe('200');
    await act(cy, game, 'join');
    stage.wait(60_000);
    // Long enough for the joins to go to a page.
    for (let count = 0; count < 40; count++) await act(ada, game, 'moves/peek');
    expect([outcome(await bo.get(at(game))), outcome(await di.get(at(game)))]).toEqual(['200', '403 not-a-player']);
    expect(outcome(await send(bo, game, 'leave'))).toBe('200');
  });
});

describe('the end', () => {
  const ending = { status: 'finished', winners: [], ranks: null, seats: [null, null, null, null] };

  test('the table closes when the last person is freed, and the bots leave before the result', async () => {
    const { ada } = people;
    const game = await open([ada], { bots: ['easy'], options: { seconds: 60 } });
    const closed = await act(ada, game, 'leave');
    expect(told(closed)).toEqual(['resign 0 left', 'leave 0 with 10', 'leave 3 with 10', 'abandon']);
    expect(closed).toMatchObject({ ...ending, result: { winner: null, reason: 'closed' } });
    expect(closed.events.map(({ result }) => Boolean(result))).toEqual([false, false, false, true]);
    expect(outcome(await send(people.bo, game, 'join'))).toBe('409 game-not-waiting');
    expect(await verdict(ada, game)).toBe('verified');
  });

  test("the rules' own result closes it too", async () => {
    const { ada, bo } = people;
    const game = await act(ada, await open([ada, bo], { rules: 'short' }), 'moves/stay');
    const closed = await act(bo, game, 'moves/stay');
    const [first, second] = closed.scores;
    expect(told(closed)).toEqual(['stay 1', `leave 0 with ${first}`, `leave 1 with ${second}`, 'abandon']);
    expect(closed).toMatchObject({ ...ending, result: { reason: 'closed' } });
    expect(await verdict(ada, game)).toBe('verified');
  });

  test('so do thirty days in which nobody is awaited', async () => {
    const { ada } = people;
    const game = await open([ada]);
    stage.wait(30 * DAY_MS);
    await stage.sweep();
    const closed = await look(ada, game, game.version);
    expect(told(closed)).toEqual(['leave 0 with 10', 'abandon']);
    expect(closed).toMatchObject({ ...ending, result: { reason: 'abandoned' } });
    expect(await verdict(ada, game)).toBe('verified');
  });
});

describe('a race comes out one way or the other', () => {
  /** `second` runs to its end between the read and the write of `first`. */
  async function race(first, second) {
    let inner;
    stage.interleave(isGameWrite, async () => (inner = await second()));
    return [outcome(await first()), outcome(inner)];
  }

  test.each([
    [{}, '409 game-full'],
    [{ seat: 1 }, '409 seat-taken'],
  ])('two for the last seat, asking %j', async (body, refusal) => {
    const { ada, bo, cy } = people;
    const game = await open([ada], { players: 2 });
    expect(
      await race(
        () => send(bo, game, 'join', body),
        () => send(cy, game, 'join', body),
      ),
    ).toEqual([refusal, '200']);
    expect(outcome(await bo.get(at(game)))).toBe('403 not-a-player');
    expect(ok(await bo.get('/v1/players/me/games')).games).toEqual([]);
  });

  test('a join and the last leave, in either order', async () => {
    const { ada, bo } = people;
    const [first, second] = [await open([ada]), await open([ada])];
    expect(
      await race(
        () => send(bo, first, 'join'),
        () => send(ada, first, 'leave'),
      ),
    ).toEqual(['409 game-not-waiting', '200']);
    expect(
      await race(
        () => send(ada, second, 'leave'),
        () => send(bo, second, 'join'),
      ),
    ).toEqual(['200', '200']);
    expect(await look(bo, second)).toMatchObject({
      status: 'active',
      creator: 1,
      seats: [{ out: true }, {}, null, null],
    });
  });

  test('a join and a deal', async () => {
    const { ada, bo, cy } = people;
    const game = await open([ada, bo], { options: { seconds: 5 } });
    const deal = () => (stage.wait(5000), ada.get(at(game)));
    expect(await race(() => send(cy, game, 'join'), deal)).toEqual(['200', '200']);
    const seen = await look(cy, game, game.version);
    expect([told(seen), seen.view.card]).toEqual([['deal', 'join 2'], null]);
  });

  test('a crowd for three seats', async () => {
    const game = await open([people.ada]);
    const answers = await Promise.all((await stage.signUpMany(8)).map((player) => send(player, game, 'join')));
    expect(answers.map(({ body }) => body.you ?? body.code).sort()).toEqual([1, 2, 3, ...Array(5).fill('game-full')]);
  });
});

test('whatever people do, the coins that left are those that came, and the Record verifies', async () => {
  const random = seededRandom('comings and goings');
  const { ada, ...rest } = people;
  const game = await open([ada], { turnSeconds: 5, visibility: 'unlisted', seatOptions: { coins: 100 } });
  const others = [...Object.values(rest), ...(await stage.signUpMany(2))];
  for (let count = 0; count < 150; count++) {
    const player = pick(others, random);
    await pick(
      [
        () => send(player, game, 'join', { seatOptions: { coins: 1 + random.below(3) } }),
        () => send(player, game, pick(['leave', 'resign', 'moves/stay', 'moves/stay'], random)),
        () => send(ada, game, 'bots', { level: 'easy' }),
        () => send(ada, game, 'unseat', { seat: 3 }),
        () => stage.wait(5000),
      ],
      random,
    )();
    await send(ada, game, 'moves/stay');
  }
  stage.wait(30 * DAY_MS);
  while ((await look(ada, game, MAX_EVENTS)).status === 'active') stage.wait(5000);

  const { events } = ok(await ada.get(at(game, '/record')));
  const sum = (values) => values.reduce((total, value = 0) => total + value, 0);
  expect(events.filter(({ type }) => type === 'join').length).toBeGreaterThan(10);
  expect(sum(events.map(({ score }) => score))).toBe(sum(events.map(({ seatOptions }) => seatOptions?.coins)));
  expect(await verdict(ada, game)).toBe('verified');
  expect(stage.errors).toEqual([]);
});
