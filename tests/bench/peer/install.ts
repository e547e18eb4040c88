import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

export function installPeer() {
  const cwd = 'tests/bench/peer';
  if (!existsSync(`${cwd}/node_modules/.package-lock.json`)) execSync('npm ci --ignore-scripts --silent', { cwd });
}
