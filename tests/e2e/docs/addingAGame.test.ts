// tests/e2e/package/guide.test.ts follows the guide on the installed package.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { docBlocks } from '../../support/docBlocks.ts';

const EXAMPLE = 'docs/examples/ferry';

const shown = docBlocks('docs/adding-a-game.md').filter(({ language }) => /^(tsx?|css)$/.test(language));
const read = (...path) => readFileSync(join(...path), 'utf8');

it.each(shown)('shows $name as it is', ({ name, code }) => {
  expect(code).toBe(read(EXAMPLE, name));
});

it('shows the config and every file of the game', () => {
  const files = readdirSync(join(EXAMPLE, 'games/ferry')).map((file) => `games/ferry/${file}`);

  expect(shown.map(({ name }) => name).sort()).toEqual([...files, 'parlour.config.ts'].sort());
});

it.each(['tsconfig.json', 'jest.config.json', 'serverless.yml'])('leaves %s as init writes it', (file) => {
  expect(read(EXAMPLE, file)).toBe(read('docs/examples/starter', file));
});
