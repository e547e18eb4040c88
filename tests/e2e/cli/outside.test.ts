// `parlour check` and `parlour/server`, as they are built, against a project's own server.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { compile, FOR_NODE } from '../../../lib/build/compile.ts';
import { signUp } from '../../support/players.ts';
import { CLI } from '../../support/server.ts';
import { CONFIG, useProject } from './project.ts';

const project = useProject();

const STAKED = `import { defineConfig } from 'parlour';
  export default defineConfig({
    games: ['holdem'],
    hooks: { beforeCreate: () => ({ metadata: { cup: 7 } }), beforeSeat: () => {} },
  });`;

function node(args, env = {}) {
  const options = { cwd: project.path(), env: { ...process.env, ...env }, timeout: 60_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

it("`check` replays a project's game in its folder, and elsewhere checks the commitment", async () => {
  const { url } = await project.serve();
  expect(project.run('check', url)).toMatchObject({ status: 0, stdout: expect.stringContaining('events follow') });
  expect(project.run('check', url, '--config', resolve(CONFIG))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('run this in the project'),
  });
  expect(project.run('check', `${url}/prod`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FAIL +Stage/),
  });
});

it('`check` plays at a table with stakes and no bots, deletes its guests on Ctrl-C, and `inspect` shows such a table', async () => {
  project.write(CONFIG, STAKED);
  const { url, dynamodb } = await project.serve();
  expect(project.run('check', url)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^(ok .*\n){10}$/) });

  const child = spawn(process.execPath, [CLI, 'check', url], { cwd: project.path(), env: process.env });
  let output = '';
  child.stdout.on('data', (text) => (output += text).includes('Guests') && !child.killed && child.kill('SIGINT'));
  expect(await once(child, 'close')).toEqual([1, null]);
  expect(output).toMatch(/The guests are deleted.\n$/);

  const ada = await signUp(url);
  const { id, seats } = await ada.post('/games', { rules: 'holdem' });
  expect(project.run('inspect', id, '--dynamodb', dynamodb).stdout).toMatch(
    new RegExp(`allowBots=false\nMetadata  {"cup":7}\n.*\nHolds     \\w+ for ${seats[0].playerId}\n`, 's'),
  );
});

it('a script of either format ends by itself, and can let go of a data folder', async () => {
  mkdirSync(project.path('node_modules'));
  symlinkSync(resolve('.'), project.path('node_modules/parlour'), 'junction');
  const count = `const open = (where) => connect(defineConfig({ games: ['pig'] }), where);
    const count = (server) => server.storage.update(null, 'runs', (runs = 0) => runs + 1).then(console.log);`;
  const required = `const { defineConfig } = require('parlour'); const { connect } = require('parlour/server'); ${count}`;
  const imported = `import { defineConfig } from 'parlour'; import { connect } from 'parlour/server'; ${count}`;
  const server = await project.serve();

  expect(node(['-e', `${required} count(open({ dynamodb: '${server.dynamodb}' }))`])).toEqual({
    status: 0,
    output: '1\n',
  });
  expect(node(['-e', `${required} count(open({ data: '.parlour' }))`]).output).toContain('give `dynamodb`');
  await server.stop();
  const twice = `const first = open({ data: '.parlour' });
    await count(first); await first.close(); await count(open({ data: '.parlour' }));`;
  expect(node(['--input-type=module', '-e', imported + twice])).toEqual({ status: 0, output: '2\n3\n' });
});

it('a bundled function takes in neither the database nor esbuild, and finds its table by its environment', async () => {
  project.write(
    'grant.ts',
    `import { connect } from 'parlour/server';
    import config from './parlour.config.ts';
    connect(config, { table: process.env.PARLOUR_TABLE }).storage.update(null, 'coins', () => 5).then(console.log);`,
  );
  const { outputFiles, inputs } = await compile({
    ...FOR_NODE,
    format: 'cjs',
    entryPoints: [project.path('grant.ts')],
  });
  expect([...inputs.keys()].filter((path) => /dynalite|esbuild|level|@aws-sdk/.test(path))).toEqual([]);
  project.write('grant.cjs', outputFiles[0].text);

  const { dynamodb } = await project.serve();
  const env = { PARLOUR_TABLE: 'parlour', PARLOUR_DYNAMODB_URL: dynamodb };
  expect(node(['grant.cjs'], env)).toEqual({ status: 0, output: '5\n' });
});
