// Where a project's hooks, routes and `onEvent` go, and where they do not.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { bundleGames } from '../../../lib/build/games.ts';
import { writeBuild } from '../../../lib/build/output.ts';
import { namedConfig, needsOf } from '../../../lib/build/projectSettings.ts';
import { loadProject } from '../../../lib/build/project.ts';
import { bundleWebApp } from '../../../lib/build/web.ts';

const root = mkdtempSync(join(tmpdir(), 'parlour-backend-'));
afterAll(() => rmSync(root, { recursive: true }));

const SECRET = 'the vault password';
const RULES = "{ ...pig, contract: { ...pig.contract, id: 'hog', hasBots: false } }";
const PIG = "import { pig } from 'parlour/pig';";
const HOOKS = `{ beforeName: ({ name }, server) => [name, server, '${SECRET}'].join() }`;
const ROUTES = `{ 'GET /vault': { handle: () => '${SECRET}' } }`;

function projectOf(imports: string, fields: string, files = {}) {
  const folder = mkdtempSync(join(root, 'project-'));
  const config = `import { defineConfig } from 'parlour'; ${imports} export default defineConfig({ ${fields} });`;
  for (const [name, text] of Object.entries({ 'parlour.config.ts': config, ...files }))
    writeFileSync(join(folder, name), text);
  return loadProject(join(folder, 'parlour.config.ts'));
}

const bundled = (project) => bundleGames(project, join(dirname(project.file), 'games'));

describe('a deployed function', () => {
  let folder, files;
  const run = (script) =>
    execFileSync(process.execPath, ['-p', `const config = require('./games/config.cjs'); ${script}`], {
      cwd: folder,
      encoding: 'utf8',
    }).trim();

  beforeAll(async () => {
    const imports = "import * as v from 'valibot'; globalThis.email = v.email();".replace(
      'valibot',
      join(process.cwd(), 'node_modules/valibot'),
    );
    const code = `hooks: ${HOOKS}, routes: ${ROUTES}, onEvent: (event, server) => event + server`;
    const project = await projectOf(imports, `games: ['pig'], ${code}`);
    folder = dirname(project.file);
    writeBuild(folder, (files = await bundled(project)));
  });

  it('knows which there are, and plays, without loading them', () => {
    const facts = 'Object.keys(config.hooks), typeof config.hooks.beforeName, Object.keys(config.routes)';

    expect(run(`[${facts}, config.games[0].rules.contract.id, 'email' in globalThis].join()`)).toBe(
      'beforeName,function,GET /vault,pig,false',
    );
  });

  it('calls each with its `server`', () => {
    const calls = "config.hooks.beforeName({ name: 'Ada' }, 'server'), config.routes['GET /vault'].handle()";

    expect(run(`[${calls}, config.onEvent('event ', 'server')].join()`)).toBe(
      `Ada,server,${SECRET},${SECRET},event server`,
    );
  });

  it('has the games of a project without them, and keeps no code that has left the config', async () => {
    const plain = await bundleGames(await projectOf('', "games: ['pig']"), join(folder, 'games'));
    const gamesIn = (all) =>
      all.filter(({ path }) => basename(dirname(path)) === 'games' && !/config/.test(basename(path)));
    expect(gamesIn(files)).toEqual(gamesIn(plain));

    expect(existsSync(join(folder, 'backend/code.cjs'))).toBe(true);
    writeBuild(folder, plain);
    expect(existsSync(join(folder, 'backend/code.cjs'))).toBe(false);
  });
});

describe.each([
  ['hooks in the config', PIG, (entry) => `games: [{ rules: ${RULES}, ${entry} }], hooks: ${HOOKS}`, {}],
  [
    'routes in their file',
    "import { hog, vault } from './hog.ts';",
    (entry) => `games: [{ rules: hog, ${entry} }], routes: { ...vault }`,
    { 'hog.ts': `${PIG} export const hog = ${RULES}, vault = ${ROUTES};` },
  ],
  [
    'a hook in a file that they import',
    "import { hog } from './hog.ts'; import { beforeName } from './names.ts';",
    (entry) => `games: [{ rules: hog, ${entry} }], hooks: { beforeName }`,
    {
      'hog.ts': `${PIG} import { version } from './names.ts'; export const hog = { ...${RULES}, version };`,
      'names.ts': `export const version = 2, { beforeName } = ${HOOKS};`,
    },
  ],
])('rules with %s', (_, imports, fields, files) => {
  it('are kept from the sandbox, and are not deployed', async () => {
    const project = await projectOf(imports, fields(''), files);
    const sent = Object.values((await bundleWebApp(project, { dev: true })).app.files).join();

    expect(sent).not.toContain(SECRET);
    expect(sent).toContain('which no page is sent');
    await expect(bundled(project)).rejects.toThrow(/^Game 1 of the config, hog, .* every move would load the hooks/);
  });

  it('cannot be published', async () => {
    const project = await projectOf(imports, fields('publish: true'), files);

    await expect(bundleWebApp(project, { dev: true })).rejects.toThrow(
      /^Game 1 of the config, hog, .* never published/,
    );
  });
});

it('stops at a board that imports the file of a route', async () => {
  const project = await projectOf(
    "import { handle } from './vault.ts';",
    "games: [{ rules: 'pig', board: './board.ts' }], routes: { 'GET /vault': { handle } }",
    {
      'vault.ts': `export const PRICE = 5, handle = () => '${SECRET}';`,
      'board.ts': "import { PRICE } from './vault.ts'; export default { PRICE };",
    },
  );

  await expect(bundleWebApp(project)).rejects.toThrow(/board.ts is sent .*vault.ts, which holds hooks, routes or/);
});

const ALLOW = { Effect: 'Allow', Action: 'ses:SendEmail', Resource: '*' };

it.each([
  [{ enviroment: {} }, 'custom.parlour has "enviroment", and takes only `config`, `environment`, `statements`.'],
  [{ config: 1 }, 'custom.parlour.config must be the path'],
  [{ environment: ['MAIL'] }, 'custom.parlour.environment must be a mapping'],
  [{ environment: { 'MAIL-FROM': 'us' } }, 'custom.parlour.environment.MAIL-FROM needs a name'],
  [{ environment: { MAIL: null } }, 'custom.parlour.environment.MAIL must be text'],
  [{ environment: { PARLOUR_CHAT: 'off' } }, 'custom.parlour.environment.PARLOUR_CHAT is a setting'],
  [{ environment: { AWS_REGION: 'eu-west-1' } }, 'custom.parlour.environment.AWS_REGION is set by Lambda'],
  [{ statements: ALLOW }, 'custom.parlour.statements must be a list'],
  [
    { statements: [ALLOW, { ...ALLOW, Effect: 'allow' }] },
    'custom.parlour.statements[1].Effect must be Allow or Deny.',
  ],
  [{ statements: [{ ...ALLOW, Actions: [] }] }, 'custom.parlour.statements[0] has "Actions"'],
  [{ statements: [{ ...ALLOW, Resource: undefined }] }, 'custom.parlour.statements[0] needs its Resource.'],
])('refuses %j in serverless.yml', (written, line) => {
  expect(() => [namedConfig(written), needsOf(written)]).toThrow(line);
});
