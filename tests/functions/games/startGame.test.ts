import { createHash } from 'node:crypto';
import { at, isGameWrite, playOn } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();

test('a new game waits, private, with its creator in seat 0 and its commitment on show', async () => {
  const ada = await stage.signUp('Ada');
  const { status, body } = await ada.post('/v1/games', { rules: 'pig', nonce: 'north' });
  expect(status).toBe(201);
  expect(body).toEqual({
    id: expect.stringMatching(/^[0-9A-HJKMNP-TV-Z]{12}$/),
    rules: 'pig',
    options: { target: 100, dice: 1 },
    seatOptions: {},
    openTable: false,
    allowBots: true,
    metadata: null,
    reveal: true,
    visibility: 'private',
    hints: false,
    status: 'waiting',
    version: 1,
    createdAt: body.updatedAt,
    updatedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    seats: [{ playerId: ada.id, name: 'Ada' }, null],
    creator: 0,
    scores: null,
    you: 0,
    turn: null,
    canUndo: false,
    turnSeconds: null,
    bankSeconds: null,
    incrementSeconds: 0,
    missesAllowed: 2,
    botSeconds: 0,
    banks: null,
    timers: {},
    dueAt: null,
    deadline: null,
    now: expect.any(String),
    view: null,
    legalMoves: [],
    events: [{ version: 1, type: 'join', at: body.createdAt, seat: 0, turn: null }],
    result: null,
    awaiting: [],
    winners: null,
    ranks: null,
    rematchId: null,
    rulesVersion: 1,
    quickMatch: false,
    queue: null,
    rematch: false,
    endedAt: null,
    rated: false,
    ratingChanges: null,
    firstMoveBy: null,
    fairness: { commitment: expect.stringMatching(/^[0-9a-f]{64}$/), nonces: ['north', ''], seed: null },
  });
});

test('bots take the last seats, and a table of them starts at once with hints on', async () => {
  const ada = await stage.signUp();
  const full = ok(await ada.post('/v1/games', { rules: 'pig', bots: ['medium'] }));
  expect(full).toMatchObject({ status: 'active', hints: true, seats: [{}, { bot: 'medium', name: 'Medium bot' }] });
  expect(full.events.map(({ type }) => type)).toEqual(['join', 'join', 'start']);
  const mixed = ok(await ada.post('/v1/games', { rules: 'pig', players: 3, bots: ['easy'] }));
  expect(mixed).toMatchObject({
    status: 'waiting',
    hints: false,
    seats: [{ playerId: ada.id }, null, { bot: 'easy' }],
  });
});

test('the seed is shown at the end, and is the one that was committed to', async () => {
  const ada = await stage.signUp();
  const game = ok(await ada.post('/v1/games', { rules: 'pig', bots: ['easy'], options: { target: 10 } }));
  const { seed } = (await playOn([ada], game)).fairness;
  expect(createHash('sha256').update(Buffer.from(seed, 'hex')).digest('hex')).toBe(game.fairness.commitment);
});

test('games that start in the same millisecond have unrelated deals', async () => {
  const ada = await stage.signUp();
  stage.freezeTime();
  const start = async () => ok(await ada.post('/v1/games', { rules: 'rummy', bots: ['easy'] }));
  const [one, other] = await Promise.all([start(), start()]);
  expect(one.createdAt).toBe(other.createdAt);
  expect(one.fairness.commitment).not.toBe(other.fairness.commitment);
  expect(one.view.hand).not.toEqual(other.view.hand);
});

describe('an Idempotency-Key', () => {
  const key = { 'Idempotency-Key': 'abc' };

  test('gives one game however often, and however spelt, the request comes', async () => {
    const ada = await stage.signUp();
    const bodies = [{ rules: 'pig' }, { rules: 'PIG', players: '2' }, { options: { target: 100 }, rules: 'pig' }];
    const answers = await Promise.all(bodies.map((body) => ada.post('/v1/games', body, key)));
    expect(answers.map(outcome)).toEqual(['201', '201', '201']);
    expect(new Set(answers.map(({ body }) => body.fairness.commitment)).size).toBe(1);
    expect(ok(await ada.get('/v1/players/me/games')).games).toHaveLength(1);
  });

  test('is refused with another body, and means nothing to another player', async () => {
    const [ada, bob] = await stage.signUpMany(2);
    const game = ok(await ada.post('/v1/games', { rules: 'pig' }, key));
    expect(outcome(await ada.post('/v1/games', { rules: 'rummy' }, key))).toBe('422 key-reused');
    expect(ok(await bob.post('/v1/games', { rules: 'pig' }, key)).id).not.toBe(game.id);
  });
});

test('a creation whose answer is lost is still one game', async () => {
  const ada = await stage.signUp();
  const faults = ['lose-answer'];
  stage.proxy.intercept = (call) => isGameWrite(call) && faults.pop();
  const game = ok(await ada.post('/v1/games', { rules: 'pig' }));
  expect(ok(await ada.get(at(game))).you).toBe(0);
});

test.each([
  [{}, '"rules" is required: "pig" or "rummy"'],
  [{ rules: 'chess' }, '"rules" must be "pig" or "rummy"'],
  [{ rules: 'rummy', players: 3 }, '"players" must be at most 2.'],
  [{ rules: 'pig', players: 2.5 }, '"players" must be a whole number.'],
  [{ rules: 'pig', options: { target: 9 } }, '"options.target" must be at least 10.'],
  [{ rules: 'pig', options: 5 }, '"options" must be an object.'],
  [{ rules: 'rummy', options: { target: 50 } }, '"options.target" is not a field'],
  [{ rules: 'pig', bots: 'easy' }, '"bots" must be a list.'],
  [{ rules: 'pig', bots: ['expert'] }, '"bots[0]" must be "easy" or "medium" or "hard".'],
  [{ rules: 'pig', bots: ['easy', 'easy'] }, '"bots" lists 2'],
  [{ rules: 'pig', turnSeconds: 4 }, '"turnSeconds" must be at least 5, or 0 for no clock.'],
  [{ rules: 'pig', bankSeconds: -1 }, '"bankSeconds" must be at least 0.'],
  [{ rules: 'pig', incrementSeconds: 2 }, '"incrementSeconds" is added to a bank. Give "bankSeconds" too.'],
  [{ rules: 'pig', missesAllowed: 101 }, '"missesAllowed" must be at most 100.'],
  [{ rules: 'pig', botSeconds: 'slow' }, '"botSeconds" must be a number.'],
  [{ rules: 'pig', botSeconds: '10.5' }, '"botSeconds" must be at most 10.'],
  [{ rules: 'pig', turnSeconds: 1_209_601 }, '"turnSeconds" must be at most 1209600.'],
  [{ rules: 'pig', nonce: 'a:b' }, '"nonce" must be at most 64 letters'],
  [{ rules: 'pig', seed: '00' }, '"seed" is not a field'],
  [{ rules: 'pig', constructor: 1 }, '"constructor" is not a field'],
])('%j is refused, naming the field', async (body, detail) => {
  const answer = await (await stage.signUp()).post('/v1/games', body);
  expect(answer.body).toMatchObject({ status: 400, code: 'invalid-request', detail: expect.stringContaining(detail) });
});
