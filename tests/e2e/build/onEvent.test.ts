import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleGames } from '../../../lib/build/games.ts';
import { writeBuild } from '../../../lib/build/output.ts';
import { loadProject } from '../../../lib/build/project.ts';
import { bundleWebApp } from '../../../lib/build/web.ts';
import { defineConfig } from '../../../lib/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'parlour-on-event-'));
const file = join(folder, 'parlour.config.ts');
afterAll(() => rmSync(folder, { recursive: true }));

beforeAll(() =>
  writeFileSync(
    file,
    `import { basename } from 'node:path';
    import { defineConfig } from 'parlour';
    import { pig } from 'parlour/pig';
    globalThis.isConfigLoaded = true;
    export default defineConfig({
      games: ['rummy', { ...pig, contract: { ...pig.contract, hasBots: false } }],
      async onEvent({ id }) { return basename('/' + id) + ' with the mail password'; },
    });`,
  ),
);

test('a deployed function knows that there is an `onEvent`, and loads it only to call it', async () => {
  writeBuild(folder, await bundleGames(await loadProject(file), join(folder, 'games')));
  const script = `const { games, onEvent } = require('./games/config.cjs');
    console.log(games[0].rules.contract.id, typeof onEvent, globalThis.isConfigLoaded);
    onEvent({ id: 'sent' }).then(console.log);`;

  expect(execFileSync(process.execPath, ['-e', script], { cwd: folder, encoding: 'utf8' })).toBe(
    'rummy function undefined\nsent with the mail password\n',
  );
});

test('it can import a module, a package and a part of Node when it is called, and no sooner', async () => {
  const lazy = join(folder, 'lazy.config.ts');
  mkdirSync(join(folder, 'node_modules/post'), { recursive: true });
  writeFileSync(join(folder, 'node_modules/post/index.js'), "exports.stamp = 'stamped';");
  writeFileSync(
    join(folder, 'mail.ts'),
    "if (!process.env.MAIL_KEY) throw new Error('No key'); export const send = () => 'sent'; export default 'mail';",
  );
  writeFileSync(
    lazy,
    `import { defineConfig } from 'parlour';
    export default defineConfig({
      games: ['pig'],
      async onEvent() {
        const [mail, post, path] = [await import('./mail.ts'), await import('post'), await import('node:path')];
        return [mail.default, mail.send(), post.default.stamp, path.basename('/a/b')].join(' ');
      },
    });`,
  );
  writeBuild(folder, await bundleGames(await loadProject(lazy), join(folder, 'games')));
  const script = "require('./games/config.cjs').onEvent({}).then(console.log);";

  const options = { cwd: folder, encoding: 'utf8', env: { MAIL_KEY: 'key' } };
  expect(execFileSync(process.execPath, ['-e', script], options)).toBe('mail sent stamped b\n');
});

test('not even the sandbox is sent it, for rules that are written in the config', async () => {
  const { app } = await bundleWebApp(await loadProject(file), { dev: true });
  const sent = Object.values(app.files).join();
  expect(sent).not.toContain('mail password');
  expect(sent).toContain('Export them from a file of their own');
});

test('it must be a function', () => {
  expect(() => defineConfig({ games: ['pig'], onEvent: './events.ts' })).toThrow('`onEvent` must be a function');
});
