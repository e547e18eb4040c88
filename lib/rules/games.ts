import { versionOf } from '../engine/defaults.ts';
import type { Rules } from '../engine/rules.ts';
import { basicRummy } from './basic-rummy/rules.ts';
import { ginRummy } from './gin-rummy/rules.ts';
import { holdem } from './holdem/cashGame.ts';
import { holdemTournament } from './holdem/tournament.ts';
import { pig } from './pig/rules.ts';
import { rummy } from './rummy/rules.ts';

/** The games that can be started. */
export const games = [pig, rummy, basicRummy, ginRummy, holdem, holdemTournament] as const;

/** Earlier versions of their rules, which games that began under them still need. */
export const earlierVersions: readonly Rules[] = [];

/** The current rules of a game, or the version that is asked for. */
export function findRules(id: string, version?: number): Rules | undefined {
  const known: readonly Rules[] = [...games, ...earlierVersions];
  return known.find((rules) => rules.contract.id === id && (version === undefined || versionOf(rules) === version));
}
