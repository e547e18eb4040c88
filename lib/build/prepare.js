// Plain JavaScript that imports only Node's own modules, because it runs on a fresh clone, before any install.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../../', import.meta.url));

/** Installs what is missing, and builds if a source has changed since the last build. */
export function prepareCheckout() {
  if (!isInstalled()) {
    console.error('Installing the dependencies…');
    // No dependency needs its install script, and Parlour's own would emit type declarations, which is slow.
    const install = 'npm install --include=dev --ignore-scripts --no-save --no-audit --no-fund --loglevel=error';
    run('install', install, [], { shell: true });
  }

  const stamp = join(root, 'dist/.sources');
  const sources = ownSources();
  const before = fingerprint(sources);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === before + fingerprint(otherInputs(sources))) return;
  // In a process of its own, so that a server does not keep the compiler's memory.
  run('build', process.execPath, ['--import', 'tsx', 'lib/build/main.ts']);
  writeFileSync(stamp, before + fingerprint(otherInputs(sources)));
}

function isInstalled() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  // npm writes the hidden lock file last, so an install that was interrupted has none.
  return ['.package-lock.json', ...Object.keys({ ...dependencies, ...devDependencies })].every((name) =>
    existsSync(join(root, 'node_modules', name)),
  );
}

function ownSources() {
  const sources = ['lib', 'functions'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const settings = ['parlour.config.ts', 'package.json', 'package-lock.json', 'tsconfig.json', 'serverless.yml'];
  return [...sources.sort(), ...settings];
}

/** The files of games that lie elsewhere, as the last build listed them. */
function otherInputs(sources) {
  const list = join(root, 'dist/.inputs');
  const inputs = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  return inputs.filter((file) => !sources.includes(file));
}

function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) {
    const path = join(root, file);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(`${file}\0`).update(readFileSync(path));
  }
  return hash.digest('hex');
}

function run(step, command, args, options = {}) {
  const { status } = spawnSync(command, args, { ...options, cwd: root, stdio: ['ignore', process.stderr, 'inherit'] });
  if (status === 0) return;
  console.error(`parlour: the ${step} failed.`);
  process.exit(1);
}
