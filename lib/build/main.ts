import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { bundleCli, bundleCommonJs, bundleFunctions, bundleLibrary, type BuiltFile } from './bundles.ts';
import { OWN_CONFIG } from './places.ts';
import { loadProject } from './project.ts';
import { bundleWebApp } from './web.ts';

/** A running server loads each function on first use, so no file may ever be seen half-written. */
function replaceFiles(outputs: BuiltFile[]): void {
  const draft = (path: string): string => `${path}.${process.pid}`;
  for (const { path, text } of outputs) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft(path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  for (const { path } of outputs) renameSync(draft(path), path);

  // Every zip takes this whole folder, so a game that has left the config must leave it too.
  const games = readdirSync('dist/games').map((file) => resolve('dist/games', file));
  for (const file of games) if (file.endsWith('.cjs') && !outputs.some(({ path }) => path === file)) rmSync(file);
}

try {
  const webApp = JSON.stringify((await bundleWebApp(await loadProject(OWN_CONFIG))).app);
  const bundles = [bundleFunctions(webApp), bundleCli(webApp), bundleLibrary(), bundleCommonJs()];
  replaceFiles((await Promise.all(bundles)).flat());
} catch (error) {
  const esbuildHasExplained = error instanceof Error && 'errors' in error;
  if (!esbuildHasExplained) throw error;
  process.exitCode = 1;
}
