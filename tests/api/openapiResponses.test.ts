import { openApiDocument } from '../../lib/api/openapi/document.ts';
import { routeKeysOf } from '../../lib/api/route.ts';
import { LIFE_EVENTS } from '../../lib/engine/position.ts';
import { games } from '../../lib/rules/games.ts';
import { REFUSAL_CODES } from '../../lib/service/refusals.ts';
import { gamesWith, MOVE_NAMES, routes } from '../support/games.ts';
import { httpEvent } from '../support/gatewayEvents.ts';
import { at, plainMove, playOn, playRated, seatedGame, send } from '../support/play.ts';
import { startProvider } from '../support/provider.ts';
import { isMove, reach } from '../support/shortcuts.ts';
import { ok, useStage } from '../support/stage.ts';
import { VALID_BODIES } from '../support/validBodies.ts';
import { operationsOf, strictChecker } from './openapiChecker.ts';

const stage = useStage();
const document = JSON.parse(JSON.stringify(openApiDocument({ games: gamesWith(), report: console.error }, routes)));
const operations = Object.fromEntries(operationsOf(document).map((operation) => [operation.operationId, operation]));
const { faultsOfResponse } = strictChecker(document);

/** Every answer in this file is held to the document. `seen` gathers what the checks covered. */
let seen;
const request = stage.request;
stage.request = async (method, path, options) => {
  const response = await request(method, path, options);
  const { routeKey } = httpEvent(method, path).event;
  const name = Object.keys(routes).find((each) => routeKeysOf(routes[each]).includes(routeKey));
  expect([name, ...faultsOfResponse(operations[name], response)]).toEqual([name]);
  const { status, body } = response;
  for (const note of status < 400 ? [name, status] : [body.code, `${name} ${status}`]) seen.add(note);
  for (const { type } of body?.events ?? []) seen.add(`${type} event`);
  if (body?.result) seen.add(body.result.reason);
  return response;
};
beforeEach(() => (seen = new Set()));

const unseen = (expected) => expected.filter((note) => !seen.has(note));
const anyone = stage.caller();
const isWin = ({ position }) => position.result?.reason === 'won';

/** Each of those guests in turn asks to be the same identity. */
async function claimIdentity(sub, guests) {
  const provider = await startProvider(stage.now());
  const token = await (await provider.addKey('ES256'))({ sub });
  stage.configure({ OIDC_ISSUER: provider.issuer, OIDC_AUDIENCE: 'parlour' });
  for (const guest of guests) await guest.post('/v1/players/me/identity', { token });
  await provider.close();
}

const contracts = games.map(({ contract }) => [contract.id, contract]);

it.each(contracts.filter(([, { timers }]) => timers))('describes all of a game of %s', async (rules, contract) => {
  stage.freezeTime();
  const { players, game } = await seatedGame(stage, {
    rules,
    players: 2,
    visibility: 'public',
    hints: true,
    reveal: true,
  });
  const untried = ({ legalMoves }) => legalMoves.find(({ move }) => !seen.has(move)) ?? legalMoves.at(1);
  ok(await anyone.get(`/v1/games?rules=${rules}`));
  ok(await players[game.turn].get(at(game, '/hint')));
  const wanted = Object.keys(contract.moves).flatMap((move) => [move, `${move} event`]);
  for (let made = 0; made < 50 && unseen(wanted).length > 0; made++) {
    const { turn, dueAt } = ok(await anyone.get(at(game)));
    if (turn === null) stage.wait(Date.parse(dueAt) - stage.now());
    else {
      const now = ok(await players[turn].get(at(game)));
      ok(await send(players[turn], now, untried(now)));
    }
  }
  for (const player of players) await player.post(at(game, '/resign'));
  for (const viewer of [...players, anyone]) ok(await viewer.get(at(game, '?since=0')));
  ok(await anyone.get(at(game, '/record')));
  ok(await players[0].get('/v1/players/me/games'));
  expect(unseen([...wanted, 'deal event', 'board event', 'settle event'])).toEqual([]);
});

it.each(contracts.filter(([, { timers }]) => !timers))('describes all of a game of %s', async (rules, contract) => {
  const moves = Object.keys(contract.moves);
  const untried = ({ legalMoves }) => legalMoves.find(({ move }) => !seen.has(move));
  const options = 'target' in contract.options ? { target: 10 } : {};
  const settings = { rules, options, visibility: 'public', hints: true };
  async function readBack({ players, game }) {
    if (!ok(await anyone.get(at(game))).result) ok(await players[0].post(at(game, '/resign')));
    for (const viewer of [...players, anyone]) ok(await viewer.get(at(game, '?since=0')));
    ok(await anyone.get(at(game, '/record')));
    ok(await players[0].get('/v1/players/me/games'));
  }

  const { players, game } = await seatedGame(stage, settings);
  ok(await anyone.get(`/v1/games?rules=${rules}`));
  if (contract.hasBots) ok(await players[game.turn].get(at(game, '/hint')));
  await playOn(players, game, { moves: 150, choose: (now) => untried(now) ?? plainMove(now) });
  await readBack({ players, game });

  // What that game did not come to is shown in another.
  for (const missed of unseen([...moves, 'won'])) {
    const scene = await (missed === 'won'
      ? reach(stage, settings, isWin, plainMove)
      : reach(stage, settings, isMove(missed)));
    ok(await send(scene.player, scene.game, scene.move));
    await readBack(scene);
  }
  expect(unseen(['won', ...moves, ...moves.map((move) => `${move} event`)])).toEqual([]);
});

it("describes the success of every route that is not a move, and each event of a game's life", async () => {
  for (const path of ['health', 'rules', 'openapi.json', 'games']) await anyone.get(`/v1/${path}`);
  const [ada, bo] = await stage.signUpMany(2);
  await ada.get('/v1/players/me');
  await ada.post('/v1/players/me/token');
  await ada.post('/v1/quick-match', { rules: 'pig' });

  const game = ok(await ada.post('/v1/games', { rules: 'pig', players: 4, turnSeconds: 60 }));
  for (const action of ['/join', '/leave', '/join']) await bo.post(at(game, action));
  await ada.post(at(game, '/bots'), { level: 'hard' });
  await ada.post(at(game, '/unseat'), { seat: 2 });
  await ada.post(at(game, '/bots'), { level: 'easy' });
  await ada.post(at(game, '/chat'), { text: 'Hello' });
  await bo.get(at(game, '/chat'));
  await ada.post(at(game, '/start'));
  await ada.get(at(game), { 'if-none-match': (await ada.get(at(game))).headers.etag });
  stage.wait(61_000);
  await bo.post(at(game, '/resign'));
  const rematch = ok(await ada.post(at(game, '/rematch')));
  await ada.post(at(rematch, '/leave'));
  for (const over of [game, rematch]) for (const part of ['?since=0', '/record']) ok(await ada.get(at(over, part)));
  await ada.get('/v1/players/me/games');

  const solved = ok(await ada.post('/v1/games', { rules: 'pig', bots: ['hard'] }));
  await ada.get(at(solved, '/hint'));
  await playOn([ada], solved);
  await ada.get(at(solved, '/analysis'));

  const laying = await reach(stage, { rules: 'basic-rummy' }, (step) => step.position.undoable);
  const { version } = ok(await send(laying.player, laying.game, laying.move));
  await laying.player.post(at(laying.game, '/undo'), { version });

  for (let played = 0; played < 5; played++) await playRated(stage, [ada, bo]);
  for (const path of [`players/${ada.id}`, 'leaderboards/pig?limit=1']) await anyone.get(`/v1/${path}`);
  await ada.get('/v1/players/me/games');
  await ada.get('/v1/players/me/opponents');
  await ada.post(`/v1/players/${bo.id}/reports`, { reason: 'abuse', gameId: game.id });
  await anyone.post('/v1/players/link', { code: ok(await ada.post('/v1/players/me/link')).code });
  await stage.request('PUT', `/v1/players/me/blocks/${bo.id}`, { token: ada.token });
  await ada.get('/v1/players/me/blocks');
  await ada.delete(`/v1/players/me/blocks/${bo.id}`);
  await ada.delete('/v1/players/me');
  await claimIdentity('free', [bo]);

  expect(unseen([...Object.keys(routes).filter((name) => !MOVE_NAMES.includes(name)), 304])).toEqual([]);
  expect(unseen([...LIFE_EVENTS, 'undo'].map((type) => `${type} event`))).toEqual([]);
});

it('describes every refusal of every route', async () => {
  const { players, game: active } = await seatedGame(stage, { rules: 'pig', hints: true });
  const [ada, bo] = players;
  const stranger = await stage.signUp();
  const start = async (body?) => ok(await ada.post('/v1/games', { rules: 'pig', ...body }));
  const BODIES = { ...VALID_BODIES, addBot: { level: 'easy', seat: 0 } };

  const call = (name, { id }, options) => {
    const { method, path } = routes[name];
    const query = options.query ?? '';
    return stage.request(method, path.replace('{id}', id) + query, { body: BODIES[name], ...options });
  };
  for (const [name, { path }] of Object.entries(routes)) {
    const { token } = ada;
    await call(name, active, { token: 'forged' });
    if (name === 'deletePlayer') continue;
    await call(name, active, { token: stranger.token, raw: '{', query: '?limit=0&since=soon' });
    await call(name, active, { token: stranger.token, raw: ' '.repeat(20_000) });
    if (!path.includes('{id}')) continue;
    await call(name, { id: 'ZZZZZZZZZZZZ' }, { token });
    await call(name, active, { token: stranger.token });
    await call(name, await start(), { token });
    if (name !== 'resignGame') for (const player of [bo, ada]) await call(name, active, { token: player.token });
  }
  await bo.post(at(await start(), '/join'), { seat: 0 });
  await send(ada, { ...active, version: 999 }, { move: 'roll' });
  for (const rules of ['pig', 'rummy']) await ada.post('/v1/games', { rules }, { 'idempotency-key': 'same' });
  await claimIdentity('taken', await stage.signUpMany(2));

  stage.freezeTime();
  stage.configure({ QUOTAS: 'on', SIGNUPS_PER_HOUR: 1 });
  for (let count = 0; count < 2; count++) await anyone.post('/v1/players');
  stage.proxy.intercept = () => 'throttle';
  await ada.get(at(active));
  stage.proxy.intercept = () => ({ answer: { Item: { pk: { S: 'game#damaged' } } } });
  await ada.get(at(active));

  expect(unseen(REFUSAL_CODES)).toEqual(['too-many-watchers']);
  expect(unseen(Object.keys(routes).map((name) => `${name} 401`))).toEqual([]);
});

it('notices a field, a code or a status that the document does not declare', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'rummy' });
  const [found, missing] = [await players[0].get(at(game)), await anyone.get('/v1/games/nothing')];
  const altered = [
    { ...found, body: { ...found.body, view: { ...found.body.view, extra: 1 } } },
    { ...missing, body: { ...missing.body, extra: 1 } },
    { ...missing, body: { ...missing.body, code: 'game-full' } },
    { ...missing, status: 418 },
  ];
  for (const response of altered) expect(faultsOfResponse(operations.getGame, response)).not.toEqual([]);
});
