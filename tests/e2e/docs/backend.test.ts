// The configs that the manual shows, each served as a project's own.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createClient } from 'parlour/client';
import { tsc } from '../../support/compile.ts';
import { docBlocks } from '../../support/docBlocks.ts';
import { CONFIG, useProject } from '../cli/project.ts';

const project = useProject();
const example = (page, name = CONFIG) => docBlocks(`docs/${page}.md`).find((block) => block.name === name).code;

async function clientOf(page) {
  project.write(CONFIG, example(page));
  return createClient({ url: (await project.serve()).url });
}

it('refuses a name and sets a clock, as hooks.md shows', async () => {
  const ada = await clientOf('hooks');
  await expect(ada.signUp({ name: 'Admin' })).rejects.toMatchObject({ status: 403, message: 'Choose another name.' });
  await ada.signUp({ name: 'Ada' });
  expect(await ada.startGame({ rules: 'pig' })).toMatchObject({ turnSeconds: 30 });
  expect(await ada.startGame({ rules: 'pig', turnSeconds: 90 })).toMatchObject({ turnSeconds: 90 });
});

it('keeps a motto, as server.md shows', async () => {
  const ada = await clientOf('server');
  const params = { id: (await ada.signUp()).player.id };
  expect(await ada.app('GET /mottos/{id}', { params })).toBeNull();
  await ada.app('PUT /motto', { body: { text: 'Roll on' } });
  expect(await ada.app('GET /mottos/{id}', { params })).toBe('Roll on');
});

it('offers the queue of quick-match.md', async () => {
  const ada = await clientOf('quick-match');
  await ada.signUp();
  const game = await ada.quickMatch({ rules: 'gin-rummy', queue: 'blitz' });
  expect(game).toMatchObject({ turnSeconds: 15, options: { target: 50 }, rated: true });
});

it('shows TypeScript that compiles', () => {
  // Against the sources, because only packing builds the declarations.
  const { paths } = JSON.parse(readFileSync('tsconfig.json', 'utf8')).compilerOptions;
  const files = {
    [CONFIG]: example('server'),
    'script.ts': example('server', 'script.ts'),
    'hooks.ts': example('hooks'),
    'queues.ts': example('quick-match'),
  };
  for (const [name, code] of Object.entries(files))
    project.write(
      name,
      code.replace(/'(parlour(\/\w+)?)'/g, (_, entry) => JSON.stringify(resolve(paths[entry][0]))),
    );
  const flags = '--strict --noEmit --allowImportingTsExtensions --module preserve --target esnext --skipLibCheck';
  expect(tsc(project.path(), '--ignoreConfig', '--types', 'node', ...flags.split(' '), ...Object.keys(files))).toEqual({
    status: 0,
    lines: [],
  });
});
