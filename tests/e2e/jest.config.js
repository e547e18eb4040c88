import { availableParallelism } from 'node:os';
import config from '../../jest.config.js';

export default {
  ...config,
  rootDir: '../..',
  testMatch: ['<rootDir>/tests/e2e/**/*.test.ts'],
  testPathIgnorePatterns: [],
  globalSetup: '<rootDir>/tests/e2e/setup.js',
  testSequencer: '<rootDir>/tests/e2e/sequencer.js',
  // These tests often wait: for a game's clock, the sweep, the registry or a page. Others use the cores meanwhile.
  maxWorkers: availableParallelism() + 2,
  // Twice the suite's guard against hangs, since a test here may get only a quarter of a core.
  testTimeout: 240_000,
};
