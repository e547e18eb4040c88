import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Jest's global setup: one folder for the whole run, in which its test files share what they install. */
export default function makeScratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'parlour-installs-')));
  process.env.TEST_INSTALLS = folder;
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
}
