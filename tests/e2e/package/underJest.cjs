// A user's test. install.test.ts copies it into a project that has installed Parlour and has not configured Jest.
/* eslint-disable @typescript-eslint/no-require-imports */

test.each(Object.entries(require('./names.json')))('%s has all that an import gives', (module, names) => {
  expect(Object.keys(require(module)).sort()).toEqual(names);
});

test('the plugin is a class', () => {
  expect(require('parlour/plugin').prototype.asyncInit).toBeInstanceOf(Function);
});

test('the exports share their objects', () => {
  expect(require('parlour/rules').findRules('rummy')).toBe(require('parlour/rummy').rummy);
});

test('the commitment is SHA-256', () => {
  const seed = 'ab'.repeat(32);
  const digest = require('node:crypto').createHash('sha256').update(seed, 'hex').digest('hex');

  expect(require('parlour/engine').commitmentOf(seed)).toBe(digest);
});

for (const { name, run } of require('parlour/testing').conformance(require('parlour/pig').pig)) test(name, run);
