// Where the package and a project's config lie. It imports little, since every command asks before it does anything.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StartFailure } from '../local/startup.ts';

const CONFIG_NAMES = ['parlour.config.ts', 'parlour.config.js', 'parlour.config.mjs'];

/** The checkout or the installed package. This file is two folders deep in it, as a source and in a bundle. */
export const PACKAGE_FOLDER = resolve(fileURLToPath(import.meta.url), '../../..');

/** Parlour's sources. It ends in a separator, so a path that starts with it lies inside. */
export const OWN_LIB = join(PACKAGE_FOLDER, 'lib', sep);

/** The config of the built-in games. */
export const OWN_CONFIG = join(PACKAGE_FOLDER, 'parlour.config.ts');

/** The one definition of every project's stack. */
export const OWN_STACK = join(PACKAGE_FOLDER, 'serverless.yml');

/** Where serverless.yml has its functions, and where a project has them. */
export const OWN_BUILD = 'dist';
export const PROJECT_BUILD = '.parlour-build';

/** Where a build has the config's hooks, routes and `onEvent`. */
export const CODE_FOLDER = 'backend';
export const DESCRIBED_ROUTES = `${CODE_FOLDER}/routes.json`;

/** The real path of the config that is named, or else of the one in `folder`, or else `OWN_CONFIG`. */
export function findConfig(named?: string, folder = '.'): string {
  if (named !== undefined) {
    const path = resolve(folder, named);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) return realpathSync(path);
    throw new StartFailure(`There is no config file at ${path}.`);
  }
  const [name, second] = CONFIG_NAMES.filter((each) => existsSync(resolve(folder, each)));
  if (second) throw new StartFailure(`Both ${name} and ${second} are here. Keep one of them.`);
  return name ? realpathSync(resolve(folder, name)) : OWN_CONFIG;
}

export function hasConfig(): boolean {
  return CONFIG_NAMES.some((name) => existsSync(name));
}
