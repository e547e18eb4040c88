import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { verify } from '../../lib/cli/verify.ts';
import { playMove, sitDown, startMatch, undoMove, unwrap } from '../../lib/engine/index.ts';
import { recordOf } from '../../lib/engine/record.ts';
import { settled, withEvent, withStep } from '../../lib/game/game.ts';
import { abandon, openGame, resign } from '../../lib/game/lobby.ts';
import { playOn } from '../../lib/game/playOn.ts';
import record from '../fixtures/record-1-pig.json';
import { gamesWith } from '../support/games.ts';
import { listen } from '../support/loopback.ts';
import { stakesAs } from '../support/stakes.ts';
import { timedAs } from '../support/timed.ts';

const { findRules, findBots } = gamesWith(timedAs('timed'), stakesAs('stakes'));

const folder = mkdtempSync(join(tmpdir(), 'parlour-verify-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(source) {
  const lines = [];
  for (const stream of ['log', 'error']) jest.spyOn(console, stream).mockImplementation((line) => lines.push(line));
  try {
    return { code: await verify(source, findRules), output: lines.join('\n') };
  } finally {
    jest.restoreAllMocks();
  }
}

function runOn(content) {
  writeFileSync(join(folder, 'record.json'), content);
  return run(join(folder, 'record.json'));
}

const indented = JSON.stringify(record, null, 4).replaceAll('\n', '\r\n');
const reordered = JSON.stringify(record, (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
);

test.each([
  ['as it came', JSON.stringify(record)],
  ['indented, with CRLF and a byte-order mark', `\ufeff${indented}\r\n`],
  ['by PowerShell, in UTF-16', Buffer.from(`\ufeff${indented}`, 'utf16le')],
  ['in big-endian UTF-16', Buffer.from(`\ufeff${indented}`, 'utf16le').swap16()],
  ['in UTF-16 with no mark', Buffer.from(indented, 'utf16le')],
  ['with its keys reordered', reordered],
])('a Record saved %s verifies, and the outcome is printed', async (_, content) => {
  const { winner } = record.result;
  expect(await runOn(content)).toEqual({
    code: 0,
    output: expect.stringContaining(`${record.seats[winner].name} (seat ${winner}) won. Scores: `),
  });
});

test('a changed die exits 1 and names its event', async () => {
  const events = record.events.with(3, { ...record.events[3], dice: [7] });
  const { code, output } = await runOn(JSON.stringify({ ...record, events }));
  expect([code, output]).toEqual([
    1,
    expect.stringMatching(/^Not verified\. Event 4 does not follow\. Its "dice" is \[7\]/),
  ]);
});

test('it counts timers, default moves and undos, and refuses a Record that hides one', async () => {
  const { setup } = startMatch(findRules('timed'), { id: record.id, seed: 'ab'.repeat(32), options: { target: 2 } });
  let game = playOn(openGame({ setup, settings: { turnSeconds: 5 } }, 0), findBots, 0);
  const play = (act, ...args) => (game = withStep(game, unwrap(act(game.match, ...args)).step));
  play(playMove, { move: 'step' });
  play(undoMove, 0);
  play(playMove, { move: 'ring' });
  for (const now of [3000, 8000]) game = playOn(game, findBots, now);
  for (const move of ['step', 'step']) play(playMove, { move });
  const timed = recordOf(game.match, game.history.steps);

  expect(await runOn(JSON.stringify(timed))).toEqual({
    code: 0,
    output: expect.stringContaining(
      'They include 3 timers that fired, 2 moves played by the clock and 1 move taken back.',
    ),
  });
  for (const type of ['closeWindow', 'undo']) {
    const events = timed.events
      .filter((event) => event.type !== type)
      .map((event, at) => ({ ...event, version: at + 1 }));
    expect((await runOn(JSON.stringify({ ...timed, events }))).code).toBe(1);
  }
  expect((await runOn(JSON.stringify(record))).output).not.toContain('They include');
});

test.each([
  ['nothing', '', /it is empty/],
  ['half a Record', indented.slice(0, 500), /not valid JSON/],
  ['a picture', Buffer.from([0x89, 0x50, 0x4e, 0x47]), /not text/],
  ['a newer format', '{"format":4}', /Upgrade Parlour/],
  ['more than 16 MB', indented.padEnd(17_000_000), /over 16 MB/],
])('%s exits 2', async (_, content, message) => {
  expect(await runOn(content)).toEqual({ code: 2, output: expect.stringMatching(message) });
});

test('a path that is no file exits 2', async () => {
  expect(await run(join(folder, 'absent'))).toEqual({ code: 2, output: expect.stringMatching(/no such file/) });
  expect(await run(folder)).toEqual({ code: 2, output: expect.stringMatching(/it is a folder/) });
});

test('arbitrary bytes exit 2 with a reason', async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), fc.json()), async (content) => {
      expect(await runOn(content)).toEqual({ code: 2, output: expect.stringMatching(/^This is not a Record: /) });
    }),
  );
});

describe('an open table', () => {
  let game;
  let now;
  const then = (next) => (game = settled(next, ++now));
  const sit = (seat, newcomer) => then(withStep(game, unwrap(sitDown(game.match, seat, newcomer, now)).step));
  const stay = () => then(withStep(game, unwrap(playMove(game.match, { move: 'stay' }, now)).step));
  const told = async () => {
    const { code, output } = await runOn(JSON.stringify(recordOf(game.match, game.history.steps)));
    expect(code).toBe(0);
    return output.split('\n').filter((line) => /had seat|^Nobody/.test(line));
  };

  beforeEach(() => {
    const { setup } = startMatch(findRules('stakes'), {
      id: record.id,
      seed: 'ab'.repeat(32),
      options: { seconds: 9 },
    });
    game = openGame({ setup, settings: {} }, (now = 0));
  });

  test('it says who held which seat, why they went and with what, and that the table closed', async () => {
    sit(0, { playerId: 'Ada', seatOptions: { coins: 37 } });
    sit(2, { playerId: 'Bo\n\u001b[2J' });
    then(resign(game, 2, now, 'removed'));
    sit(2, { bot: 'easy', seatOptions: { coins: 5 } });
    sit(1, { playerId: 'Cy' });
    then(resign(game, 1, now));
    then(resign(game, 0, now, 'left'));

    expect(await told()).toEqual([
      'Ada (Ada) had seat 0 for events 2 to 11, and left with a score of 37.',
      'Bo\ufffd\ufffd[2J (Bo\ufffd\ufffd[2J) had seat 2 for events 3 to 5, and was removed with a score of 10.',
      'Easy bot had seat 2 for events 6 to 12, and stayed to the end with a score of 5.',
      'Cy (Cy) had seat 1 for events 7 to 9, and resigned with a score of 10.',
      'Nobody is left: the table closed.',
    ]);
  });

  test('it tells a seat that the rules freed from one that the end did, and from a timeout', async () => {
    const deal = () => then(playOn(game, findBots, (now += 9000)));
    for (const seat of [0, 1, 2]) sit(seat, { seatOptions: { coins: 1 } });
    deal();
    then(withEvent(game, 'timeout', 0, now));
    stay();
    stay();
    then(abandon(game, ++now));

    expect((await told()).map((line) => line.replace(/.*, and /, ''))).toEqual([
      'ran out of time with a score of 2.',
      'stayed to the end with a score of 1.',
      'was put out by the rules with a score of 0.',
      'Nobody is left: the game was abandoned.',
    ]);
  });
});

test('a name cannot steer the terminal', async () => {
  const seats = record.seats.map((seat) => ({ ...seat, name: '\u001b[2J' }));
  expect((await runOn(JSON.stringify({ ...record, seats }))).output).toContain('\ufffd[2J');
});

test("a URL may be the Record's, the game's or its invitation", async () => {
  const server = await listen(
    createServer((request, response) => {
      if (request.url === `/v1/games/${record.id}/record`) response.end(JSON.stringify(record));
      else response.writeHead(403).end('{"detail":"This game is private."}');
    }),
  );
  for (const path of [`/v1/games/${record.id}/record`, `/v1/games/${record.id}`, `/#/game/${record.id}`]) {
    expect((await run(server.url + path)).code).toBe(0);
  }
  expect(await run(`${server.url}/v1/games/OTHER`)).toEqual({ code: 2, output: expect.stringMatching(/403.*private/) });
  await server.close();
  expect(await run(server.url)).toEqual({ code: 2, output: expect.stringMatching(/^Cannot fetch/) });
});
