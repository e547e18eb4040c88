import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';

/** A temporary folder that can import the checkout's packages, for the length of a test file. */
export function useProjectFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-project-'));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A module and all that it imports, as a plain script that leaves its exports in one global. */
export function bundleAsScript(entry, globalName) {
  return buildSync({ entryPoints: [entry], bundle: true, globalName, write: false }).outputFiles[0].text;
}

export function tsc(cwd, ...flags) {
  const { status, stdout } = spawnSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...flags], {
    cwd,
    encoding: 'utf8',
  });
  return { status, lines: stdout.split(/\r?\n/).filter(Boolean) };
}

/** As a browser project would: strict, and with no types of Node's. Gives the errors and the files that were read. */
export function compileForBrowser(folder, ...files) {
  const flags = '--strict --noEmit --listFiles --module preserve --target es2022 --lib es2022,dom'.split(' ');
  const { status, lines } = tsc(folder, ...flags, '--skipDefaultLibCheck', ...files);
  const isFile = (line) => /\.[cm]?[jt]sx?$/.test(line);
  return { status, errors: lines.filter((line) => !isFile(line)), read: lines.filter(isFile) };
}
