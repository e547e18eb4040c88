import { dirname, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch, type FSWatcher } from 'chokidar';
import { causeOf } from '../startup.ts';

/** One save can be several writes, and the watcher reports only the first of those that come within 50 ms. */
const SETTLE_MS = 60;

/**
 * Watches a project's whole folder, since the file that mends a failed build may not exist yet, and the files outside
 * it that a build has read.
 */
export class Sources {
  readonly #folder: string;
  readonly #watcher: FSWatcher;
  /** What builds have read outside the watched part of the folder, and the folders that hold it. */
  readonly #others = new Set<string>();
  readonly #saved = new Set<string>();
  #wake = (): void => {};

  static async watch(folder: string): Promise<Sources> {
    const sources = new Sources(folder);
    await new Promise<void>((ready) => sources.#watcher.once('ready', ready));
    return sources;
  }

  private constructor(folder: string) {
    this.#folder = folder;
    const ignored = (path: string): boolean => !this.#isInProject(path) && !this.#others.has(path);
    this.#watcher = watch(folder, { ignored, ignoreInitial: true, ignorePermissionErrors: true, followSymlinks: false })
      .on('all', (_event, path) => {
        this.#saved.add(path);
        this.#wake();
      })
      .on('error', (error) => console.error(`parlour: cannot watch all of ${folder} for changes (${causeOf(error)}).`));
  }

  include(files: readonly string[]): void {
    const isNew = (file: string): boolean => !this.#isInProject(file) && !this.#others.has(file);
    const added = files.filter((file) => isNew(file) && !file.split(sep).includes('node_modules'));
    for (const file of added) this.#others.add(file).add(dirname(file));
    // An editor that saves by renaming leaves a watch on the file itself with nothing to watch.
    this.#watcher.add([...new Set(added.map((file) => dirname(file)))]);
  }

  /** Resolves once a file that matters has been saved since the last call resolved. */
  async nextSave(matters: (file: string) => boolean): Promise<void> {
    while (![...this.#saved].some(matters)) {
      this.#saved.clear();
      await new Promise<void>((wake) => (this.#wake = wake));
    }
    await sleep(SETTLE_MS);
    this.#saved.clear();
  }

  #isInProject(path: string): boolean {
    const names = relative(this.#folder, path).split(sep);
    return !names.some((name) => name.startsWith('.') || name === 'node_modules');
  }
}
