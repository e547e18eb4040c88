// The functions of a deployed stage, as this process runs them.
import { appHandler } from '../api/backend/routes.ts';
import { moveHandler } from '../api/http/handlers.ts';
import { handlerOf, routesByFunction } from '../api/routes.ts';
import { APP_HANDLER, functionsFor } from '../build/functions.ts';
import { ownStack } from '../build/stack.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import type { Handler, LocalFunction } from './lambda.ts';

/** What a local server or a test stage serves. */
export interface Deployment {
  readonly games: Catalogue;
  readonly functions: readonly LocalFunction[];
}

/** A handler plays the games of the stage that it is handed, so it needs none of its own. */
const NO_GAMES = { games: [] };

/** `web` serves a project's own web app, in place of the one that is built in. */
export function deploymentOf(games: Catalogue, web?: Handler): Deployment {
  const functions = Object.entries(functionsFor(games)).map(([name, { handler, timeout, events = [] }]) => ({
    name,
    timeoutMs: 1000 * (timeout ?? ownStack().provider.timeout),
    routeKeys: events.flatMap(({ httpApi }) => httpApi ?? []),
    load: async () => (name === 'web' && web) || load(name, handler),
  }));
  return { games, functions };
}

async function load(name: string, handler: string): Promise<Handler> {
  if (handler === APP_HANDLER) return appHandler(NO_GAMES);
  if (routesByFunction().has(name)) return handlerOf(name, NO_GAMES);
  if (!Object.hasOwn(ownStack().functions, name)) return moveHandler(name, NO_GAMES);
  // `dist/functions/moves/roll.handler` is built from functions/moves/roll.ts.
  const [, , folder, file] = handler.split(/[/.]/);
  return ((await import(`../../functions/${folder}/${file}.ts`)) as { handler: Handler }).handler;
}
