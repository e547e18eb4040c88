// Checks a list of games. A config is often plain JavaScript, or has an import that came out undefined.
import type { Config, GameEntry } from './catalogue.ts';
import type { Contract } from './contract.ts';
import { LIFE_EVENTS } from './position.ts';
import type { WideRules } from './rules.ts';
import { LEVELS } from './setup.ts';

/** A config that could not be served as it says. The message names the entry, and is shown without a stack. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

const ENTRY_FIELDS = ['rules', 'earlier', 'bots', 'board', 'retired', 'id'];
const MOVE_PARTS = ['takes', 'shows'] as const;
const CONTRACT_PARTS = ['players', 'options', 'moves', 'view'] as const;
const FUNCTIONS = ['start', 'legalMoves', 'play', 'result', 'view'] as const;

/** How every message about a game of the config begins. */
export function entryName(index: number, id?: string): string {
  return id === undefined ? `Game ${index + 1} of the config` : `Game ${index + 1} of the config, ${id},`;
}

/** Throws a `ConfigError`. The package's own `defineConfig` adds the built-in games by name. */
export function defineConfig({ games }: { readonly games: readonly (WideRules | GameEntry)[] }): Config {
  if (!Array.isArray(games) || games.length === 0) throw new ConfigError('The config needs a list of `games`.');
  const listed = games.map((game: WideRules | GameEntry, index) => {
    const entry = (isRules(game) ? { rules: game } : game) as GameEntry | undefined;
    if (isRules(entry?.rules)) return { ...entry, id: entry.rules.contract.id };
    const forms = "a built-in game's name, rules with a `contract`, or `{ rules }`";
    throw new ConfigError(`${entryName(index)} must be ${forms}. Check its import.`);
  });
  for (const [index, entry] of listed.entries()) {
    const fault = listed.findIndex(({ id }) => id === entry.id) < index ? 'is listed twice' : faultOf(entry);
    if (fault) throw new ConfigError(`${entryName(index, entry.id)} ${fault}.`);
  }
  return { games: listed };
}

function isRules(value: unknown): value is WideRules {
  return typeof (value as Partial<WideRules> | undefined)?.contract?.id === 'string';
}

function faultOf(entry: Config['games'][number]): string | undefined {
  const { id, rules, earlier = [], bots, board, retired = false } = entry;
  const unknown = Object.keys(entry).find((field) => !ENTRY_FIELDS.includes(field));
  if (unknown) return `has "${unknown}", which is none of rules, earlier, bots, board and retired`;
  if (bots && typeof bots.rules !== 'string') return "is given bots that lack `rules`, their game's id";
  if (bots && bots.rules !== id) return `is given the bots of ${bots.rules}`;
  const level = bots && LEVELS.find((name) => typeof bots[name] !== 'function');
  if (level) return `is given bots with no \`${level}\` function`;
  if (rules.contract.hasBots && !bots) return 'says that it has bots, and is given none';
  if (board !== undefined && typeof board !== 'string') return 'must name its board by a path, and not import it';
  if (typeof retired !== 'boolean') return 'must have true or false as `retired`';
  if (!Array.isArray(earlier) || !earlier.every(isRules)) return 'must have a list of rules as `earlier`';

  const versions = [rules, ...earlier];
  const stranger = versions.find(({ contract }) => contract.id !== id);
  if (stranger) return `has ${stranger.contract.id} among its earlier versions`;
  const twin = versions.find(({ version }, index) => versions.findIndex((each) => each.version === version) < index);
  if (twin) return `has two rules of version ${twin.version}. Raise the version of the newer`;
  return versions.map(faultOfRules).find(Boolean);
}

function faultOfRules(rules: WideRules): string | undefined {
  if (!Number.isInteger(rules.version) || rules.version < 1) return 'needs a `version`, counted from 1';
  const missing = FUNCTIONS.find((name) => typeof rules[name] !== 'function');
  if (missing) return `has no \`${missing}\` function`;
  if (!rules.turn === !rules.awaiting) return 'must have either `turn` or `awaiting`';
  return faultOfContract(rules.contract);
}

function faultOfContract(contract: Contract): string | undefined {
  const part = CONTRACT_PARTS.find((name) => !contract[name]);
  if (part) return `has no \`${part}\` in its contract`;
  const { min, max } = contract.players;
  if (!(min >= 1 && min <= max)) return 'needs `players` as `{ min, max }`, with a `min` from 1 to `max`';
  for (const [name, move] of Object.entries(contract.moves)) {
    const lacking = MOVE_PARTS.find((each) => !move?.[each]);
    if (lacking) return `has no \`${lacking}\` for its move ${name}. Write \`${lacking}: {}\` if there is nothing`;
  }
  const taken = LIFE_EVENTS.find((name) => Object.hasOwn(contract.moves, name));
  if (taken) return `has a move named ${taken}, which is taken by an event of every game`;
  return undefined;
}
