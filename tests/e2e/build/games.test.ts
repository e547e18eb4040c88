import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { bundleGames } from '../../../lib/build/games.ts';
import { writeBuild } from '../../../lib/build/output.ts';
import { loadProject } from '../../../lib/build/project.ts';
import { handlerOf, httpEvent } from '../../support/gatewayEvents.ts';
import { ensureBuilt } from '../../support/server.ts';

const folder = mkdtempSync(join(tmpdir(), 'parlour-games-'));
afterAll(() => rmSync(folder, { recursive: true }));

const write = (name, text) => writeFileSync(join(folder, name), text);

/** Gives what the script logs last. */
function run(script, env = {}) {
  const options = { env: { ...process.env, ...env }, encoding: 'utf8' };
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], options));
}

describe("a function's bundle", () => {
  const CATALOGUE = JSON.stringify(resolve('lib/engine/catalogue.ts'));
  const noted = (name, code) => write(`${name}.ts`, `globalThis.loaded?.push('${name}'); ${code}`);
  const rules = (id, version) =>
    `{ contract: { id: '${id}', players: { min: 2, max: 2 }, options: {}, moves: {}, view: {} }, version: ${version}, deck, start() {}, turn() {}, legalMoves() {}, play() {}, result() {}, view() {} }`;
  const DECK = "import { deck } from './deck.ts';";

  beforeAll(async () => {
    noted('deck', 'export const deck = {};');
    noted('snap', `${DECK} export const snap = ${rules('snap', 2)};`);
    noted('oldSnap', `${DECK} export default ${rules('snap', 1)};`);
    noted('snapBots', "export const snapBots = { rules: 'snap', easy() {}, medium() {}, hard() {} };");
    noted('oldBots', "export const oldBots = { rules: 'snap', isOld: true, easy() {}, medium() {}, hard() {} };");
    noted('war', `${DECK} export const war = ${rules('war', 1)};`);
    write(
      'parlour.config.ts',
      `import { defineConfig } from ${JSON.stringify(resolve('lib/engine/config.ts'))};
      import { oldBots } from './oldBots.ts';
      import oldSnap from './oldSnap.ts';
      import { snap } from './snap.ts';
      import { snapBots } from './snapBots.ts';
      import { war } from './war.ts';
      export default defineConfig({
        games: [{ rules: snap, earlier: [{ rules: oldSnap, bots: oldBots }], bots: snapBots }, { rules: war, bots: { ...snapBots, rules: 'war' }, retired: true }, { ...war, contract: { id: 'a/b', players: { min: 2, max: 2 }, options: {}, moves: {}, view: {} } }],
      });`,
    );
    write(
      'move.ts',
      `import { catalogueOf } from ${CATALOGUE}; import config from './games/config.cjs'; export default catalogueOf(config);`,
    );
    const project = await loadProject(join(folder, 'parlour.config.ts'));
    writeBuild(folder, await bundleGames(project, join(folder, 'games')));
    const [entryPoints, outfile] = [[join(folder, 'move.ts')], join(folder, 'move.mjs')];
    await build({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', external: ['*.cjs'] });
  });

  const ask = (question) =>
    run(`globalThis.loaded = [];
      const games = (await import(${JSON.stringify(join(folder, 'move.mjs'))})).default;
      console.log(JSON.stringify([${question}, loaded.sort()]));`);

  test.each([
    ['games.ids', ['snap', 'war', 'a/b'], []],
    ['games.ids.map(games.isRetired)', [false, true, false], []],
    ["games.findRules('snap').version", 2, ['deck', 'snap']],
    ["games.findRules('snap', 1).version", 1, ['deck', 'oldSnap', 'snap']],
    ["[2, 1].map((n) => games.findRules('snap', n).contract.hasBots)", [true, true], ['deck', 'oldSnap', 'snap']],
    ["games.findBots('snap').rules", 'snap', ['snapBots']],
    ["games.findBots('snap', 2).isOld ?? false", false, ['deck', 'snap', 'snapBots']],
    ["games.findBots('snap', 1).isOld", true, ['deck', 'oldBots', 'oldSnap', 'snap']],
    ["games.findRules('war', 7) ?? null", null, ['deck', 'war']],
    ["games.findBots('a/b') ?? null", null, []],
    ["games.findRules('snap').deck === games.findRules('war').deck", true, ['deck', 'snap', 'war']],
  ])('loads no more than it takes to answer %s', (question, answer, loaded) => {
    expect(ask(question)).toEqual([answer, loaded]);
  });

  test('loads the whole config for what is written inside it', () => {
    const [answer] = ask("[games.findBots('war').rules, games.findRules('a/b').contract.hasBots]");
    expect(answer).toEqual(['war', false]);
  });
});

test('the built functions describe the games, and name a bad argument, as their sources do', async () => {
  ensureBuilt();
  const env = { PARLOUR_TABLE: 'unused', PARLOUR_LOG: 'off' };
  const requests = [
    ['routes', 'openapi', httpEvent('GET', '/v1/openapi.json')],
    ['routes', 'listRules', httpEvent('GET', '/v1/rules')],
    ['moves/discardCard', 'handler', httpEvent('POST', '/v1/games/x/moves/discardCard', { body: '{"card":0}' })],
  ];
  const built = run(
    `const bodies = [];
    for (const [file, exported, { event }] of ${JSON.stringify(requests)}) {
      const handler = (await import(\`./dist/functions/\${file}.mjs\`))[exported];
      bodies.push((await handler(event, { awsRequestId: 'one' })).body);
    }
    console.log(JSON.stringify(bodies));`,
    env,
  );

  jest.replaceProperty(process, 'env', { ...process.env, ...env });
  for (const [index, [, , { name, event }]] of requests.entries()) {
    const { body } = await (await handlerOf(name))(event, { awsRequestId: 'one' });
    expect(JSON.parse(built[index])).toEqual(JSON.parse(body));
  }
  expect(JSON.parse(built[2]).detail).toBe('"card" must be at least 1.');
});
