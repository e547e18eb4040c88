import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { docBlocks } from '../../support/docBlocks.ts';
import { startServer } from '../../support/server.ts';

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

test("the README's script plays Rummy to its end", async () => {
  const { code } = docBlocks('README.md', server).find(({ name }) => name === 'play.mjs');
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code]);
  expect(stdout).toMatch(/reason: '(won|stalemate)'/);
});

test('the README lists every page, and every link between pages leads somewhere', () => {
  const pages = readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? join('docs', file) : []));
  const linksOf = (page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, link]) => join(dirname(page), link));
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(pages));
  expect(['README.md', ...pages].flatMap(linksOf).filter((link) => !existsSync(link))).toEqual([]);
});
