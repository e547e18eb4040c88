// Checks a list of games. A config is often plain JavaScript, or has an import that came out undefined.
import { versionsOf, type Config, type ConfigGame, type GameEntry, type GameVersion } from './catalogue.ts';
import { faultOfRules } from './checkRules.ts';
import { versionOf } from './defaults.ts';
import { faultOfQueues } from './queues.ts';
import type { Rules } from './rules.ts';
import { LEVELS } from './setup.ts';

/** A config that could not be served as it says. The message names the entry, and is shown without a stack. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

const VERSION_FIELDS = ['rules', 'bots', 'board'];
const FLAGS = ['publish', 'retired'] as const;
const ENTRY_FIELDS = [...VERSION_FIELDS, 'earlier', 'queues', ...FLAGS];

/** How every message about a game of the config begins. */
export function entryName(index: number, id?: string): string {
  return id === undefined ? `Game ${index + 1} of the config` : `Game ${index + 1} of the config, ${id},`;
}

/** Throws a `ConfigError`. The package's own `defineConfig` adds the built-in games by name. */
export function defineConfig({ games }: { readonly games: readonly (Rules | GameEntry)[] }): Config {
  if (!Array.isArray(games) || games.length === 0) throw new ConfigError('The config needs a list of `games`.');
  const listed = games.map((game: Rules | GameEntry, index): ConfigGame => {
    const entry = asEntry(game);
    if (!isRules(entry?.rules)) {
      const forms = "a built-in game's name, rules with a `contract`, or `{ rules }`";
      throw new ConfigError(`${entryName(index)} must be ${forms}. Check its import.`);
    }
    const { id } = entry.rules.contract;
    const { earlier = [] } = entry;
    if (!Array.isArray(earlier) || !earlier.every((each) => isRules(asEntry(each)?.rules))) {
      throw new ConfigError(`${entryName(index, id)} must have a list of rules, or of \`{ rules }\`, as \`earlier\`.`);
    }
    return { ...entry, id, earlier: earlier.map(asEntry) };
  });
  for (const [index, entry] of listed.entries()) {
    const fault = listed.findIndex(({ id }) => id === entry.id) < index ? 'is listed twice' : faultOf(entry);
    if (fault) throw new ConfigError(`${entryName(index, entry.id)} ${fault}.`);
  }
  return { games: listed };
}

function isRules(value: unknown): value is Rules {
  return typeof (value as Partial<Rules> | undefined)?.contract?.id === 'string';
}

function asEntry(game: Rules | GameEntry): GameEntry {
  return isRules(game) ? { rules: game } : game;
}

function faultOf(game: ConfigGame): string | undefined {
  const { id, earlier = [], ...entry } = game;
  const unknown = faultOfKeys(entry, ENTRY_FIELDS);
  if (unknown) return unknown;
  const flag = FLAGS.find((name) => game[name] !== undefined && typeof game[name] !== 'boolean');
  if (flag) return `must have true or false as \`${flag}\``;

  const all = versionsOf(game).map(({ rules }) => rules);
  const stranger = all.find(({ contract }) => contract.id !== id);
  if (stranger) return `has ${stranger.contract.id} among its earlier versions`;
  const twin = all.map(versionOf).find((version, index, versions) => versions.indexOf(version) < index);
  if (twin) return `has two rules of version ${twin}. Raise the version of the newer`;

  const ofEarlier = earlier.map((each) => {
    const fault = faultOfKeys(each, VERSION_FIELDS) ?? faultOfVersion({ ...each, bots: each.bots ?? game.bots });
    return fault && `in its earlier version ${versionOf(each.rules)}, ${fault}`;
  });
  return faultOfVersion(game) ?? ofEarlier.find(Boolean) ?? faultOfQueues(game.rules, game.queues);
}

function faultOfKeys(entry: object, known: readonly string[]): string | undefined {
  const unknown = Object.keys(entry).find((field) => !known.includes(field));
  return unknown && `has "${unknown}", which is none of ${known.slice(0, -1).join(', ')} and ${known.at(-1)}`;
}

function faultOfVersion({ rules, bots, board }: GameVersion): string | undefined {
  if (bots && typeof bots.rules !== 'string') return "is given bots that lack `rules`, their game's id";
  if (bots && bots.rules !== rules.contract.id) return `is given the bots of ${bots.rules}`;
  const level = bots && LEVELS.find((name) => typeof bots[name] !== 'function');
  if (level) return `is given bots with no \`${level}\` function`;
  if (rules.contract.hasBots && !bots) return 'says that it has bots, and is given none';
  if (board !== undefined && typeof board !== 'string') return 'must name its board by a path, and not import it';
  return faultOfRules(rules);
}
