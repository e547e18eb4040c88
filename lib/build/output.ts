import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CODE_FOLDER } from './places.ts';

export interface BuiltFile {
  readonly path: string;
  readonly text: string;
}

/** Writes a build into its folder. */
export function writeBuild(folder: string, files: readonly BuiltFile[]): void {
  const written = writeFiles(files);
  // A zip takes such a folder whole, so what has left the config must leave it too.
  for (const whole of [resolve(folder, 'games'), resolve(folder, CODE_FOLDER)].filter((path) => existsSync(path))) {
    const found = readdirSync(whole).map((file) => resolve(whole, file));
    for (const file of found) if (file.endsWith('.cjs') && !written.has(file)) rmSync(file);
  }
}

/** Gives their absolute paths. Of two files with one path, the later counts. */
export function writeFiles(files: readonly BuiltFile[]): Set<string> {
  const written = new Map(files.map(({ path, text }) => [resolve(path), text]));
  // A running server loads each function on first use, so no file may ever be seen half-written.
  const draft = (path: string): string => `${path}.${process.pid}`;
  for (const [path, text] of written) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft(path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  for (const path of written.keys()) renameSync(draft(path), path);
  return new Set(written.keys());
}
