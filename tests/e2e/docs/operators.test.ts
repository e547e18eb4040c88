import { execFileSync } from 'node:child_process';
import { parseEnv } from 'node:util';
import { readSettings } from '../../../lib/api/settings.ts';
import { docBlocks } from '../../support/docBlocks.ts';

test('the settings of docs/sign-in.md name a provider and turn guests off', () => {
  const [{ code }] = docBlocks('docs/sign-in.md');

  expect(readSettings({ PARLOUR_TABLE: 'parlour', ...parseEnv(code) })).toMatchObject({
    guests: false,
    provider: { issuers: [expect.stringContaining('cognito')], audiences: ['your-app-client-id'] },
  });
});

test('the example of docs/reference/games.md prints what it says', () => {
  const [{ code }] = docBlocks('docs/reference/games.md');
  const printed = execFileSync(process.execPath, ['--input-type=module'], { input: code, encoding: 'utf8' });

  expect(printed).toBe(code.split(' // ').at(-1));
});
