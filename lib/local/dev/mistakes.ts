// Has a server under --dev name its author's mistakes. One that fails a request is in that request's line of the log.
import type { Bots } from '../../engine/bots.ts';
import type { Catalogue } from '../../engine/catalogue.ts';
import { guardBots, guardRules, placeOfComplaint } from '../../engine/dev/guard.ts';
import { isMistake, placeInStack, type Mistake } from '../../engine/dev/mistake.ts';
import type { Rules } from '../../engine/rules.ts';
import { rulesInDevelopment } from '../../store/log.ts';
import type { Deployment } from '../deployment.ts';
import type { Handler, LocalFunction } from '../lambda.ts';

export function inDevelopment({ games, functions }: Deployment): Deployment {
  return { games: guarded(games), functions: functions.map(withPlaces) };
}

function guarded(games: Catalogue): Catalogue {
  const said = new Set<string | undefined>();
  // Once for each function, since every request would say it again for each viewer.
  const warn = ({ place, message }: Mistake): void => {
    if (!said.has(place)) console.error(`parlour: ${message}`);
    said.add(place);
  };
  const rulesFor = remembered((rules: Rules) => {
    const made = guardRules(rules, warn);
    rulesInDevelopment.add(made);
    return made;
  });
  const botsFor = remembered<Bots>(guardBots);
  return {
    ...games,
    findRules: (id, version) => rulesFor(games.findRules(id, version)),
    findBots: (id, version) => botsFor(games.findBots(id, version)),
  };
}

function remembered<T>(make: (given: T) => T): (given: T | undefined) => T | undefined {
  const made = new Map<T, T>();
  return (given) => {
    if (given && !made.has(given)) made.set(given, make(given));
    return given && made.get(given);
  };
}

/** The engine's own checks name a function, and do not know where it is. */
function withPlaces(target: LocalFunction): LocalFunction {
  async function load(): Promise<Handler> {
    const handler = await target.load();
    return async (event, context) => {
      const faults: unknown[] = [];
      const result = await handler(event, { ...context, faults });
      for (const fault of faults) {
        const said = placed(fault);
        if (said) console.error(`parlour: ${said}`);
      }
      return result;
    };
  }
  return { ...target, load };
}

/** A `Mistake` has its place in the log already. What a hook or `onEvent` threw is the cause of a fault. */
function placed(fault: unknown): string | undefined {
  if (!fault || isMistake(fault)) return undefined;
  const { message, stack, cause } = fault as Error;
  const place = placeOfComplaint(fault) ?? placeInStack(stack);
  return place ? `${place}: ${message}` : placed(cause);
}
