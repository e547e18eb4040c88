// Which functions a stage has. The deployed stack, the local server and the test stage all take them from here.
import { APP_ROUTE_KEYS, routeKeysOf, type Route } from '../api/route.ts';
import { moveRoute, routesByFunction } from '../api/routes.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import { OWN_BUILD } from './places.ts';
import { bundleOf, ownStack, type StackFunction } from './stack.ts';

type Functions = Record<string, StackFunction>;

const MOVES = `${OWN_BUILD}/functions/moves`;

export const APP_HANDLER = `${OWN_BUILD}/functions/routes.app`;

/** It allows every call that `server` makes. */
export const BACKEND_ROLE = 'BackendRole';

/** The functions that deliver notices. The courier makes the first try, and the sweep the retries. */
export const DELIVERERS = ['courier', 'sweep'];

/** The fixed ones, the one of the project's routes, and one for each move name of these games. */
export function functionsFor(games: Catalogue): Functions {
  const moves = games.moveNames().map((name) => {
    const lambda = functionOf(`${MOVES}/${name}.handler`, [moveRoute(name)]);
    return [name, { ...lambda, ...ownStack().functions[name] }];
  });
  return { ...fixedFunctions(), ...appFunction(games), ...Object.fromEntries(moves) };
}

/** None without routes. */
export function appFunction({ routes = {} }: Pick<Catalogue, 'routes'>): Functions {
  if (Object.keys(routes).length === 0) return {};
  const events = APP_ROUTE_KEYS.map((httpApi) => ({ httpApi }));
  return { app: { handler: APP_HANDLER, package: { patterns: [bundleOf(APP_HANDLER)] }, role: BACKEND_ROLE, events } };
}

/** Those of the route table, which are exports of one bundle, and those of serverless.yml that are not moves. */
export function fixedFunctions(): Functions {
  const ofRoutes = [...routesByFunction()].map(([name, routes]) => [
    name,
    functionOf(`${OWN_BUILD}/functions/routes.${name}`, Object.values(routes)),
  ]);
  const others = Object.entries(ownStack().functions).filter(([, { handler }]) => !handler.startsWith(`${MOVES}/`));
  return Object.fromEntries([...ofRoutes, ...others]);
}

/** The moves of these games that have no file in functions/moves, and so no entry in serverless.yml. */
export function addedMoves(games: Catalogue): string[] {
  return games.moveNames().filter((name) => !Object.hasOwn(ownStack().functions, name));
}

function functionOf(handler: string, routes: readonly Route[]): StackFunction {
  const [role, other] = new Set(routes.map((route) => route.role));
  if (other) throw new Error(`The routes of ${handler} name both ${role} and ${other}. A function has one role.`);
  const events = routes.flatMap(routeKeysOf).map((httpApi) => ({ httpApi }));
  return { handler, package: { patterns: [bundleOf(handler)] }, role, events };
}
