import { verifyRecord } from '../../../lib/engine/index.ts';
import { fixturesNamed } from '../../support/fixtures.ts';
import { gamesOfFormat3 } from './config.ts';

const { findRules } = gamesOfFormat3();

test.each(fixturesNamed('record-3-'))('a stored Record of $rules verifies, and not with other ranks', (record) => {
  expect(verifyRecord(record, findRules)).toMatchObject({ verdict: 'verified' });
  expect(verifyRecord({ ...record, ranks: [2, 2] }, findRules)).toMatchObject({ verdict: 'mismatch' });
});
