// The project of docs/examples/club, on the installed package, and the page that is built from it.
import { cpSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { docBlocks } from '../../support/docBlocks.ts';
import { startServer } from '../../support/server.ts';
import { scratch } from '../scratch.ts';
import { run, starterProject } from './projects.ts';

jest.setTimeout(600_000);

const EXAMPLE = 'docs/examples/club';
let folder: string;

// It has the starter's install in the folder above, and its one other package in its own.
beforeAll(async () => {
  const above = mkdtempSync(join(scratch, 'a club '));
  folder = join(above, 'club');
  symlinkSync(join(await starterProject(), 'node_modules'), join(above, 'node_modules'), 'junction');
  cpSync(EXAMPLE, folder, {
    recursive: true,
    filter: (path) => !['node_modules', '.parlour'].includes(basename(path)),
  });
  cpSync('node_modules/obscenity', join(folder, 'node_modules/obscenity'), { recursive: true });
});

it('has the code that docs/backend.md shows', () => {
  const blocks = docBlocks('docs/backend.md');
  const flush = (code) => code.replace(/^ +/gm, '');

  expect(blocks[0].code).toBe(readFileSync(join(EXAMPLE, 'parlour.config.ts'), 'utf8'));
  for (const { name, code } of blocks) expect(flush(readFileSync(join(EXAMPLE, name), 'utf8'))).toContain(flush(code));
});

it('type-checks and passes its tests', () => {
  expect(run(folder, 'npm run typecheck; npm test')).toContain('Test Suites: 3 passed, 3 total');
});

it('pays the bonus to the commands of its README', async () => {
  const server = await startServer({ command: ['npm', 'start', '--'], cwd: folder });
  try {
    const { code } = docBlocks(join(EXAMPLE, 'README.md'), server).at(-1);

    expect(run(folder, code)).toMatch(/^500\n\w{12}\n$/);
  } finally {
    await server.stop();
  }
});
