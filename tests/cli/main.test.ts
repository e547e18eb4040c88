import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { CLI, ensureBuilt } from '../support/server.ts';

const parlour = (...args: string[]) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', env: process.env });

beforeAll(ensureBuilt);

it("prints the package's version", () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

  expect(parlour('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
});

it('lists its commands', () => {
  expect(parlour('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/init .*serve .*lock .*verify .*rotate-keys /s),
  });
});

it.each([
  [['deal'], "unknown command 'deal'"],
  [['verify'], "missing required argument 'file'"],
  [['verify', 'a.json', 'b.json'], 'too many arguments'],
  [['check', 'example.com'], 'Give a URL'],
  [['rotate-keys'], '--table'],
  [['inspect', '7G2K9QXM4TRB'], 'Give --table, --dynamodb or --data'],
  [['ban', 'ADA', '--data', '.', '--dynamodb', 'http://127.0.0.1:1'], 'cannot be used with'],
  [['serve', '--port', '65536'], 'from 1 to 65535'],
  [['serve', '--port', '3000x'], 'from 1 to 65535'],
  [['serve', '--host', ''], 'cannot be empty'],
  [['serve', '--config', ''], 'cannot be empty'],
  [['serve', '--dynamodb', 'localhost:8000'], 'Give a URL'],
])('refuses %j in one line, with exit code 2', (args, reason) => {
  const { status, stderr } = parlour(...args);

  expect(stderr.split('\n')).toEqual([expect.stringContaining(reason), '']);
  expect(status).toBe(2);
});
