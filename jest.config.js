export default {
  testMatch: ['<rootDir>/tests/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/tests/bench/'],
  setupFiles: ['<rootDir>/tests/support/offline.ts'],
  transform: { '\\.[jt]sx?$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  // These two ship as ES modules only.
  transformIgnorePatterns: ['/node_modules/(?!jose/|@noble/)', '<rootDir>/dist/'],
  // A guard against hangs. Speed is held in the benchmarks.
  testTimeout: 120_000,
};
