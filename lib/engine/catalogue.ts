import type { Bots, FindBots } from './bots.ts';
import type { CompleteContract } from './contract.ts';
import { versionOf, withDefaults } from './defaults.ts';
import type { Queues } from './queues.ts';
import type { CompleteRules, FindRules, Rules } from './rules.ts';

/** One version of a game. An earlier one that names no bots or no board has those of the current one. */
export interface GameVersion<R = Rules> {
  /** The rules, or a built-in game's id. */
  readonly rules: R;
  /** The game's bots. */
  readonly bots?: Bots;
  /** The path of the board's module, from the config. */
  readonly board?: string;
}

export interface GameEntry<R = Rules> extends GameVersion<R> {
  /** Other versions that stored games still need, each as rules or `{ rules, bots?, board? }`. */
  readonly earlier?: readonly (Rules | GameVersion)[];
  /**
   * Sends the rules to browsers, which then replay each finished game.
   *
   * Only the built-in games do so by default. Rules that import one of Node's modules cannot be published.
   */
  readonly publish?: boolean;
  /**
   * Refuses new games and rematches.
   *
   * The games that exist finish, and their Records verify.
   */
  readonly retired?: boolean;
  /**
   * Kinds of quick match, by name.
   *
   * These replace a built-in game's own.
   */
  readonly queues?: Queues;
}

export interface ConfigVersion<R = Rules> extends GameVersion<R> {
  /** Set in a deployed function, where reading `bots` would load them. */
  readonly isGivenBots?: boolean;
}

/** An entry that `defineConfig` has checked. */
export interface ConfigGame<R = Rules> extends GameEntry<R>, ConfigVersion<R> {
  readonly id: string;
  readonly earlier?: readonly ConfigVersion[];
}

/**
 * What parlour.config.ts exports. `R` is the union of its games' rules, from which a client takes its types. In a
 * deployed function, reading a version's `rules` or `bots` loads that part of it.
 */
export interface Config<R = Rules, Routes = AnyRoutes> extends StudioCode<Routes> {
  readonly games: readonly ConfigGame<R>[];
}

type AnyRoutes = Readonly<Record<string, unknown>>;
type Callback = (input: never, server: never) => unknown;

/** The engine only carries it. The package's own `defineConfig` gives it types. */
export interface StudioCode<Routes = AnyRoutes> {
  readonly onEvent?: Callback;
  readonly hooks?: Readonly<Partial<Record<string, Callback>>>;
  readonly routes?: Routes;
  /** Set in a deployed function, which otherwise loads the code when it first calls it or reads a route. */
  readonly loadCode?: () => unknown;
  /** Set there too, since the function of the OpenAPI document has none of the code. The build has described its routes. */
  readonly describedRoutes?: () => unknown;
}

/** The games that a stage offers, with their defaults filled in. Only the last four functions load them all. */
export interface Catalogue extends StudioCode {
  readonly ids: readonly string[];
  readonly findRules: FindRules<CompleteRules>;
  readonly findBots: FindBots;
  isRetired(id: string): boolean;
  queuesOf(id: string): Queues;
  /** The current version of each. */
  allRules(): CompleteRules[];
  contracts(): CompleteContract[];
  /** Those of the earlier versions. */
  earlierContracts(): CompleteContract[];
  /** With those that only an earlier version has, which its unfinished games still need. */
  moveNames(): string[];
}

/** The current one comes first. */
export function versionsOf(game: ConfigGame): ConfigVersion[] {
  return [game, ...(game.earlier ?? [])];
}

export function catalogueOf({ games, onEvent, hooks, routes, loadCode, describedRoutes }: Config): Catalogue {
  const byId = new Map(games.map((game) => [game.id, game]));
  const completed = new Map<ConfigVersion, CompleteRules>();
  const contracts = (): CompleteContract[] => games.map((game) => rulesOf(game).contract);
  const earlierContracts = (): CompleteContract[] =>
    games.flatMap(({ earlier = [] }) => earlier.map((each) => rulesOf(each).contract));

  function rulesOf(listed: ConfigVersion): CompleteRules {
    let rules = completed.get(listed);
    if (!rules) {
      const isGivenBots = listed.isGivenBots ?? Boolean(listed.bots ?? byId.get(listed.rules.contract.id)?.bots);
      completed.set(listed, (rules = withDefaults(listed.rules, isGivenBots)));
    }
    return rules;
  }

  function findVersion(id: string, version?: number): ConfigVersion | undefined {
    const game = byId.get(id);
    return game && version !== undefined ? versionsOf(game).find((each) => versionOf(each.rules) === version) : game;
  }

  return {
    ids: [...byId.keys()],
    findRules(id, version) {
      const found = findVersion(id, version);
      return found && rulesOf(found);
    },
    findBots: (id, version) => findVersion(id, version)?.bots ?? byId.get(id)?.bots,
    onEvent,
    hooks,
    routes,
    loadCode,
    describedRoutes,
    isRetired: (id) => byId.get(id)?.retired ?? false,
    queuesOf: (id) => byId.get(id)?.queues ?? {},
    allRules: () => games.map(rulesOf),
    contracts,
    earlierContracts,
    moveNames: () => [...new Set([...contracts(), ...earlierContracts()].flatMap(({ moves }) => Object.keys(moves)))],
  };
}

/** For what follows from the games alone, such as a schema: it is made on first use and then kept. */
export function perCatalogue<T>(make: (games: Catalogue) => T): (games: Catalogue) => T {
  const made = new WeakMap<Catalogue, T>();
  return (games) => {
    if (!made.has(games)) made.set(games, make(games));
    return made.get(games) as T;
  };
}
