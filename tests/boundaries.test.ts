import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FORBIDDEN = [
  ['lib/engine/a.ts', "export * from '../rules/games.ts';"],
  ['lib/engine/a.ts', "export * from 'node:crypto';"],
  ['lib/rules/pig/a.ts', "export * from 'crypto';"],
  ['lib/rules/pig/a.ts', "export * from '../../store/table.ts';"],
  ['lib/rules/pig/a.ts', 'export const die = Math.random();'],
  ['lib/rules/pig/a.ts', 'export const time = Date.now();'],
  ['lib/store/a.ts', "export * from '../service/play/change.ts';"],
  ['lib/service/a.ts', "export * from '@aws-sdk/lib-dynamodb';"],
  ['lib/service/a.ts', "export * from '../rules/games.ts';"],
  ['lib/api/a.ts', "export * from '../rules/pig/rules.ts';"],
  ['lib/client/a.ts', "export * from '../api/routes.ts';"],
  ['lib/api/a.ts', "export * from '../rules/games.ts';"],
  ['lib/api/http/a.ts', "export * from '../../../parlour.config.ts';"],
  ['lib/api/a.ts', "export * from '../local/gateway.ts';"],
  ['lib/api/a.ts', 'export const table = process.env.PARLOUR_TABLE;'],
  ['lib/service/play/a.ts', 'export const time = Date.now();'],
  ['lib/service/play/a.ts', "export * from '../../api/stage.ts';"],
  ['lib/store/a.ts', "export * from 'parlour/rules';"],
  ['lib/local/a.ts', "export * from '../../parlour.config.ts';"],
  ['lib/local/a.ts', "export * from '@aws-sdk/util-dynamodb';"],
  ['lib/cli/a.ts', "export * from '../rules/games.ts';"],
  ['lib/client/a.ts', "export type * from '../api/stage.ts';"],
  ['lib/service/a.ts', 'export const time = new Date();'],
  ['lib/service/a.ts', "export { env } from 'node:process';"],
  ['lib/client/a.ts', "export * from '../../parlour.config.ts';"],
  ['functions/moves/a.ts', "export * from '../../lib/store/games.ts';"],
  ['lib/web/a.ts', "export * from '../service/play/present.ts';"],
];
const ALLOWED = [
  ['lib/cli/program.ts', "export * from '../../parlour.config.ts';"],
  ['lib/rules/pig/a.ts', "export * from '../../engine/random.ts';"],
  ['lib/service/a.ts', "export * from '../store/games.ts';"],
];

// In a process of its own, because ESLint loads its settings in a way that Jest's sandbox forbids.
const LINT = `
  const eslint = new (require('eslint').ESLint)();
  Promise.all(JSON.parse(process.argv[1]).map(([filePath, code]) => eslint.lintText(code, { filePath })))
    .then((all) => console.log(JSON.stringify(all.map(([{ messages }]) => [...new Set(messages.map(({ ruleId }) => ruleId))]))));`;

test('the lint rule holds the direction of imports and keeps the engine pure', () => {
  const cases = JSON.stringify([...FORBIDDEN, ...ALLOWED]);
  const output = execFileSync(process.execPath, ['-e', LINT, cases], { cwd: join(__dirname, '..') });
  expect(JSON.parse(output.toString())).toEqual([
    ...FORBIDDEN.map(() => [expect.stringContaining('no-restricted-')]),
    ...ALLOWED.map(() => []),
  ]);
});

test.each([
  ['refuses a circle of imports', "import { a } from './a.ts'; export const c = a;", 1],
  ['refuses a circle that only a type closes', "import type { a } from './a.ts'; export type C = typeof a;", 1],
  ['takes a chain of imports', 'export const c = 1;', 0],
])('the lint rule %s', (_, last, exitCode) => {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-circle-'));
  const files = { 'a.ts': "export * as a from './b.ts';", 'b.ts': "export * from './c.ts';", 'c.ts': last };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

  const { status, stdout } = spawnSync(process.execPath, [
    'node_modules/oxlint/bin/oxlint',
    '-c',
    '.oxlintrc.json',
    folder,
  ]);
  rmSync(folder, { recursive: true });

  expect([status, stdout.includes('no-cycle')]).toEqual([exitCode, exitCode === 1]);
});
