import { readdirSync, watch, type FSWatcher } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../startup.ts';

/** One save can be several writes. */
const SETTLE_MS = 30;

/** A folder that went away, or that is not ours to read, holds nothing to build. */
const HARMLESS = ['ENOENT', 'ENOTDIR', 'EACCES'];

/**
 * Watches all of a project's folders, since the file that mends a failed build may not exist yet, and any others that
 * a build has read from. It watches folders and not files, because many editors save by putting a new file in place.
 */
export class Sources {
  readonly #project: string;
  readonly #readFrom = new Set<string>();
  readonly #saved = new Set<string>();
  #watchers = new Map<string, FSWatcher>();
  #wake = (): void => {};

  constructor(project: string) {
    this.#project = project;
    this.#watchAfresh();
  }

  include(files: readonly string[]): void {
    for (const folder of files.map((file) => dirname(file))) {
      if (folder.split(sep).includes('node_modules')) continue;
      this.#readFrom.add(folder);
      this.#watch(folder);
    }
  }

  /** Resolves once one of these files, or else any, has changed since the last call resolved. */
  async nextSave(files?: readonly string[]): Promise<void> {
    const matters = (path: string): boolean => files?.some((file) => (file + sep).startsWith(path + sep)) ?? true;
    while (![...this.#saved].some(matters)) {
      this.#saved.clear();
      await new Promise<void>((wake) => (this.#wake = wake));
    }
    await sleep(SETTLE_MS);
    this.#saved.clear();
    this.#watchAfresh();
  }

  /** There may be new folders, also under old names. */
  #watchAfresh(): void {
    const old = this.#watchers;
    this.#watchers = new Map();
    this.#watch(this.#project, { andBelow: true });
    for (const folder of this.#readFrom) this.#watch(folder);
    for (const watcher of old.values()) watcher.close();
  }

  #watch(folder: string, { andBelow = false } = {}): void {
    if (this.#watchers.has(folder)) return;
    const note = (name: string | null): void => {
      this.#saved.add(join(folder, name ?? ''));
      this.#wake();
    };
    try {
      // Windows reports a deleted folder as an error.
      const watcher = watch(folder, (_event, name) => note(name)).on('error', () => note(null));
      this.#watchers.set(folder, watcher);
      for (const entry of andBelow ? readdirSync(folder, { withFileTypes: true }) : []) {
        const isSource = entry.isDirectory() && !entry.name.startsWith('.') && entry.name !== 'node_modules';
        if (isSource) this.#watch(join(folder, entry.name), { andBelow });
      }
    } catch (error) {
      if (!HARMLESS.includes(causeOf(error))) console.error(`parlour: cannot watch ${folder} (${causeOf(error)}).`);
    }
  }
}
