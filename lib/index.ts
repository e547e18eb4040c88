// The package's main export, which a project's parlour.config.ts imports.
import type { GameEntry, GameVersion } from './engine/catalogue.ts';
import { ConfigError, defineConfig as checkConfig, entryName } from './engine/config.ts';
import type { Rules } from './engine/rules.ts';
import { builtInGames } from './rules/builtIn.ts';
import type { games } from './rules/games.ts';
import type { Notice } from './service/answers.ts';
import { faultOfRoutes } from './service/backend/checkRoutes.ts';
import type { AppRoutes } from './service/backend/routes.ts';
import { HOOK_NAMES, type Config, type ContractOf, type Hooks, type Server } from './service/backend/types.ts';

export { Refusal } from './service/backend/types.ts';
export { defineRoutes, type AppRequest } from './service/backend/routes.ts';
export type { NewGameSettings, Standing, Storage, StudioGame } from './service/backend/types.ts';
export type { Report } from './service/answers.ts';
export type { Config, GameEntry, GameVersion, Hooks, Notice, Server };

type BuiltIn = (typeof games)[number];
export type BuiltInId = BuiltIn['contract']['id'];

/** A built-in game's name may stand for its rules, and brings its bots and its board. */
export type Listed = BuiltInId | Rules | GameEntry<BuiltInId | Rules>;

type RulesOf<Game> = Game extends string
  ? Extract<BuiltIn, { contract: { id: Game } }>
  : Game extends { rules: infer Named }
    ? RulesOf<Named>
    : Game;

const FIELDS = ['games', 'hooks', 'routes', 'onEvent'];

/**
 * Lists the games that a stage offers. Throws an error that names the entry if one could not be served.
 *
 * @example
 * export default defineConfig({
 *   games: ['pig', ferry, { rules: hearts, bots: heartsBots, board: './games/hearts/board.tsx' }],
 * });
 */
export function defineConfig<const Games extends readonly Listed[], Fields = unknown, Routes = unknown>(config: {
  readonly games: Games;
  /** Hears of what happens in games and to players, outside any request. If it throws, it is called again later. */
  onEvent?(event: Notice, server: Server): unknown;
  readonly hooks?: Hooks<ContractOf<RulesOf<Games[number]>>>;
  readonly routes?: Routes & AppRoutes<Fields>;
}): Config<RulesOf<Games[number]>, NoInfer<NonNullable<Routes>>> {
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw new ConfigError('`defineConfig` takes `{ games: [...] }`.');
  }
  const { onEvent, hooks = {} } = config;
  requireKnown(config, FIELDS, 'The config has');
  requireKnown(hooks, HOOK_NAMES, "The config's `hooks` has");
  for (const [name, value] of Object.entries({ onEvent, ...hooks })) {
    if (value !== undefined && typeof value !== 'function')
      throw new ConfigError(`The config's \`${name}\` must be a function.`);
  }
  const fault = faultOfRoutes(config.routes);
  if (fault) throw new ConfigError(fault);
  const listed = Array.isArray(config.games) ? config.games.map(withBuiltIn) : [];
  return { ...config, ...checkConfig({ games: listed }) } as Config<RulesOf<Games[number]>, NonNullable<Routes>>;
}

function requireKnown(given: object, known: readonly string[], who: string): void {
  const unknown = Object.keys(given ?? {}).find((field) => !known.includes(field));
  if (unknown)
    throw new ConfigError(`${who} "${unknown}", and takes only ${known.map((each) => `\`${each}\``).join(', ')}.`);
}

function withBuiltIn(game: Listed, index: number): Rules | GameEntry {
  const entry = (typeof game === 'string' ? { rules: game } : game) as GameEntry<unknown> | undefined;
  if (typeof entry?.rules !== 'string') return game as Rules | GameEntry;
  const builtIn = builtInGames.find(({ rules }) => rules.contract.id === entry.rules);
  if (builtIn) return { ...builtIn, ...entry, rules: builtIn.rules };
  const names = builtInGames.map(({ rules }) => rules.contract.id).join(', ');
  throw new ConfigError(`${entryName(index, entry.rules)} is none of the built-in games: ${names}.`);
}
