// The functions' bundles are the same for every project. What differs lies beside them, in games/ and web.json.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { games as builtInGames } from 'parlour/rules';
import type { WebApp } from '../api/http/webApp.ts';
import { catalogueOf, type Config } from '../engine/catalogue.ts';
import { routeOfMove } from '../local/moveRoutes.ts';
import { bundleGames } from './games.ts';
import type { BuiltFile } from './output.ts';
import { PACKAGE_FOLDER } from './places.ts';
import type { Project } from './project.ts';
import { bundleOf, moveOf, ownStack, type StackFunction } from './stack.ts';
import { bundleWebApp } from './web.ts';

/** Where serverless.yml has its functions, and where a project has them. */
export const OWN_BUILD = 'dist';
export const PROJECT_BUILD = '.parlour-build';

export const ANY_MOVE = 'functions/anyMove.mjs';

/** The functions for the config's moves that serverless.yml has none for. */
export function addedMoves(config: Config): Record<string, StackFunction> {
  const declared = Object.values(ownStack().functions).map(moveOf);
  const names = catalogueOf(config).moveNames();
  return Object.fromEntries(names.filter((name) => !declared.includes(name)).map((name) => [name, moveFunction(name)]));
}

/** The functions in serverless.yml that only built-in games which the config leaves out have a use for. */
export function idleMoves(config: Config): string[] {
  const wanted = catalogueOf(config).moveNames();
  const idle = builtInGames.flatMap(({ contract }) => Object.keys(contract.moves)).filter((it) => !wanted.includes(it));
  return Object.entries(ownStack().functions).flatMap(([name, lambda]) =>
    idle.includes(moveOf(lambda) ?? '') ? name : [],
  );
}

function moveFunction(name: string): StackFunction {
  const file = `${OWN_BUILD}/functions/moves/${name}`;
  return {
    handler: `${file}.handler`,
    package: { patterns: [`${file}.mjs`] },
    role: 'PlayRole',
    events: [{ httpApi: routeOfMove(name) }],
  };
}

/** All that a build in `folder` needs beside the functions of serverless.yml. `anyMove` is the text of that bundle. */
export async function bundleProject(
  project: Project,
  folder: string,
  app: WebApp,
  anyMove: string,
): Promise<BuiltFile[]> {
  const moves = Object.keys(addedMoves(project.config));
  return [
    ...(await bundleGames(project, join(folder, 'games'))),
    { path: join(folder, 'web.json'), text: JSON.stringify(app) },
    ...moves.map((name) => ({ path: join(folder, 'functions/moves', `${name}.mjs`), text: anyMove })),
  ];
}

/** A whole build for a project that has installed the package, from which it copies the functions. */
export async function bundleInstalled(project: Project, folder: string): Promise<BuiltFile[]> {
  const shipped = (file: string): string => readFileSync(join(PACKAGE_FOLDER, OWN_BUILD, file), 'utf8');
  const { app } = await bundleWebApp(project);
  const idle = idleMoves(project.config);
  const functions = Object.entries(ownStack().functions)
    .filter(([name, { handler }]) => !idle.includes(name) && handler.startsWith(`${OWN_BUILD}/`))
    .map(([, { handler }]) => bundleOf(handler).slice(OWN_BUILD.length));
  return [
    { path: join(folder, '.gitignore'), text: '*\n' },
    ...functions.map((file) => ({ path: join(folder, file), text: shipped(file) })),
    ...(await bundleProject(project, folder, app, shipped(ANY_MOVE))),
  ];
}
