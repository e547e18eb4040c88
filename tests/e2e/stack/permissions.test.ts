import { functionsFor } from '../../../lib/build/functions.ts';
import { streamEvent } from '../../../lib/local/stream.ts';
import { games, MOVE_NAMES, routes } from '../../support/games.ts';
import { sensibleMove } from '../../support/players.ts';
import { VALID_BODIES } from '../../support/validBodies.ts';
import { grantsOf, packageStage } from './packaged.ts';
import { startRecordedStage } from './recordedStage.ts';

const DAY = 86_400;
/** What Lambda itself does under a function's role. */
const BY_LAMBDA = /^logs:|^dynamodb:(DescribeStream|GetRecords|GetShardIterator|ListStreams) /;
const LOBBY = /^dynamodb:BatchGetItem |\/index\/lists$/;

let packaged, stage, log, ada, grace;

/** Calls a route's function. `fields` go in the body or the query, as its route has it. */
async function call(name: string, player?, { id, key, ...fields } = {}) {
  const { method = 'GET', path = '/', area = name } = routes[name] ?? {};
  const reply = await stage.invoke(area, {
    routeKey: `${method} ${path}`,
    rawPath: path.replace(/\{\w+\}/, id),
    headers: { ...(player && { authorization: `Bearer ${player.token}` }), ...(key && { 'idempotency-key': key }) },
    pathParameters: id && { [path.includes('{rules}') ? 'rules' : 'id']: id },
    requestContext: { http: { method, sourceIp: '192.0.2.1' } },
    ...(method === 'POST' ? { body: JSON.stringify(fields) } : { queryStringParameters: fields }),
  });
  return routes[name]?.answer ? JSON.parse(reply.body) : reply;
}

const onSocket = (connectionId: string, eventType: string, message?: object) =>
  stage.invoke('socket', { requestContext: { connectionId, eventType }, body: JSON.stringify(message) });

const watch = ({ id }, socket = id) => onSocket(socket, 'MESSAGE', { action: 'watch', gameId: id, token: ada.token });

async function signUpAndLookAround() {
  [ada, grace] = [await call('signUp'), await call('signUp')];
  for (const name of ['health', 'listRules', 'openapi', 'getPlayer', 'renewToken', 'web', 'notFound'])
    await call(name, ada);
}

async function playAgainstABot(rules: string, options = {}) {
  let game = await call('startGame', ada, { rules, options, bots: ['easy'] });
  const { id, version } = game;
  const first = sensibleMove(game);
  await watch(game);
  for (let count = 0; count < 3; count++) await call('getHint', ada, { id });
  while (game.status === 'active') {
    const move = sensibleMove(game);
    game = await call(move.move, ada, { ...move, id });
  }
  await call(first.move, ada, { ...first, id, version });
  await call('getGame', ada, { id, since: '0' });
  for (const name of ['getRecord', 'getAnalysis', 'rematchGame']) await call(name, ada, { id });
}

/** A bot can win before the player has laid anything down, so it may take several games. */
async function takeAMoveBack() {
  let game;
  while (!game?.canUndo) {
    if (game?.status !== 'active') game = await call('startGame', ada, { rules: 'basic-rummy', bots: ['easy'] });
    const move = sensibleMove(game);
    game = await call(move.move, ada, { ...move, id: game.id });
  }
  await watch(game);
  for (let count = 0; count < 2; count++) await call('undoLastMove', ada, { id: game.id, version: game.version });
}

async function readALongGame() {
  const { id } = await call('startGame', ada, { rules: 'pig', bots: ['easy'] });
  await stage.lengthen({ id }, 2000);
  await call('resignGame', ada, { id });
  for (const name of ['getRecord', 'getAnalysis', 'getRecord']) await call(name, ada, { id });
}

async function useTheWaitingRoom() {
  const game = await call('startGame', ada, { rules: 'pig', players: 4, visibility: 'public' });
  const { id } = game;
  await onSocket('tab', 'CONNECT');
  await watch(game, 'tab');
  for (const name of ['joinGame', 'leaveGame', 'joinGame']) await call(name, grace, { id });
  await call('addBot', ada, { id, level: 'hard' });
  await call('unseatPlayer', ada, { id, seat: 2 });
  await call('addBot', ada, { id, level: 'easy' });
  for (const text of ['Hello', 'Ready?']) await call('sendChat', ada, { id, text });
  await call('readChat', grace, { id });
  await call('startPlay', ada, { id });
  for (const player of [ada, grace]) await call('resignGame', player, { id });
  for (const player of [ada, grace]) await call('rematchGame', player, { id });

  await watch(await call('quickMatch', ada, { rules: 'pig' }), 'tab');
  await call('quickMatch', grace, { rules: 'pig' });
  for (const player of [ada, grace]) await call('quickMatch', player, { rules: 'holdem' });
  await onSocket('tab', 'DISCONNECT');
  for (const name of ['listGames', 'listMyGames']) {
    const { cursor } = await call(name, ada, { limit: '1' });
    await call(name, ada, { cursor });
  }
}

async function rateAndErase() {
  const leaver = await call('signUp');
  for (let count = 0; count < 5; count++) {
    const game = await call('startGame', ada, { rules: 'pig', rated: true, invite: [leaver.player.id] });
    const { id } = await call('joinGame', leaver, { id: game.id });
    await watch(game);
    for (const player of [ada, leaver]) await call('hold', player, { id });
    await call('resignGame', leaver, { id });
    await stage.invoke('courier', streamEvent([id]));
  }
  await call('getLeaderboard', undefined, { id: 'pig' });
  await call('getProfile', undefined, { id: ada.player.id });
  await call('listMyGames', ada, { turn: 'mine' });
  const [{ gameId }] = (await call('listOpponents', leaver)).opponents;
  await call('reportPlayer', leaver, { id: ada.player.id, reason: 'abuse', gameId });
  for (const name of ['blockPlayer', 'listBlocks', 'unblockPlayer']) await call(name, leaver, { id: ada.player.id });
  await onSocket('own', 'MESSAGE', { action: 'watchMe', token: ada.token, list: true });
  await onSocket('own', 'DISCONNECT');
  const { code } = await call('createLink', leaver);
  for (let count = 0; count < 2; count++) await call('redeemLink', undefined, { code });
  await call('deletePlayer', leaver);
}

/** Whichever function first sees a watched game past its deadline stores the timeout and pushes it. */
async function findTimeouts() {
  const takesAGame = Object.keys(routes).filter((name) => routes[name].path.includes('/games/{id}'));
  const wish = { rules: 'pig', bots: ['easy'], turnSeconds: 5, visibility: 'public' };

  for (const name of [...takesAGame, 'startGame', 'listGames', 'listMyGames', 'socket', 'sweep']) {
    const game = await call('startGame', ada, { ...wish, key: name });
    await watch(game);
    stage.wait(10);
    if (name === 'startGame') await call(name, ada, { ...wish, key: name });
    else if (name === 'socket') await watch(game, 'another');
    else if (name === 'sweep') await stage.invoke(name, {});
    else await call(name, ada, { id: game.id, ...VALID_BODIES[name] });
  }
}

/** Any function that takes a token may be the first to meet an identity. */
async function signIn() {
  for (const name of Object.keys(routes))
    await call(name, await stage.newIdentity(), { id: 'pig', ...VALID_BODIES[name] });
  await call('claimIdentity', await call('signUp'), await stage.newIdentity());
}

async function sweepEverythingAway() {
  await stage.damage(await call('startGame', ada, { rules: 'pig' }));
  for (const days of [40, 100]) {
    stage.wait(days * DAY);
    await stage.invoke('sweep', {});
  }
}

async function startAWorker() {
  await stage.crowdShard(1);
  await stage.invoke('sweep', {});
  await stage.invoke('sweep', stage.queued[0]);
}

beforeAll(async () => {
  packaged = await packageStage('prod');
  stage = await startRecordedStage(packaged.functions);
  try {
    await signUpAndLookAround();
    await playAgainstABot('pig');
    await playAgainstABot('rummy');
    await playAgainstABot('basic-rummy', { target: 0 });
    await playAgainstABot('gin-rummy', { target: 0 });
    await takeAMoveBack();
    await readALongGame();
    await useTheWaitingRoom();
    await rateAndErase();
    await findTimeouts();
    await signIn();
    await sweepEverythingAway();
    await startAWorker();
    // As on a stage that has no guests, and so may need its secret first for a cursor.
    await stage.forgetKeys();
    await call('getLeaderboard', undefined, { id: 'pig', cursor: 'any' });
  } finally {
    log = await stage.stop();
  }
});

it.each(Object.keys(functionsFor(games)))('allows %s the calls that it makes, and no others', (name) => {
  const { role } = packaged.functions[name];
  // A role for quick match alone would take the room of a move name.
  const sharesLobby = name !== 'quickMatch' && role === packaged.functions.quickMatch.role;
  const granted = grantsOf(role).filter((grant) => !BY_LAMBDA.test(grant) && !(sharesLobby && LOBBY.test(grant)));

  expect([...stage.needs[name]].sort()).toEqual(granted.sort());
});

it("runs every zip's handler with no fault but the damaged game", () => {
  const faulty = log.filter(({ level, Errors, Unavailable }) => level !== 'INFO' || Errors || Unavailable);
  const damage = { route: 'sweep', faults: [{ error: expect.stringContaining('its data is missing') }] };
  expect(faulty).toMatchObject([damage, damage]);

  // Which card moves come up is the deal's to say.
  const succeeded = log
    .filter(({ outcome }) => outcome === 'ok')
    .map(({ route }) => routes[route]?.area ?? route.split('.')[0]);
  const others = Object.keys(packaged.functions).filter(
    (name) => !succeeded.includes(name) && !MOVE_NAMES.includes(name),
  );
  expect(others).toEqual(['notFound']);
});

it('gives a busy shard to a worker', () => {
  expect(stage.queued).toEqual([{ shard: 1 }]);
  expect(log).toContainEqual(expect.objectContaining({ route: 'sweep', shard: 1, looked: 100 }));
});

it('logs each metric of its own that an alarm watches, under the same dimension', () => {
  const logged = log.flatMap((line) => {
    const [{ Namespace, Dimensions, Metrics }] = line._aws.CloudWatchMetrics;
    const dimensions = Dimensions[0].map((Name) => ({ Name, Value: line[Name] }));
    return Metrics.map(({ Name }) => JSON.stringify([Namespace, Name, dimensions]));
  });
  const watched = packaged
    .ofType('AWS::CloudWatch::Alarm')
    .filter(({ Namespace }) => !Namespace.startsWith('AWS/'))
    .map(({ Namespace, MetricName, Dimensions }) => JSON.stringify([Namespace, MetricName, Dimensions]));

  expect(watched).toHaveLength(7);
  expect([...new Set(logged)]).toEqual(expect.arrayContaining(watched));
});
