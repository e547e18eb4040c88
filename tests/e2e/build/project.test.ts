import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ProjectError } from '../../../lib/build/compile.ts';
import { mostMoveNames } from '../../../lib/build/moveNames.ts';
import { findConfig, OWN_CONFIG } from '../../../lib/build/places.ts';
import { loadProject } from '../../../lib/build/project.ts';
import { bundleWebApp } from '../../../lib/build/web.ts';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'parlour-project-')));
afterAll(() => rmSync(scratch, { recursive: true }));

const GAME = `(id, names = ['go'], version = 1) => ({
  contract: { id, name: id, summary: '', players: { min: 2, max: 2 }, options: {}, view: {},
    moves: Object.fromEntries(names.map((name) => [name, { takes: {}, shows: {} }])) },
  version, start() {}, turn() {}, legalMoves() {}, play() {}, result() {}, view() {},
})`;

function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(scratch, 'a project '));
  for (const [path, text] of Object.entries({ 'game.ts': `export const game = ${GAME};`, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const listing = (games: string, imports = '') => ({
  'parlour.config.ts': `import { defineConfig } from 'parlour'; import { game } from './game.ts'; ${imports}
    export default defineConfig({ games: [${games}] });`,
});
const load = (folder: string) => loadProject(findConfig(undefined, folder));
const inConfig = ({ versions: [current] }) =>
  ['rules', 'bots'].filter((part) => current[part]?.module.includes('parlour.config.'));
const withContract = (part: string) => `{ ...game('a'), contract: { ...game('a').contract, ${part} } }`;
const withEarlier = (entry: string) => listing(`{ rules: game('a', ['go'], 2), earlier: [${entry}] }`);
const moves = (count: number) => JSON.stringify(Array.from({ length: count }, (_, index) => `move${index}`));

describe('the config', () => {
  it.each(['ts', 'js', 'mjs'])('may be parlour.config.%s', (extension) => {
    const folder = folderWith({ [`parlour.config.${extension}`]: '' });
    expect(findConfig(undefined, folder)).toBe(join(folder, `parlour.config.${extension}`));
  });

  it('is that of the built-in games where there is none', () => {
    expect(findConfig(undefined, folderWith({}))).toBe(OWN_CONFIG);
  });

  it('is not guessed where there are two, or where the one that is named is missing', () => {
    const folder = folderWith({ 'parlour.config.ts': '', 'parlour.config.js': '' });

    expect(() => findConfig(undefined, folder)).toThrow('Both parlour.config.ts and parlour.config.js');
    expect(() => findConfig('other.ts', folder)).toThrow(`There is no config file at ${join(folder, 'other.ts')}.`);
    expect(findConfig('parlour.config.js', folder)).toBe(join(folder, 'parlour.config.js'));
  });
});

describe('a project', () => {
  it('knows a built-in game by its rules, and not by its id', async () => {
    const games =
      "'rummy', { rules: pig, bots: { rules: 'pig', easy() {}, medium() {}, hard() {} } }, game('basic-rummy')";
    const project = await load(folderWith(listing(games, "import { pig } from 'parlour/pig';")));

    expect(project.games.map((game) => [game.versions[0].isBuiltIn, inConfig(game)])).toEqual([
      [true, []],
      [true, ['bots']],
      [false, ['rules']],
    ]);
  });

  it('finds a board from the config, lists its inputs, and is read afresh each time', async () => {
    const snap = (version) =>
      `\ufeffimport { game } from '../game.ts';\r\nexport default game('snap', ['go'], ${version});`;
    const folder = folderWith({
      ...listing("{ rules: snap, board: './snap/board.tsx' }", "import snap from './snap/rules.ts';"),
      'snap/rules.ts': snap(1),
      'snap/board.tsx': '',
    });
    const first = await load(folder);
    writeFileSync(join(folder, 'snap/rules.ts'), snap(2));

    expect(first.games[0].versions[0].board).toBe(join(folder, 'snap/board.tsx'));
    expect(first.inputs).toEqual(expect.arrayContaining([first.file, join(folder, 'snap/rules.ts')]));
    expect([first, await load(folder)].map(({ config }) => config.games[0].rules.version)).toEqual([1, 2]);
  });

  it("finds a game's file behind a list of games or a copy, unless the copy is changed", async () => {
    const folder = folderWith({
      ...listing('...all, { ...war }, { ...gin, play() {} }', "import { all, war, gin } from './all.ts';"),
      'all.ts': "import { snap } from './three.ts'; export const all = [snap]; export * from './three.ts';",
      'three.ts': "import { game } from './game.ts'; export const snap = game('a'), war = game('b'), gin = game('c');",
    });

    const files = (await load(folder)).games.map(({ versions }) => versions[0].rules.file);

    expect(files).toEqual(['three.ts', 'three.ts', 'parlour.config.ts'].map((name) => join(folder, name)));
  });

  it('may be written in CommonJS', async () => {
    const { games } = await load(
      folderWith({
        'parlour.config.js': "module.exports = require('parlour').defineConfig({ games: [require('./snap.js')] });",
        'snap.js': `module.exports = (${GAME})('snap');`,
      }),
    );

    expect(games.map((game) => [game.id, inConfig(game)])).toEqual([['snap', []]]);
  });

  it('may have as many move names as a stack holds, however many games share them', async () => {
    const most = moves(mostMoveNames());
    const { games } = await load(folderWith(listing(`game('a', ${most}), game('b', ${most})`)));

    expect(games).toHaveLength(2);
  });
});

it.each([
  [/game\.ts:1:19: Unexpected ";"$/, { ...listing('game()'), 'game.ts': 'export const game=;' }],
  [/parlour\.config\.ts:1:\d+: Could not resolve "\.\/none\.ts"$/, listing("'pig'", "import './none.ts';")],
  [/must end in `export default defineConfig/, { 'parlour.config.ts': 'export const games = [];' }],
  [/must end in `export default defineConfig/, { 'parlour.config.ts': "export default { games: ['pig'] };" }],
  [/This threw while the config was loading: no deck$/, listing("'pig'", "throw new Error('no deck');")],
  [/This threw while the config was loading: null$/, listing("'pig'", 'throw null;')],
  [/^Game 2 of the config, pig, is listed twice/, listing("'pig', game('pig')")],
  [/^Game 1 of the config, a, is given the bots of b/, listing("{ rules: game('a'), bots: { rules: 'b' } }")],
  [/^Game 1 of the config, a, is given bots that lack `rules`/, listing("{ rules: game('a'), bots: {} }")],
  [/^Game 1 of the config, a, .* no `medium`/, listing("{ rules: game('a'), bots: { rules: 'a', easy() {} } }")],
  [/^Game 1 of the config, pig, must have true or false as `retired`/, listing("{ rules: 'pig', retired: 'no' }")],
  [/^Game 1 of the config, a, needs `players`/, listing(withContract('players: 2'))],
  [/^Game 1 of the config, a, needs `players`/, listing(withContract('players: { min: 4, max: 2 }'))],
  [/^Game 1 of the config, a, has a move go with "take"/, listing(withContract('moves: { go: { take: {} } }'))],
  ...['version', 'type', 'at', 'seat', 'turn', 'result', 'nonces', 'played', 'secretsFor'].map((name) => [
    new RegExp(`^Game 1 of the config, a, has a move go that shows "${name}"`),
    listing(withContract(`moves: { go: { takes: {}, shows: { ${name}: {} } } }`)),
  ]),
  ...['move', 'version'].map((name) => [
    new RegExp(`^Game 1 of the config, a, in its earlier version 1, has a move go that takes "${name}"`),
    withEarlier(withContract(`moves: { go: { takes: { ${name}: {} }, shows: {} } }`)),
  ]),
  [/a, has "won" as `endsRound`, which must name a field/, listing(withContract("endsRound: 'won'"))],
  [/must have true or false as `publish`/, listing("{ rules: 'pig', publish: 'no' }")],
  [/must have a list of rules, or of `{ rules }`, as `earlier`/, withEarlier('undefined')],
  [/version 1, has "bot", which is none of rules, bots and board/, withEarlier("{ rules: game('a'), bot: {} }")],
  [/version 1, is given the bots of b/, withEarlier("{ rules: game('a'), bots: { rules: 'b' } }")],
  [/version 1, says that it has bots, and is given none/, withEarlier(withContract('hasBots: true'))],
  [/a, has the board \.\/old\.tsx, and/, withEarlier("{ rules: game('a'), board: './old.tsx' }")],
  [/^`defineConfig` takes/, { 'parlour.config.ts': "export default require('parlour').defineConfig(['pig']);" }],
  [/^`defineConfig` takes/, { 'parlour.config.ts': "export default require('parlour').defineConfig();" }],
  [/^Game 1 of the config, a, has the board \.\/b\.tsx, and/, listing("{ rules: game('a'), board: './b.tsx' }")],
  [/^Game 1 of the config, a, has a move named "lay down"/, listing("game('a', ['lay down'])")],
  [/^Game 1 of the config, a, .* taken by Parlour's function sweep/, listing("game('a', ['sweep'])")],
  [/named startgame, which is taken by Parlour's function startGame/, listing("game('a', ['startgame'])")],
  [/^Game 2 of the config, a, .* cannot tell from drawCard of rummy/, listing("'rummy', game('a', ['draw_card'])")],
  [/^Game 1 of the config, a, .* named web/, listing("{ rules: game('a', ['go'], 2), earlier: [game('a', ['web'])] }")],
  [/^Game 2 of the config, a, brings more move names/, listing(`'pig', game('a', ${moves(mostMoveNames() - 1)})`)],
])('a bad config gets the one line %s', async (message, files) => {
  const folder = folderWith(files);
  const error = await load(folder).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(ProjectError);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('\n');
  expect(error.inputs).toContainEqual(expect.stringContaining(folder));
});

it('names a board with no default export, and no module that the build made up', async () => {
  const project = await load(folderWith({ ...listing("{ rules: 'pig', board: './b.tsx' }"), 'b.tsx': 'export {};' }));

  await expect(bundleWebApp(project)).rejects.toThrow(/^No matching export in ".*b\.tsx" for import "default"$/);
});
