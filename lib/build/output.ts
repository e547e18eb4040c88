import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

export interface BuiltFile {
  readonly path: string;
  readonly text: string;
}

/** Writes a build into its folder. Of two files with one path, the later counts. */
export function writeBuild(folder: string, files: readonly BuiltFile[]): void {
  const written = new Map(files.map(({ path, text }) => [resolve(path), text]));
  // A running server loads each function on first use, so no file may ever be seen half-written.
  const draft = (path: string): string => `${path}.${process.pid}`;
  for (const [path, text] of written) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft(path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  for (const path of written.keys()) renameSync(draft(path), path);

  // Every zip takes this whole folder, so a game that has left the config must leave it too.
  const games = readdirSync(resolve(folder, 'games')).map((file) => resolve(folder, 'games', file));
  for (const file of games) if (file.endsWith('.cjs') && !written.has(file)) rmSync(file);
}
