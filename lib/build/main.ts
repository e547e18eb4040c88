import { relative, resolve } from 'node:path';
import { StartFailure } from '../local/startup.ts';
import { bundleCli, bundleCommonJs, bundleFunctions, bundleLibrary, bundleServer, bundleTestStage } from './bundles.ts';
import { ANY_MOVE, bundleProject } from './deployment.ts';
import { writeBuild, type BuiltFile } from './output.ts';
import { OWN_BUILD, OWN_CONFIG } from './places.ts';
import { loadProject } from './project.ts';
import { bundleWebApp } from './web.ts';

/** The functions, with the games and the web app that they load, and the command, which holds the app too. */
async function bundleStage(): Promise<BuiltFile[]> {
  const project = await loadProject(OWN_CONFIG);
  const { app, inputs } = await bundleWebApp(project);
  const [functions, cli] = await Promise.all([bundleFunctions(), bundleCli(JSON.stringify(app))]);
  const anyMove = functions.find(({ path }) => path === resolve(OWN_BUILD, ANY_MOVE)) as BuiltFile;
  // A game may lie anywhere, and prepare.js must notice when it changes.
  const games = [...project.inputs, ...inputs]
    .map((path) => relative('.', path))
    .filter((path) => !path.includes('node_modules'));
  const sources = { path: resolve(OWN_BUILD, '.inputs'), text: [...new Set(games)].join('\n') };
  return [...(await bundleProject(project, OWN_BUILD, app, anyMove.text)), ...functions, ...cli, sources];
}

try {
  const bundles = [bundleStage(), bundleLibrary(), bundleCommonJs(), bundleServer(), bundleTestStage()];
  writeBuild(OWN_BUILD, (await Promise.all(bundles)).flat());
} catch (error) {
  const esbuildHasExplained = error instanceof Error && 'errors' in error;
  if (error instanceof StartFailure) console.error(`parlour: ${error.message}`);
  else if (!esbuildHasExplained) throw error;
  process.exitCode = 1;
}
