// Projects that have installed the package. Packing and installing need the npm registry, and happen once in a run.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const scratch = process.env.TEST_INSTALLS!;

/** Gives all that a shell script printed, and throws it if a command fails. */
export function run(cwd: string, script: string, env = {}) {
  const options = { cwd, env: { ...process.env, FORCE_COLOR: '0', ...env }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], options);
  if (status !== 0) throw new Error(`${script}\nexited with ${status}:\n${stdout}${stderr}`);
  return stdout + stderr;
}

/** The working tree as `npm pack` gives it. A copy is packed, because packing empties dist/ under the other tests. */
export async function tarball() {
  const folder = await madeOnce('packed', (copy) => {
    const files = run('.', 'git ls-files -z --cached --others --exclude-standard').split('\0');
    for (const file of files.filter(existsSync)) cpSync(file, join(copy, file));
    symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
    run(copy, 'npm pack');
  });
  return join(
    folder,
    readdirSync(folder).find((file) => file.endsWith('.tgz'))!,
  );
}

/** An empty folder after the first commands of the guide. Every test file gets the same one, so leave it unchanged. */
export async function starterProject() {
  const env = { TARBALL: await tarball(), npm_config_audit: 'false', npm_config_fund: 'false' };
  return madeOnce('my games', (folder) => run(folder, 'npm install "$TARBALL"; npx parlour init && npm install', env));
}

/** A copy to change at will, of the starter or of a whole project such as docs/examples/ferry, on the starter's install. */
export async function projectLike(source?: string) {
  const starter = await starterProject();
  const folder = mkdtempSync(join(scratch, 'a project '));
  const filter = (path) => !['node_modules', '.parlour', '.serverless'].includes(basename(path));
  cpSync(source ?? starter, folder, { recursive: true, filter });
  symlinkSync(join(starter, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** Test files run in several processes. The first to create the folder fills it, and the others wait for its word. */
async function madeOnce(name: string, fill: (folder: string) => unknown) {
  const folder = join(scratch, name);
  const outcome = `${folder}.outcome`;
  if (claim(folder)) {
    let failure = '';
    try {
      fill(folder);
    } catch (error) {
      failure = error.message;
    }
    writeFileSync(`${outcome}.draft`, failure);
    renameSync(`${outcome}.draft`, outcome);
  }
  while (!existsSync(outcome)) await sleep(200);
  const failure = readFileSync(outcome, 'utf8');
  if (failure) throw new Error(failure);
  return folder;
}

function claim(folder: string) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}
