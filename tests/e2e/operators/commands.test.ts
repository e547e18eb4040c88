import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { makeEnvelope, openEnvelope } from '../../../lib/store/envelope.ts';
import { keys } from '../../../lib/store/keys.ts';
import { deleteItems, getItem, putItem, queryRange } from '../../../lib/store/table.ts';
import { gamesWith } from '../../support/games.ts';
import { listen } from '../../support/loopback.ts';
import { at, gameAmong, playOn, playRated, ratedGame, seatedGame, send } from '../../support/play.ts';
import { signUp } from '../../support/players.ts';
import { useReceiver } from '../../support/receiver.ts';
import { sealedAs } from '../../support/sealed.ts';
import { CLI, ensureBuilt, startServer } from '../../support/server.ts';
import { lengthen } from '../../support/shortcuts.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';
import { stakesAs } from '../../support/stakes.ts';
import { timedAs } from '../../support/timed.ts';

const stage = useStage({ games: gamesWith(sealedAs('sealed'), timedAs('timed'), stakesAs('stakes')) });
const receiver = useReceiver(stage);
const anyone = stage.caller();

beforeAll(ensureBuilt);

async function parlour(args, { answer = '', ...options } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: process.env, ...options });
  child.stdin.end(answer);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** On the stage's table, through the proxy that can make it fail. */
const run = (args, options?) =>
  parlour([...args, '--table', stage.database.table.name, '--dynamodb', stage.proxy.url], options);
const json = async (...args) => JSON.parse((await run([...args, '--json'])).stdout);
const oneLine = (words) => ({
  status: 1,
  stdout: '',
  stderr: expect.stringMatching(`^parlour: [^\n]*${words}[^\n]*\n$`),
});
const rowsOf = ({ id }) =>
  queryRange(stage.database.table, { ...keys.game(id), sk: ' ' }, { ...keys.game(id), sk: '~' });

describe('inspect', () => {
  it('shows settings, seats, events and jobs, changes nothing, and hides what is hidden unless asked', async () => {
    const { players, game: dealt } = await seatedGame(stage, { rules: 'basic-rummy', turnSeconds: 600 });
    const game = await playOn(players, dealt, { moves: 1, choose: () => ({ move: 'drawCard' }) });
    const { seed } = (await stage.load(game.id)).game.match.setup;
    let shown;
    const calls = await stage.callsOf(async () => (shown = (await run(['inspect', game.id.toLowerCase()])).stdout));

    expect(calls.filter(({ isWrite }) => isWrite)).toEqual([]);
    expect(shown).toMatch(
      new RegExp(
        `^Game +${game.id}, basic-rummy version 1.*turnSeconds=600.*1  "Player 1"  ${players[1].id}.*game.turn to webhook.*4 .* drawCard  seat=0 turn=0\n$`,
        's',
      ),
    );
    const [plain, revealed] = [await json('inspect', game.id), await json('inspect', game.id, '--reveal')];
    expect(shown + JSON.stringify(plain)).not.toContain(seed);
    expect(plain.events.at(-1)).not.toEqual(game.events.at(-1));
    expect(revealed.events.at(-1)).toEqual(game.events.at(-1));
    expect(revealed.hidden).toMatchObject({ seed, state: expect.any(Object) });
  });

  it('says why a game does not load, and at which entry; `end` then deletes all of it, in two runs if need be', async () => {
    const { game } = await seatedGame(stage, { rules: 'pig' });
    const { turn } = await lengthen(stage, game, 600);
    const { table } = stage.database;
    const item = await getItem(table, keys.game(game.id));
    const packed = openEnvelope(game.id, item, (value) => value);
    const [, , , , [, entries]] = packed;
    const [kind] = entries.at(-1);
    entries.push([kind, 1 - turn, 0]);
    await putItem(table, { ...item, ...makeEnvelope(packed) });

    expect((await run(['inspect', game.id])).stdout).toContain(
      `Entry 601, hold by seat ${1 - turn}, fails: It is not your turn.`,
    );
    expect(await json('inspect', game.id)).toMatchObject({ loads: false, entry: { version: 601, type: 'hold' } });

    let batches = 0;
    stage.proxy.intercept = ({ operation }) => (operation === 'BatchWriteItem' && ++batches > 1 ? 'fail' : undefined);
    expect(await run(['end', game.id, '--yes'])).toEqual(oneLine('safe to run this again'));
    stage.proxy.intercept = null;
    expect(await json('end', game.id, '--yes')).toEqual({ id: game.id, outcome: 'deleted' });
    expect(await rowsOf(game)).toEqual([]);
  });

  /** The command's config has the game `timed`, with these of its rules replaced. */
  async function inspectTimed(game, changes = '{}', command = ['inspect']) {
    const folder = mkdtempSync(join(tmpdir(), 'parlour-timed-'));
    const config = join(folder, 'parlour.config.ts');
    writeFileSync(
      config,
      `import { defineConfig } from ${JSON.stringify(resolve('lib/index.ts'))};
      import { timed, timedAs } from ${JSON.stringify(resolve('tests/support/timed.ts'))};
      export default defineConfig({ games: [timedAs('timed', ${changes})] });`,
    );
    const { stdout, stderr } = await run([...command, game.id, '--config', config]);
    rmSync(folder, { recursive: true });
    return stdout + stderr;
  }

  it('shows timers, banks, misses and when the game is due, and says what time did', async () => {
    const settings = { rules: 'timed', turnSeconds: 600, bankSeconds: 300, options: { seconds: 9000 } };
    const { players, game } = await seatedGame(stage, settings);
    const { version } = ok(await send(players[0], game, { move: 'step' }));
    ok(await players[0].post(at(game, '/undo'), { version }));
    stage.wait(900_000);
    const missed = ok(await players[1].get(at(game)));
    const { timers } = ok(await send(players[1], missed, { move: 'ring' }));

    const shown = await inspectTimed(game);
    for (const words of [
      'turnSeconds=600 bankSeconds=300 incrementSeconds=0 missesAllowed=2',
      `\nDue       ${timers.closeWindow}, in `,
      `\nTimers    closeWindow  ${timers.closeWindow}, in `,
      `${players[0].id}  0 s in the bank  missed 1 in a row\n`,
      `${players[1].id}  300 s in the bank\n`,
      '  timer deal fired  turn=0\n',
      '  move taken back  seat=0 turn=0\n',
      '  pass, played by the clock  seat=0 turn=1\n',
    ]) {
      expect(shown).toContain(words);
    }
    expect(shown).not.toContain('Failure');
  });

  it('names a failing timers, onTimer or defaultMove, even if it fell due in an outage', async () => {
    // The command's clock is the real one.
    stage.wait(-3_600_000);
    const { game: slow } = await seatedGame(stage, { rules: 'timed', turnSeconds: 5 });
    const { players, game } = await seatedGame(stage, { rules: 'timed' });
    ok(await send(players[0], game, { move: 'ring' }));
    await stage.scheduledSweep();

    for (const [stuck, changes, words] of [
      [slow, '{ defaultMove: (state) => state.none.move }', 'defaultMove() for seat 0 threw TypeError'],
      [
        game,
        "{ onTimer: (...args) => args[1] === 'deal' ? timed.onTimer(...args) : args.none.state }",
        'onTimer() for closeWindow threw TypeError',
      ],
      [
        game,
        '{ timers: (state) => state.turn ? { tick: { seconds: 1 } } : timed.timers(state) }',
        'The timers() of Timed names tick',
      ],
    ]) {
      expect(await inspectTimed(stuck, changes)).toMatch(
        new RegExp(` s overdue\n.*\nFailure   ${words.replace('()', '\\(\\)')}`, 's'),
      );
    }
  });

  it('leaves `end` a way out of a game whose view throws', async () => {
    const { game } = await seatedGame(stage, { rules: 'timed' });
    expect(await inspectTimed(game, '{ view: (state) => state.none.view }', ['end', '-y'])).toContain('is abandoned');
  });

  it('names damage', async () => {
    const { game } = await seatedGame(stage, { rules: 'pig' });
    const { table } = stage.database;
    await putItem(table, { ...(await getItem(table, keys.game(game.id))), data: Buffer.from('damaged') });
    expect((await run(['inspect', game.id])).stdout).toBe(`Game ${game.id} cannot be read: its checksum is wrong.\n`);
  });
});

describe('end', () => {
  it('asks first, abandons the game, and has the stage tell of it', async () => {
    const { players, game } = await seatedGame(stage, { rules: 'pig' });
    await stage.deliver();
    for (const answer of ['', 'n\n']) {
      expect(await run(['end', game.id], { answer })).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/Player 0, Player 1\? \[y\/N\] \n.*Nothing was changed/),
      });
    }
    expect(ok(await players[0].get(at(game))).status).toBe('active');

    expect(await run(['end', game.id], { answer: 'Y\r\n' })).toMatchObject({
      status: 0,
      stdout: `Game ${game.id} is abandoned.\n`,
    });
    expect(await json('end', game.id)).toMatchObject({ outcome: 'over-already' });
    expect(ok(await players[0].get(at(game, '/record'))).result.reason).toBe('abandoned');
    stage.wait(60_000);
    await stage.sweep();
    expect(receiver.taken.at(-1)).toMatchObject({ type: 'game.finished', data: { game: { id: game.id } } });
    expect(stage.errors).toEqual([]);
    stage.wait(91 * 86_400_000);
    expect(await stage.sweep()).toMatchObject({ deleted: 1 });
  });

  it('drops a notice for a listener that the stage lacks, and keeps one for a listener that it had', async () => {
    const { game } = await seatedGame(stage, { rules: 'pig' });
    await stage.deliver();
    await json('end', game.id, '--yes');
    receiver.answer = () => 500;
    stage.wait(1000);
    await stage.deliver();
    stage.configure({ WEBHOOK_URL: '' });
    stage.wait(120_000);
    await stage.deliver();
    expect((await stage.load(game.id)).game.outbox).toMatchObject([{ to: 'webhook', type: 'game.finished' }]);
    expect(stage.errors.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining('for webhook')));
  });

  it("does not delete a project's sound game because it was run in another folder", async () => {
    const { game } = await seatedGame(stage, { rules: 'sealed', players: 2 });
    expect(await run(['end', game.id, '--yes'], { cwd: tmpdir() })).toEqual(oneLine('Run this in the project'));
    expect(await stage.load(game.id)).not.toBeNull();
  });
});

describe('ban', () => {
  it('takes a player out of games and leaderboards and keeps them out, until `unban`', async () => {
    const [cheat, bo] = await stage.signUpMany(2);
    for (let count = 0; count < 5; count++) await playRated(stage, [cheat, bo]);
    const [active, room] = [await ratedGame([cheat, bo]), await gameAmong([bo, cheat], { players: 3 })];
    const leaders = async () => ok(await anyone.get('/v1/leaderboards/pig')).players.map(({ player }) => player.id);

    expect((await json('ban', cheat.id, '--yes')).left.sort()).toEqual([active.id, room.id].sort());
    stage.wait(120_000);
    await stage.sweep();
    expect(ok(await bo.get(at(active))).winners).toEqual([1]);
    expect(await leaders()).toEqual([bo.id]);
    const refused = await Promise.all([
      cheat.post('/v1/games', { rules: 'pig' }),
      cheat.post('/v1/quick-match', { rules: 'pig' }),
      cheat.post(at(room, '/join')),
      cheat.post(at(active, '/chat'), { text: 'Unfair' }),
      bo.post('/v1/games', { rules: 'pig', invite: [cheat.id] }),
      bo.post(at(active, '/rematch')),
    ]);
    expect(refused.map(outcome)).toEqual(Array(6).fill('403 not-allowed'));

    expect((await run(['unban', cheat.id, '-y'])).stdout).toBe(`"Player 0" (${cheat.id}) may play again.\n`);
    expect(await leaders()).toEqual([cheat.id, bo.id]);
    ok(await cheat.post(at(room, '/join')));
    expect(await json('unban', cheat.id)).toMatchObject({ outcome: 'not-banned' });
  });

  it('can be run again after it was cut short, on a player from before profiles too', async () => {
    const [cheat, bo] = await stage.signUpMany(2);
    const games = [await gameAmong([cheat, bo]), await gameAmong([cheat, bo])];
    await deleteItems(stage.database.table, [keys.profile(cheat.id)]);
    stage.proxy.intercept = ({ isWrite, pk }) => (isWrite && pk?.includes(games[0].id) ? 'fail' : undefined);
    expect(await run(['ban', cheat.id, '--yes'])).toEqual(oneLine('safe to run this again'));
    stage.proxy.intercept = null;

    expect((await run(['ban', cheat.id, '--yes'])).status).toBe(0);
    for (const game of games) expect(ok(await bo.get(at(game))).winners).toEqual([1]);
    expect(outcome(await cheat.post('/v1/games', { rules: 'pig' }))).toBe('403 not-allowed');
  });
});

describe('at an open table', () => {
  let config;
  const atTable = (...args) => run([...args, '--config', config]);

  beforeAll(() => {
    config = join(mkdtempSync(join(tmpdir(), 'parlour-stakes-')), 'parlour.config.ts');
    writeFileSync(
      config,
      `import { defineConfig } from ${JSON.stringify(resolve('lib/index.ts'))};
      import { stakesAs } from ${JSON.stringify(resolve('tests/support/stakes.ts'))};
      export default defineConfig({ games: [stakesAs('stakes')] });`,
    );
  });
  afterAll(() => rmSync(dirname(config), { recursive: true }));

  async function tableOf(people, settings) {
    const players = await stage.signUpMany(people);
    const game = ok(await players[0].post('/v1/games', { rules: 'stakes', ...settings }));
    for (const player of players.slice(1)) ok(await player.post(at(game, '/join')));
    return { players, game };
  }

  it('`inspect` says who held which seat, and shows seat options only when asked', async () => {
    const { players, game } = await tableOf(3, { seatOptions: { coins: 37 } });
    const [ada, bo, cy] = players;
    ok(await cy.post(at(game, '/leave')));
    ok(await bo.post(at(game, '/resign')));

    const { stdout } = await atTable('inspect', game.id);
    expect(stdout).toContain(
      [
        `Stays     Player 0 (${ada.id}) has had seat 0 since event 2.`,
        `Player 1 (${bo.id}) has had seat 1 since event 3, and resigned. The seat is not free yet.`,
        `Player 2 (${cy.id}) had seat 2 for events 5 to 7, and left with a score of 10.`,
      ].join('\n          '),
    );
    expect(stdout).not.toContain('coins');
    expect((await atTable('inspect', game.id, '--json')).stdout).not.toContain('coins');
    expect((await atTable('inspect', game.id, '--reveal')).stdout).toContain(`0  "Player 0"  ${ada.id}  coins=37\n`);
  });

  it('a ban, an erasure and `end` see people out, and `record` gives what the players may not have', async () => {
    const { players, game } = await tableOf(4, { reveal: false, options: { seconds: 9000 } });
    const [ada, bo, cy, di] = players;
    ok(await di.post(at(game, '/leave')));
    expect((await atTable('ban', bo.id, '-y')).stdout).toContain('was taken out of 1 unfinished game');
    for (const { id } of [cy, di]) expect((await atTable('erase', id, '-y')).status).toBe(0);
    expect(outcome(await bo.post(at(game, '/join')))).toBe('403 not-allowed');
    expect(await atTable('record', game.id)).toEqual(oneLine('is not over'));
    expect((await atTable('end', game.id, '-y')).stdout).toBe(`Game ${game.id} is abandoned.\n`);

    const refused = await ada.get(at(game, '/record'));
    const relay = await listen(
      createServer((_, reply) => reply.writeHead(refused.status).end(JSON.stringify(refused.body))),
    );
    const byAddress = await parlour(['verify', relay.url + at(game)]);
    await relay.close();
    expect(byAddress).toMatchObject({ status: 2, stderr: expect.stringMatching(/`reveal: false`.*parlour record/) });

    const answer = (await atTable('record', game.id)).stdout;
    const { stdout } = await parlour(['verify', '-', '--config', config], { answer });
    expect(stdout.split('\n').slice(2)).toEqual([
      `Player 0 (${ada.id}) had seat 0 for events 2 to 12, and stayed to the end with a score of 10.`,
      `Player 1 (${bo.id}) had seat 1 for events 3 to 9, and was removed with a score of 10.`,
      `Deleted player (${cy.id}) had seat 2 for events 4 to 11, and was removed with a score of 10.`,
      `Deleted player (${di.id}) had seat 3 for events 5 to 7, and left with a score of 10.`,
      'Nobody is left: the game was abandoned.',
      '',
    ]);
  });
});

it('erases a player, and can do so twice', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'pig' });
  for (const left of [[game.id], []])
    expect(await json('erase', players[0].id, '--yes')).toMatchObject({ outcome: 'erased', left });
  expect(ok(await players[1].get(at(game))).seats[0].name).toBe('Deleted player');
});

it.each([
  ['inspect', 'ZZZZZZZZZZZZ', 'no game'],
  ['end', 'not\nan id', 'no game'],
  ['ban', 'ZZZZZZZZZZZZZZZZ', 'no player'],
  ['unban', 'ZZZZZZZZZZZZZZZZ', 'no player'],
  ['erase', 'Ada', 'no player'],
])('%s says in one line that %j is unknown, and writes nothing', async (command, id, words) => {
  const calls = await stage.callsOf(async () => expect(await run([command, id])).toEqual(oneLine(words)));
  expect(calls.filter(({ isWrite }) => isWrite)).toEqual([]);
});

it("reaches a deployed table with the shell's credentials and region", async () => {
  const { game } = await seatedGame(stage, { rules: 'pig' });
  const env = { ...process.env, AWS_ENDPOINT_URL_DYNAMODB: stage.database.url };
  expect((await parlour(['inspect', game.id, '--table', stage.database.table.name], { env })).stdout).toContain(
    'active',
  );
  expect(await parlour(['inspect', game.id, '--table', 'misspelt'], { env })).toEqual(
    oneLine('Cannot use the table misspelt'),
  );
});

it("works on a running local server, and on a stopped one's folder", async () => {
  const data = mkdtempSync(join(tmpdir(), 'parlour-'));
  const server = await startServer({ data });
  try {
    const ada = await signUp(server.url);
    const [first, second] = [await ada.post('/games', { rules: 'pig' }), await ada.post('/games', { rules: 'pig' })];
    expect((await parlour(['end', first.id, '--yes', '--dynamodb', server.dynamodb])).status).toBe(0);
    expect((await ada.get(`/games/${first.id}`)).status).toBe('finished');
    expect(await parlour(['inspect', second.id, '--data', data])).toEqual(
      oneLine('in use by another server. Stop it, or'),
    );

    await server.stop();
    expect((await parlour(['end', second.id, '--yes', '--data', data])).status).toBe(0);
    expect((await parlour(['inspect', second.id, '--data', data])).stdout).toContain('reason="abandoned"');
    expect(await parlour(['inspect', second.id, '--data', join(data, 'slip')])).toEqual(oneLine('data folder'));
    expect(existsSync(join(data, 'slip'))).toBe(false);
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
});

it('rotate-keys --revoke asks first, and then ends each recordPath but keeps the secret for ids', async () => {
  const ada = await stage.signUp();
  const start = async () => ok(await ada.post('/v1/games', { rules: 'pig', bots: ['easy'] }));
  async function recordPathOf(game) {
    ok(await ada.post(at(game, '/resign')));
    await stage.deliver();
    return receiver.taken.find(({ data }) => data.recordPath && data.game.id === game.id).data.recordPath;
  }
  const path = await recordPathOf(await start());
  const keyring = () => getItem(stage.database.table, keys.keyring());
  const before = await keyring();

  const refused = await run(['rotate-keys', '--revoke'], { answer: 'n\n' });
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/lose their account.*Nothing was changed/s),
  });
  expect(await keyring()).toEqual(before);
  expect((await run(['rotate-keys'])).status).toBe(0);
  expect(outcome(await anyone.get(path))).toBe('200');

  expect((await run(['rotate-keys', '--revoke'], { answer: 'y\n' })).status).toBe(0);
  expect(outcome(await anyone.get(path))).toBe('403 not-a-player');
  expect((await keyring()).secret).toBe(before.secret);
  expect(outcome(await anyone.get(await recordPathOf(await start())))).toBe('200');
});
