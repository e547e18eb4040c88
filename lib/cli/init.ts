import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import parlour from '../../package.json' with { type: 'json' };
import { PACKAGE_FOLDER } from '../build/places.ts';
import { causeOf, StartFailure } from '../local/startup.ts';

const TEMPLATE = join(PACKAGE_FOLDER, 'docs/examples/starter');
const CONFIG = 'parlour.config.ts';

const SCRIPTS = { start: 'parlour serve --dev', test: 'jest', typecheck: 'tsc' };

/** What `npm init` writes where there are no tests. */
const NO_TESTS = 'echo "Error: no test specified" && exit 1';

/** At the versions that Parlour itself is tested with. */
const ours = { ...parlour.dependencies, ...parlour.devDependencies };
const DEV_DEPENDENCIES = {
  '@jest/globals': ours.jest,
  '@swc/core': ours['@swc/core'],
  '@swc/jest': ours['@swc/jest'],
  jest: ours.jest,
  preact: ours.preact,
  serverless: ours.serverless,
  'serverless-offline': ours['serverless-offline'],
  typescript: ours.typescript,
  valibot: ours.valibot,
};

/** Each tool reads one of these forms of its file, and would be confused by a second. */
const EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs', '.json', '.yml', '.yaml'];

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  jest?: object;
}

/** `parlour init`, in the current folder. */
export function init(): void {
  try {
    const text = existsSync('package.json') ? readFileSync('package.json', 'utf8') : '{\n  "private": true\n}\n';
    // Read before anything is written, so that a broken one leaves the folder as it was.
    const manifest = parseManifest(text);
    copyTemplate(manifest);
    completeManifest(manifest, text);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    throw path ? new StartFailure(`cannot use ${path} (${causeOf(error)}). Mend that, and run init again.`) : error;
  }
  console.log('\nNext: npm install, and then npm start.');
}

function parseManifest(text: string): Manifest {
  let manifest: Manifest;
  try {
    manifest = JSON.parse(text.trim()) as Manifest;
  } catch (error) {
    throw new StartFailure(`package.json is not valid JSON (${(error as Error).message.replace(/\s+/g, ' ')}).`);
  }
  const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isObject(manifest)) throw new StartFailure('package.json must hold an object.');
  for (const field of ['scripts', 'dependencies', 'devDependencies'] as const) {
    if (field in manifest && !isObject(manifest[field]))
      throw new StartFailure(`"${field}" in package.json must be an object.`);
  }
  return manifest;
}

function copyTemplate(manifest: Manifest): void {
  const hasOwnGames = existingForm(CONFIG) !== undefined;
  // In this order the config is written after its game, so a run that fails halfway can be repeated.
  const sources = readdirSync(TEMPLATE, { recursive: true, encoding: 'utf8' }).sort();
  for (const source of sources.filter((each) => statSync(join(TEMPLATE, each)).isFile())) {
    // npm leaves a .gitignore out of a package.
    const file = source === 'gitignore' ? '.gitignore' : source;
    const kept = file === 'jest.config.json' && manifest.jest ? '"jest" in package.json' : existingForm(file);
    if (kept) {
      console.log(`Kept   ${kept}`);
    } else if (!(hasOwnGames && isOfStarterGame(file))) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, readFileSync(join(TEMPLATE, source)), { flag: 'wx' });
      console.log(`Wrote  ${file}`);
    }
  }
  if (!readFileSync('.gitignore', 'utf8').includes('.parlour'))
    console.log('       Add .parlour/ to .gitignore: it will hold your games and the key that signs tokens.');
}

function isOfStarterGame(file: string): boolean {
  return file.startsWith('games') || file === 'parlour.lock';
}

function existingForm(file: string): string | undefined {
  const isToolsFile = /^(parlour\.config|jest\.config|serverless)\./.test(file);
  const forms = isToolsFile ? EXTENSIONS.map((extension) => parse(file).name + extension) : [file];
  return forms.find((form) => existsSync(form));
}

function completeManifest(manifest: Manifest, text: string): void {
  const missing = (wanted: Record<string, string>, present: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(
      Object.entries(wanted).filter(([name]) => !Object.hasOwn(present, name) || present[name] === NO_TESTS),
    );
  const additions = {
    scripts: missing(SCRIPTS, manifest.scripts),
    devDependencies: missing(DEV_DEPENDENCIES, { ...manifest.dependencies, ...manifest.devDependencies }),
  };
  const fields = (['scripts', 'devDependencies'] as const).filter((field) => Object.keys(additions[field]).length > 0);
  const completed = { ...manifest };
  for (const field of fields) completed[field] = { ...manifest[field], ...additions[field] };

  if (fields.length === 0) console.log('Kept   package.json');
  else writeFileSync('package.json', formattedLike(text, completed));
  for (const field of fields)
    console.log(`Added  to ${field} in package.json: ${Object.keys(additions[field]).join(', ')}`);
  for (const [name, command] of Object.entries(SCRIPTS)) {
    if (completed.scripts?.[name] !== command)
      console.log(`Kept   your "${name}" script. For Parlour's, set it to "${command}".`);
  }
}

/** With the same indentation, line ends, byte-order mark and last line end. */
function formattedLike(text: string, manifest: Manifest): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const json = JSON.stringify(manifest, null, indent).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
  return text.replace(text.trim(), () => json);
}
