import type { RulesId, RulesList } from 'parlour/client';
import { parlour } from './session.ts';
import { usePolled } from './usePolled.ts';

/** A game that the server offers. */
export type RulesEntry = RulesList['rules'][number] & { id: RulesId };
export type Catalogue = readonly RulesEntry[];

/** Its name in a notice. */
export const CATALOGUE = 'the games on offer';

let loaded: Catalogue | undefined;

async function load(): Promise<Catalogue> {
  return (loaded ??= (await parlour.rules()).rules as RulesEntry[]);
}

/** Undefined until the catalogue has loaded. */
export function rulesEntry(id: string | undefined): RulesEntry | undefined {
  return loaded?.find((entry) => entry.id === id);
}

/** Asked for once, since it changes only with a deployment. */
export function useCatalogue(): Catalogue | undefined {
  return usePolled(load, CATALOGUE) ?? loaded;
}
