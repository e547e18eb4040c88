import { execFile } from 'node:child_process';
import { at, gameAmong } from '../../support/play.ts';
import { CLI, ensureBuilt } from '../../support/server.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
beforeAll(ensureBuilt);

/** It answers no question, which is a no. */
function parlour(...args) {
  const where = ['--table', stage.database.table.name, '--dynamodb', stage.proxy.url];
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
    const env = { ...process.env, AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: undefined };
    execFile(process.execPath, [CLI, ...args, ...where], { env }, done).stdin.end();
  });
}

test("a report is handled from start to end, and players' text stays text", async () => {
  const [ada, bo] = [await stage.signUp('Ada'), await stage.signUp('Bo\u200f')];
  const game = await gameAmong([ada, bo]);
  const text = 'Hi\nReport    FORGED\u2028\u202eevil\u061c';
  const shown = String.raw`"Hi\nReport    FORGED\u2028\u202eevil\u061c"`;
  const who = String.raw`"Bo\u200f" (${bo.id})`;
  const { message } = ok(await bo.post(at(game, '/chat'), { text }));
  ok(await bo.post('/v1/players/me/token', { name: 'Saint' }));
  const { report } = ok(await ada.post(`/v1/players/${bo.id}/reports`, { reason: 'abuse', gameId: game.id, text }));
  const chat = `Chat      1  ${message.at}  ${who}  ${shown}\n`;

  expect((await parlour('reports')).stdout).toBe(
    `Report    ${report.id}  ${report.at}  abuse\nPlayer    "Saint" (${bo.id})\n` +
      String.raw`Sat as    "Bo\u200f"` +
      `\nBy        "Ada" (${ada.id})\n` +
      `Says      ${shown}\nGame      ${game.id}\n${chat}`,
  );
  expect((await parlour('inspect', game.id)).stdout).toContain(chat);
  expect(await parlour('delete-message', game.id, '1')).toMatchObject({
    status: 1,
    stderr: `Delete ${shown} by ${who}? [y/N] \nparlour: Nothing was changed. Answer yes, or give --yes.\n`,
  });
  expect(await stage.server.chat(game.id)).toHaveLength(1);

  await parlour('delete-message', game.id, '1', '--yes');
  await parlour('silence', bo.id, '--days', '7', '--yes');
  await parlour('rename', bo.id, 'Adam', '--yes');
  await parlour('reports', '--close', report.id, '--yes');
  expect([await stage.server.chat(game.id), (await stage.server.reports()).reports]).toEqual([[], []]);
  expect(outcome(await bo.post(at(game, '/chat'), { text }))).toBe('403 not-allowed');

  const [first, , more] = (await parlour('players', 'ada', '--limit', '1')).stdout.split('\n');
  expect(first).toBe(`${ada.id}  "Ada"`);
  expect((await parlour('players', 'ada', '--cursor', more.split(' ').at(-1))).stdout).toMatch(
    new RegExp(`^${bo.id}  "Adam"  silenced until \\S+  name locked\n$`),
  );
});

test('a name that is left out does not unlock one', async () => {
  expect(await parlour('rename', 'anyone', '--yes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--unlock'),
  });
});
