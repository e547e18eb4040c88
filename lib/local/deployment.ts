// Fits the functions of serverless.yml, which are compiled into the command, to the games of a config.
import type { WebApp } from '../api/http/webApp.ts';
import { catalogueOf, type Catalogue, type Config } from '../engine/catalogue.ts';
import type { LocalFunction } from './lambda.ts';

/** What a local server serves. */
export interface Deployment {
  readonly games: Catalogue;
  readonly functions: readonly LocalFunction[];
}

type Handler = Awaited<ReturnType<LocalFunction['load']>>;

const MOVE_ROUTE = 'POST /v1/games/{id}/moves/';
const MOVE_TIMEOUT_MS = 15_000;

const handlers = (): Promise<typeof import('../api/http/handlers.ts')> => import('../api/http/handlers.ts');

/** Adds a function for each move name that has none. The others take their games from the stage that they are handed. */
export function deploymentOf(functions: readonly LocalFunction[], config: Config): Deployment {
  const games = catalogueOf(config);
  const routed = new Set(functions.map(moveOf));
  const added = games
    .moveNames()
    .filter((name) => !routed.has(name))
    .map((name): LocalFunction => ({
      name,
      timeoutMs: MOVE_TIMEOUT_MS,
      triggers: [{ type: 'http', key: MOVE_ROUTE + name }],
      load: async () => (await handlers()).moveHandler(name, config) as Handler,
    }));
  return { games, functions: [...functions, ...added] };
}

/** For another config than the one that the functions were written for: only its moves, and its own web app. */
export function projectDeployment(functions: readonly LocalFunction[], config: Config, webApp: WebApp): Deployment {
  const names = catalogueOf(config).moveNames();
  const fitted = functions.flatMap((each) => {
    if (each.name === 'web') return { ...each, load: async () => (await handlers()).webHandler(webApp) as Handler };
    const move = moveOf(each);
    return move === undefined || names.includes(move) ? each : [];
  });
  return deploymentOf(fitted, config);
}

function moveOf({ triggers }: LocalFunction): string | undefined {
  const keys = triggers.flatMap((trigger) => (trigger.type === 'http' ? trigger.key : []));
  return keys.find((key) => key.startsWith(MOVE_ROUTE))?.slice(MOVE_ROUTE.length);
}
