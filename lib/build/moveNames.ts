// Each move name becomes a function, a route and five resources of a stack, so not every name will do.
import { FIXED_ROUTES } from '../api/routes.ts';
import { versionsOf, type Config, type StudioCode } from '../engine/catalogue.ts';
import { entryName } from '../engine/config.ts';
import { callersOf } from './backend.ts';
import { appFunction, BACKEND_ROLE, fixedFunctions } from './functions.ts';
import { ownStack, type StackFunction } from './stack.ts';

const STACK_RESOURCES = 500;
/** The function, its log group, its route, its integration and its permission. */
const MOVE_RESOURCES = 5;
/** The framework's bucket and its policy, each API and its stage, and the sockets' deployment. */
const FRAMEWORK_RESOURCES = 7;

/** A message that names the first entry with a move that could not be deployed. */
export function faultOfMoveNames({ games, hooks, routes }: Config): string | undefined {
  const ours = Object.keys({ ...FIXED_ROUTES, ...fixedFunctions(), ...appFunction({ routes }) });
  const reserved = new Map(ours.map((name) => [folded(name), name]));
  const seen = new Map<string, { name: string; id: string }>();
  const most = mostMoveNames({ hooks, routes });

  function faultOf(name: string, id: string): string | undefined {
    if (!/^[a-z][\w-]*$/i.test(name)) {
      return `has a move named "${name}". A name starts with a letter, and goes on with letters, digits, - and _`;
    }
    const taken = reserved.get(folded(name));
    if (taken) return `has a move named ${name}, which is taken by Parlour's function ${taken}`;
    const first = seen.get(folded(name)) ?? { name, id };
    if (first.name !== name) {
      return `has a move named ${name}, which a stack cannot tell from ${first.name} of ${first.id}. Spell them alike, or further apart`;
    }
    if (seen.set(folded(name), first).size <= most) return undefined;
    return `brings more move names than the ${most} that fit in a stack's ${STACK_RESOURCES} resources. Games may share a name, and then share its function`;
  }

  for (const [index, game] of games.entries()) {
    for (const name of versionsOf(game).flatMap(({ rules }) => Object.keys(rules.contract.moves))) {
      const fault = faultOf(name, game.id);
      if (fault) return `${entryName(index, game.id)} ${fault}.`;
    }
  }
  return undefined;
}

export function mostMoveNames(code: StudioCode = {}): number {
  const functions = Object.values({ ...fixedFunctions(), ...appFunction(code) });
  const written = Object.keys(ownStack().resources.Resources).filter(
    (name) => name !== BACKEND_ROLE || callersOf(code).length > 0,
  );
  const ofFunctions = functions.reduce((sum, lambda) => sum + resourcesOf(lambda), 0);
  const fixed = FRAMEWORK_RESOURCES + written.length + ofFunctions;
  return Math.floor((STACK_RESOURCES - fixed) / MOVE_RESOURCES);
}

/** The function and its log group, one for each event, what lets those events call it, and any limit on its retries. */
function resourcesOf({ events = [], maximumRetryAttempts }: StackFunction): number {
  const behindGateway = events.some(({ httpApi, websocket }) => httpApi ?? websocket);
  const ofRetries = maximumRetryAttempts === undefined ? 0 : 1;
  return 2 + ofRetries + events.length + (behindGateway ? 2 : events.filter(({ schedule }) => schedule).length);
}

/** What is left of a name in the id that the framework gives its route. */
function folded(name: string): string {
  return name.toLowerCase().replaceAll('-', 'dash').replaceAll('_', '');
}
