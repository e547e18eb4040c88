// From an empty folder to a game that is played, tested and packaged. `starterProject` runs the first two commands.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowser } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { button, result, sees } from '../web/pages.ts';
import { projectLike, run, starterProject } from './projects.ts';

jest.setTimeout(600_000);

let folder: string;
beforeAll(async () => {
  folder = await projectLike();
});

describeInBrowser('npm start', (venue) => {
  it('serves a game that is played to its end against a bot', async () => {
    await venue.server.stop();
    venue.server = await startServer({ command: ['npm', 'start', '--'], cwd: folder });
    const page = await venue.visit();

    await page.getByLabel('Your name').fill('Ada');
    await button(page, /^Play/).click();
    for (const card of [4, 7, 1, 6, 2, 5, 3]) await button(page, `Bid (card ${card})`).click();

    await result(page).waitFor();
    await sees(page, /^This browser checked only that the seed fits/);
  });
});

it.each(['commonjs', 'module'])('npm test and tsc pass in a project of type %s', (type) => {
  const manifest = join(folder, 'package.json');
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), type }));

  expect(run(folder, 'npm test')).toContain('Test Suites: 2 passed, 2 total');
  expect(run(folder, 'npx tsc')).toBe('');
});

it('serverless package gives a function and a route to its one move', () => {
  run(folder, 'npx serverless package');

  const template = readFileSync(join(folder, '.serverless/cloudformation-template-update-stack.json'), 'utf8');
  expect(template.match(/POST \/v1\/games\/\{id\}\/moves\/\w+/g)).toEqual(['POST /v1/games/{id}/moves/bid']);
  expect(readdirSync(join(folder, '.serverless'))).toContain('bid.zip');
});

it('serverless package stops when a constant of the rules has changed, and names the game', () => {
  const rules = join(folder, 'games/auction/rules.ts');
  writeFileSync(rules, readFileSync(rules, 'utf8').replace('riding: 0', 'riding: 1'));

  expect(() => run(folder, 'npx serverless package')).toThrow('auction@1 has changed');
});

it.each(['docs/examples/ferry', 'docs/examples/table', 'docs/examples/club'])(
  '%s has the scripts and the tools that init adds',
  async (example) => {
    const manifestIn = (project) => JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
    const { scripts, devDependencies } = manifestIn(await starterProject());

    expect(manifestIn(example).scripts).toEqual(scripts);
    expect(Object.keys(manifestIn(example).devDependencies)).toEqual(Object.keys(devDependencies));
  },
);
