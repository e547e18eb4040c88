import { mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadProject } from '../../../lib/build/project.ts';
import { bundleWebApp } from '../../../lib/build/web.ts';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'parlour-publishing-')));
afterAll(() => rmSync(scratch, { recursive: true }));

const rules = (name, id, version) => `export const ${name} = {
  contract: { id: '${id}', players: { min: 2, max: 2 }, options: {}, moves: {}, view: {} }, version: ${version},
  start() {}, turn() {}, legalMoves() {}, play: () => 'secret of ${name}', result() {}, view() {},
};`;

const FILES = {
  'quiz.ts': `${rules('quiz', 'quiz', 2)} export const ROUNDS = 3;`,
  'old.ts': rules('old', 'quiz', 1),
  'bots.ts': "export const bots = { rules: 'quiz', easy: () => 'secret of bots', medium() {}, hard() {} };",
  'board.tsx': "import type { quiz } from './quiz.ts'; export default { Surface: () => <p>secret of board</p> };",
};
const QUIZ = "rules: quiz, earlier: [old], bots, board: './board.tsx'";

/** Whose secrets are in any file of the app. */
async function sent(games, files = {}, options = {}) {
  const folder = mkdtempSync(join(scratch, 'project'));
  const config = `import { defineConfig } from 'parlour';
    import { quiz } from './quiz.ts'; import * as all from './quiz.ts'; import { old } from './old.ts'; import { bots } from './bots.ts';
    globalThis.note = 'secret of config';
    export default defineConfig({ games: [${games}] });`;
  for (const [name, text] of Object.entries({ ...FILES, ...files, 'parlour.config.ts': config })) {
    if (text.linkTo) symlinkSync(text.linkTo, join(folder, name));
    else writeFileSync(join(folder, name), text);
  }
  const { app } = await bundleWebApp(await loadProject(join(folder, 'parlour.config.ts')), options);
  const text = Object.values(app.files).join();
  const names = [...text.matchAll(/secret of (\w+)/g)].map(([, name]) => name);
  return [...new Set(names), ...(text.includes('points of deadwood. A knock needs') ? ['gin'] : [])].sort();
}

const importing = (line) => ({ 'board.tsx': `${line} export default { Surface: () => <p>{String(used)}</p> };` });

test.each([
  ['by default, only boards and the built-in rules', `{ ${QUIZ} }, 'gin-rummy'`, {}, ['board', 'gin']],
  ['nothing of rules that are written in the config', '{ ...quiz, version: 3 }', {}, []],
  ['with `publish`, each version and no bots', `{ ${QUIZ}, publish: true }`, {}, ['board', 'old', 'quiz']],
  ['no built-in rules whose entry says so', "{ rules: 'gin-rummy', publish: false }", {}, []],
  ['the current rules and bots for the sandbox', `{ ${QUIZ} }`, { dev: true }, ['board', 'bots', 'quiz']],
  ['neither when it reloads with no sandbox', `{ ${QUIZ} }`, { dev: true, sandbox: false }, ['board']],
])('a browser gets %s', async (_, games, options, expected) => {
  expect(await sent(games, {}, options)).toEqual(expected);
});

test('a board may import rules that are published', async () => {
  const files = importing("import { ROUNDS as used } from './quiz.ts';");
  expect(await sent(`{ ${QUIZ}, publish: true }`, files)).toEqual(['old', 'quiz']);
});

test('rules that are an object of a class can be published', async () => {
  const files = { 'quiz.ts': `${FILES['quiz.ts']} Object.setPrototypeOf(quiz, class {}.prototype);` };
  expect(await sent('{ rules: quiz, publish: true }', files)).toEqual(['quiz']);
});

test('settings that name a game are not taken for its bots', async () => {
  const files = {
    ...importing("import { usual as used } from './usual.ts';"),
    'usual.ts': "export const usual = { rules: 'quiz', players: 2 };",
    'bots.ts': `import './usual.ts'; ${FILES['bots.ts']}`,
  };
  expect(await sent(`{ ${QUIZ} }`, files)).toEqual([]);
});

test.each([
  [
    /imports .*quiz\.ts, which holds the rules of quiz/,
    "{ rules: { ...quiz, play: () => quiz.play() }, board: './board.tsx' }",
    importing("import { quiz as used } from './quiz.ts';"),
  ],
  [
    /board\.tsx is sent to browsers, and imports .*quiz\.ts, which holds the rules of quiz, .* `import type`/,
    `{ ${QUIZ} }`,
    importing("import { ROUNDS as used } from './quiz.ts';"),
  ],
  [
    /words\.ts is sent to browsers, and imports .*old\.ts, which holds the rules of quiz/,
    `{ ${QUIZ} }`,
    { ...importing("import { old as used } from './words.ts';"), 'words.ts': "export * from './old.ts';" },
  ],
  [
    /imports .*quiz\.ts, which holds the rules of quiz/,
    "{ rules: { ...quiz, version: 3 }, board: './board.tsx' }",
    importing("const used = import('./quiz.ts');"),
  ],
  [
    /imports .*bots\.ts, which holds the bots of quiz/,
    `{ ${QUIZ}, publish: true }`,
    importing("import { bots as used } from './bots.ts';"),
  ],
  [
    /board\.tsx is sent to browsers, and imports .*quiz\.ts, which holds the rules of quiz/,
    "{ rules: quiz, board: './linked.tsx' }",
    { ...importing("import { ROUNDS as used } from './quiz.ts';"), 'linked.tsx': { linkTo: 'board.tsx' } },
  ],
  [
    /board\.tsx is sent to browsers, and imports .*quiz\.ts, which holds the rules of exam/,
    "{ ...all.entry, board: './board.tsx' }",
    {
      ...importing("import { entry as used } from './quiz.ts';"),
      'quiz.ts': `${rules('exam', 'exam', 1).replace('export ', '')} export const entry = { rules: exam }, quiz = null;`,
    },
  ],
  [
    /imports .*play\.ts, which holds the rules of quiz/,
    "{ rules: quiz, board: './board.tsx' }",
    {
      ...importing("import { play as used } from './play.ts';"),
      'play.ts': 'export function play() {}',
      'quiz.ts': `import { play } from './play.ts'; ${rules('quiz', 'quiz', 2).replace(/play: .*?',/, 'play,')}`,
    },
  ],
  [/which holds the config/, `{ ${QUIZ}, publish: true }`, importing("import used from './parlour.config.ts';")],
  [
    /quiz\.ts is sent to browsers, and holds the rules of exam/,
    '{ rules: quiz, publish: true }, all.exam',
    { 'quiz.ts': rules('quiz', 'quiz', 1) + rules('exam', 'exam', 1) },
  ],
  [
    /quiz, has `publish`, but its rules are written in the config/,
    '{ rules: { ...quiz, version: 3 }, publish: true }',
    {},
  ],
])('the build stops with %s', async (message, games, files) => {
  await expect(sent(games, files)).rejects.toThrow(message);
});
