// The built package, in a project outside the checkout, with no variables of AWS's.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { docBlocks } from '../../support/docBlocks.ts';

const folder = mkdtempSync(join(tmpdir(), 'parlour testing '));
const write = (name, text) => writeFileSync(join(folder, name), text);

/** Resolves only when the process has ended by itself, and well. */
async function node(...words) {
  const env = { PATH: process.env.PATH, AWS_EC2_METADATA_DISABLED: 'true' };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { cwd: folder, env, timeout: 100_000 });
  return stdout + stderr;
}

beforeAll(() => {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/parlour'), 'junction');
  write('package.json', '{}');
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the page's example passes under Node's own runner", async () => {
  write('stage.test.mjs', docBlocks('docs/testing.md').find(({ name }) => name === 'stage.test.mjs').code);
  write(
    'parlour.config.mjs',
    "import { defineConfig } from 'parlour'; export default defineConfig({ games: ['pig'] });",
  );
  expect(await node('--test', '--test-reporter=tap', 'stage.test.mjs')).toContain('# pass 1\n# fail 0');
});

const USE = `
  const stage = await startStage(defineConfig({ games: ['rummy'] }));
  const { token } = await stage.signUp();
  const started = await stage.request('POST', '/v1/games', { token, body: { rules: 'rummy', bots: ['easy'] } });
  const [move] = started.body.legalMoves;
  const moved = await stage.request('POST', '/v1/games/' + started.body.id + '/moves/' + move.move, { token, body: move });
  const { body } = await stage.request('GET', '/v1/openapi.json');
  await stage.stop();
  const seen = [moved.status, JSON.stringify(body).includes('#/components/schemas/Card"')];`;
const REQUIRES = "const { defineConfig } = require('parlour'); const { startStage } = require('parlour/testing');";

test('it plays under Jest as that comes', async () => {
  write('stage.test.js', `${REQUIRES} test('plays', async () => { ${USE} expect(seen).toEqual([200, true]); });`);
  const jest = resolve('node_modules/jest/bin/jest.js');
  expect(await node(jest, '--runInBand', '--detectOpenHandles', 'stage.test.js')).toMatch(/Tests: +1 passed, 1 total/);
});

test('it plays from CommonJS in silence, and only a start loads the server', async () => {
  const script = `${REQUIRES}
    const isLoaded = () => Object.keys(require.cache).some((file) => /dynalite|stage.main/.test(file));
    const before = isLoaded();
    (async () => { ${USE} console.log(JSON.stringify([before, isLoaded(), ...seen])); })();`;
  expect(await node('--eval', script)).toBe('[false,true,200,true]\n');
});
