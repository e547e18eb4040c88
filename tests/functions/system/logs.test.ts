import { refuse } from '../../../lib/engine/outcome.ts';
import { at, playOn, seatedGame, send } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();

async function logOf(style, action) {
  const written = [];
  const spies = [process.stdout, process.stderr].map((stream) =>
    jest.spyOn(stream, 'write').mockImplementation((text) => written.push(String(text))),
  );
  stage.configure({ LOG: style, SERVICE: 'my-games', STAGE: 'test' });
  try {
    await action();
  } finally {
    for (const spy of spies) spy.mockRestore();
    stage.configure({ LOG: 'off' });
  }
  return written.join('').split('\n').filter(Boolean);
}

test('a request is one JSON line, with its metrics embedded', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  let refusal;
  const lines = await logOf('json', async () => (refusal = await send(players[1], game, { move: 'roll' })));
  expect(lines).toHaveLength(1);
  const line = JSON.parse(lines[0]);
  const { requestId } = refusal.body;
  expect(line).toMatchObject({ requestId, route: 'roll', game: game.id, outcome: 'not-your-turn', status: 409 });
  const [{ Namespace, Dimensions, Metrics }] = line._aws.CloudWatchMetrics;
  expect([Namespace, Dimensions]).toEqual(['Parlour', [['Service', 'Stage']]]);
  expect(line).toMatchObject({ Service: 'my-games', Stage: 'test' });
  expect(Object.fromEntries(Metrics.map(({ Name }) => [Name, line[Name]]))).toEqual({
    Requests: 1,
    Latency: line.ms,
    Errors: 0,
    Unavailable: 0,
    PushFailures: 0,
  });
});

test('a failure is logged with its cause, on the same one line', async () => {
  stage.proxy.intercept = () => 'throttle';
  const lines = await logOf('json', () => stage.caller().get('/v1/health'));
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: 'ERROR', Unavailable: 1, faults: [{ error: expect.stringContaining('ProvisionedThroughputExceeded') }] },
  ]);
});

test('the sweep reports its lag and its failures', async () => {
  const [line] = await logOf('json', stage.sweep);
  expect(JSON.parse(line)).toMatchObject({ route: 'sweep', SweepLagSeconds: 0, SweepFailures: 0 });
});

test('locally a request is one readable line, whatever was typed into it', async () => {
  expect(await logOf('text', () => stage.caller().get('/v1/games/one%0Atwo'))).toEqual([
    expect.stringMatching(/^\d\d:\d\d:\d\d +getGame +404 +not-found +[\d.]+ ms$/),
  ]);
});

test.each([{ rules: 'pig' }, { rules: 'rummy' }, { rules: 'basic-rummy', options: { target: 0 } }])(
  'the log of a whole game of $rules, faults included, has no token, seed or card',
  async (settings) => {
    const secrets = [];
    const lines = await logOf('json', async () => {
      const { players, game } = await seatedGame(stage, settings);
      const socket = stage.openSocket();
      await socket.send({ action: 'watch', gameId: game.id, token: players[0].token });
      await socket.send(`{"token":"${players[1].token}"`);
      await send(players[0], game, { move: 'discardCard', card: 99 });
      await send(players[0], game, { move: 'layDownCard', card: 7 });
      stage.proxy.intercept = (call) => call.isWrite && 'fail';
      await send(players[0], game, game.legalMoves[0]);
      stage.proxy.intercept = null;
      await playOn(players, game);
      const { fairness } = ok(await players[0].get(at(game, '/record')));
      secrets.push(fairness.seed, ...players.flatMap(({ token }) => token.split('.').slice(1)));
    });

    expect(lines.length).toBeGreaterThan(10);
    const log = lines.join('\n');
    for (const secret of secrets) expect(log).not.toContain(secret);
    expect(log).not.toMatch(/\[\d+,\d+|"hand|deck|of (clubs|diamonds|hearts|spades)/);
  },
);

test('why a game does not replay is in the local log, and never in a deployed one', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  await send(players[0], game, { move: 'hold' });
  const play = jest
    .spyOn(stage.games.findRules('pig', 1), 'play')
    .mockReturnValue(refuse('The ace of spades is not in your hand.'));
  const logs = [];
  for (const style of ['text', 'json']) logs.push(...(await logOf(style, () => players[0].get(at(game)))));
  play.mockRestore();
  expect(logs.map((line) => [line.includes('does not replay'), line.includes('ace of spades')])).toEqual([
    [true, true],
    [true, false],
  ]);
});

test('text that is thrown in place of an error is logged', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  const play = jest.spyOn(stage.games.findRules('pig', 1), 'play').mockImplementation(() => {
    throw 'A bug.';
  });
  const [line] = await logOf('json', () => send(players[0], game, { move: 'hold' }));
  play.mockRestore();
  expect(JSON.parse(line).faults).toEqual([{ error: 'string: A bug.' }]);
});

test('a push that the gateway refuses is counted, though the move succeeds', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: game.id, token: players[1].token });
  socket.state = 'forbidden';
  const [line] = await logOf('json', () => send(players[0], game, { move: 'hold' }));
  expect(JSON.parse(line)).toMatchObject({ status: 200, PushFailures: 1 });
  expect(socket.posts).toBe(2);
});
