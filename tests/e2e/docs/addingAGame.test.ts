// tests/e2e/package/guide.test.ts follows the guide on the installed package.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { docBlocks } from '../../support/docBlocks.ts';

const EXAMPLE = 'docs/examples/ferry';
const PAGES = 'hidden turns endings time undo seats open-tables bots testing reference/rules'.split(' ');

const read = (...path) => readFileSync(join(...path), 'utf8');
const unindented = (code) => code.replace(/^ +/gm, '');

it.each(['games/ferry/contract.ts', 'games/ferry/rules.ts'])('shows %s as it is', (file) => {
  expect(docBlocks('docs/adding-a-game.md').find(({ name }) => name === file).code).toBe(read(EXAMPLE, file));
});

// A block is named by its file's path from the page, and `// …` stands for lines that it leaves out.
it.each(PAGES.map((name) => `docs/${name}.md`))('%s quotes its examples as they are', (page) => {
  const quotes = docBlocks(page).filter(({ language }) => language === 'ts');

  expect(quotes).not.toEqual([]);
  for (const { name, code } of quotes) {
    const source = unindented(read(dirname(page), name));
    for (const part of unindented(code).split('// …\n')) expect(source).toContain(part);
  }
});

it.each(['tsconfig.json', 'jest.config.json', 'serverless.yml'])('leaves %s as init writes it', (file) => {
  expect(read(EXAMPLE, file)).toBe(read('docs/examples/starter', file));
});
