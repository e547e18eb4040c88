import { Webhook } from 'standardwebhooks';
import { readSettings } from '../../../lib/api/settings.ts';
import { verifyRecord } from '../../../lib/engine/index.ts';
import { gamesWith } from '../../support/games.ts';
import { at, gameAmong, pass, playOn, seatedGame, send } from '../../support/play.ts';
import { SECRET, useReceiver } from '../../support/receiver.ts';
import { bid, sealedAs } from '../../support/sealed.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage({ games: gamesWith(sealedAs('sealed')) });
const receiver = useReceiver(stage);

/** Delivers, and gives what came since the last call as `type` or `type seat`. */
async function news() {
  await stage.deliver();
  return receiver.taken.splice(0).map(({ type, data }) => [type, data.seat ?? []].flat().join(' '));
}

test("a game's life is told in order, signed, with what a spectator would see", async () => {
  const [ada, bo] = await stage.signUpMany(2);
  const game = ok(await ada.post('/v1/games', { rules: 'rummy', invite: [bo.id], visibility: 'unlisted' }));
  await stage.deliver();
  const started = ok(await bo.post(at(game, '/join')));
  await stage.deliver();
  const { view, legalMoves, events, fairness, ...summary } = ok(await stage.caller().get(at(game)));
  expect([view, legalMoves, events, fairness]).not.toContain(undefined);
  ok(await ada.post(at(game, '/resign')));
  expect(await stage.deliver()).toEqual({ delivered: 1, failed: 0, dropped: 0 });

  const live = { ...summary, now: expect.any(String) };
  const turn = { playerId: [ada, bo][started.turn].id, seat: started.turn };
  expect(receiver.taken.map(({ type, data }) => [type, data])).toEqual([
    ['game.invited', { game: expect.objectContaining({ status: 'waiting', you: null }), playerId: bo.id, seat: 1 }],
    ['game.started', { game: live }],
    ['game.turn', { game: live, ...turn }],
    ['game.finished', { game: expect.objectContaining({ winners: [1] }), recordPath: expect.any(String) }],
  ]);
  for (const { id, headers, body } of receiver.taken) {
    expect(headers).toMatchObject({ 'webhook-id': id, 'content-type': 'application/json' });
    expect(Object.keys(JSON.parse(body))).toEqual(['id', 'timestamp', 'type', 'data']);
  }
  expect(new Set(receiver.taken.map(({ id }) => id)).size).toBe(4);
  expect(receiver.taken[1].timestamp).toBe(started.updatedAt);
  expect(await stage.deliver()).toMatchObject({ delivered: 0 });
});

test('`recordPath` gives the Record of a private game with no token, and of no other', async () => {
  const games = [];
  for (let count = 0; count < 2; count++) {
    const { players, game } = await seatedGame(stage, { rules: 'rummy' });
    games.push(ok(await players[0].post(at(game, '/resign'))));
  }
  await stage.deliver();
  const { recordPath } = receiver.taken.find(({ data }) => data.recordPath && data.game.id === games[0].id).data;
  const anyone = stage.caller();

  expect(verifyRecord(ok(await anyone.get(recordPath)), stage.games.findRules).verdict).toBe('verified');
  for (const path of [at(games[0], '/record'), recordPath.slice(0, -1), recordPath.replace(games[0].id, games[1].id)]) {
    expect(outcome(await anyone.get(path))).toBe('403 not-a-player');
  }
});

describe('a turn', () => {
  test('is told once however many moves it takes, and never to a bot', async () => {
    const { players, game } = await seatedGame(stage, { rules: 'basic-rummy', bots: ['easy'] });
    expect(await news()).toEqual(['game.started', 'game.turn 0']);
    const drawn = ok(await send(players[0], game, { move: 'drawCard' }));
    expect(await news()).toEqual([]);
    ok(
      await send(
        players[0],
        drawn,
        drawn.legalMoves.find(({ move }) => move === 'discardCard'),
      ),
    );
    expect(await news()).toEqual(['game.turn 0']);
  });

  test('that is over is dropped, so an outbox holds a bounded number', async () => {
    const { players, game } = await seatedGame(stage, { rules: 'pig' });
    await playOn(players, game, { moves: 9, choose: pass });
    expect(await news()).toEqual(['game.started', 'game.turn 1']);
  });

  test('is told to each who is awaited at once, and afresh in the next round', async () => {
    const { players, game } = await seatedGame(stage, { rules: 'sealed', players: 3 });
    expect(await news()).toEqual(['game.started', 'game.turn 0', 'game.turn 1', 'game.turn 2']);
    for (const player of players.slice(1)) ok(await send(player, game, bid(1)));
    expect(await news()).toEqual([]);
    stage.wait(1000);
    ok(await send(players[0], game, bid(1)));
    expect(await news()).toEqual(['game.turn 0', 'game.turn 1', 'game.turn 2']);
  });
});

test('a rematch invites, even if it is declined before the notice goes; a game that never started does not finish', async () => {
  const players = await stage.signUpMany(3);
  const game = await gameAmong(players);
  for (const player of players.slice(1)) ok(await player.post(at(game, '/resign')));
  await news();
  const rematch = ok(await players[0].post(at(game, '/rematch')));
  for (const player of [players[1], players[0]]) ok(await player.post(at(rematch, '/leave')));
  await stage.deliver();
  expect(receiver.taken.map(({ type, data }) => [type, data.playerId])).toEqual([
    ...players.slice(1).map(({ id }) => ['game.invited', id]),
    ['game.declined', players[1].id],
  ]);
});

test('an invitation is not told once its player has been erased', async () => {
  const [ada, bo] = await stage.signUpMany(2);
  ok(await ada.post('/v1/games', { rules: 'pig', invite: [bo.id] }));
  ok(await bo.delete('/v1/players/me'));
  expect(await news()).toEqual(['player.erased']);
});

test('an ending that only the sweep sees is told too', async () => {
  await seatedGame(stage, { rules: 'pig', turnSeconds: 5 });
  await news();
  stage.wait(6000);
  await stage.sweep();
  expect(await news()).toEqual(['game.finished']);
});

test('PARLOUR_EVENTS picks the types, and a move that causes none of them writes nothing more', async () => {
  stage.configure({ EVENTS: ' Game.Finished, game.invited,' });
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  const [, write] = await stage.callsOf(() => send(players[0], game, pass()));
  expect(Object.keys(write.input.Item).sort()).toEqual(['data', 'format', 'lookAt', 'pk', 'revision', 'shard', 'sk']);
  ok(await players[0].post(at(game, '/resign')));
  expect(await news()).toEqual(['game.finished']);
});

test('a move that causes a notice is still one read and one write, and posts nothing itself', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  const calls = await stage.callsOf(() => send(players[0], game, pass()));
  expect(calls).toMatchObject([
    { operation: 'GetItem' },
    { operation: 'PutItem', input: { Item: { wake: { S: 'courier' } } } },
  ]);
  expect(receiver.paths).toEqual([]);
});

test('each of several secrets signs, so that a receiver can change from one to the next', async () => {
  const next = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
  stage.configure({ WEBHOOK_SECRET: `${next}, ${SECRET}` });
  await seatedGame(stage, { rules: 'pig' });
  await stage.deliver();
  const [{ body, headers, id }] = receiver.taken;
  expect(new Webhook(next).verify(body, headers).id).toBe(id);
  expect(() => new Webhook(next).verify(`${body} `, headers)).toThrow('No matching signature');
});

test.each([
  [{ WEBHOOK_SECRET: '' }, 'PARLOUR_WEBHOOK_URL is set and PARLOUR_WEBHOOK_SECRET is not'],
  [{ WEBHOOK_SECRET: SECRET.slice(6) }, 'must be whsec_'],
  [{ WEBHOOK_SECRET: 'whsec_dG9vIHNob3J0' }, '24 bytes or more'],
  [{ WEBHOOK_SECRET: `${SECRET}!` }, 'in base64'],
  [{ WEBHOOK_URL: '', WEBHOOK_SECRET: 'hunter2' }, 'must be whsec_'],
  [{ WEBHOOK_URL: 'example.com/hook' }, 'needs an address'],
  [{ WEBHOOK_URL: 'https://ada:hunter2@example.com/' }, 'no user or password'],
  [{ EVENTS: 'game.ended' }, 'lists "game.ended", which is none of game.invited,'],
])('the settings %j are refused, and no secret is shown', (changes, cause) => {
  const settings = { TABLE: 'table', WEBHOOK_URL: 'https://example.com/hook', WEBHOOK_SECRET: SECRET, ...changes };
  const read = () => readSettings(Object.fromEntries(Object.entries(settings).map(([k, v]) => [`PARLOUR_${k}`, v])));
  expect(read).toThrow(cause);
  expect(read).not.toThrow(new RegExp(`hunter2|dG9v|${SECRET.slice(6, 20)}`));
});
