// Takes the place of the engine's `searchBots` in a build under --dev. A search calls the rules without the engine.
import { guard, guardRules } from '../../engine/dev/guard.ts';
import { BOTS } from '../../engine/dev/returns.ts';
import { searchBots as unguarded } from '../../engine/search.ts';

export const searchBots: (...args: Parameters<typeof unguarded>) => unknown = (rules, search) =>
  unguarded(guardRules(rules), { ...search, ...guard(search, BOTS) });
