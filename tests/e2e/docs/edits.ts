import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Does as a reader would with a new file or a diff in a guide. The first line of either names the file. */
export function applyEdit(folder: string, { code }: { code: string }) {
  const [, marker, file, body] = /^(\/\/|---) (\S+)\n([^]*)$/.exec(code)!;
  const path = join(folder, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, marker === '//' ? code : body.split('@@\n').reduce(withHunk, readFileSync(path, 'utf8')));
}

/** A hunk has no line numbers, so its lines must stand in one place only. */
function withHunk(text: string, hunk: string) {
  const lines = hunk.trimEnd().split('\n');
  const side = (dropped: string) => lines.flatMap((line) => (line[0] === dropped ? [] : `${line.slice(1)}\n`)).join('');
  const parts = text.split(side('+'));
  if (parts.length !== 2) throw new Error(`This fits in ${parts.length - 1} places, and must fit in one:\n${hunk}`);
  return parts.join(side('-'));
}
