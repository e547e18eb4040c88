import { readdirSync } from 'node:fs';
import { basename } from 'node:path';

// Jest loads every package afresh for each file. These are large and need thousands of calls to reach full speed, so
// a worker keeps one copy, outside the sandbox. They see the real clock and environment, and what they throw is not
// `instanceof` a test's `Error`.
const KEPT = [
  '@aws-sdk/client-apigatewaymanagementapi',
  '@aws-sdk/client-dynamodb',
  '@aws-sdk/lib-dynamodb',
  '@aws-sdk/util-dynamodb',
  'dynalite',
  'dynalite/db',
  'dynalite/validations',
  ...readdirSync('node_modules/dynalite/actions').flatMap((file) =>
    ['actions', 'validations'].map((folder) => `dynalite/${folder}/${basename(file, '.js')}`),
  ),
  // The tests of storage must spy on the copy that dynalite uses.
  'level',
  'openskill',
  'yaml',
];
for (const name of KEPT) jest.doMock(name, () => requireOnce(name));

// Seeded, and loaded only for the files that use it.
jest.doMock('fast-check', () => {
  const fc = jest.requireActual('fast-check');
  fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });
  return fc;
});
