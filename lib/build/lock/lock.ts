// Stored games are replayed, so a version of the rules must never change. The lock holds what each did in some games.
import { join, parse, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Bots } from '../../engine/bots.ts';
import { catalogueOf } from '../../engine/catalogue.ts';
import { defaultOptions } from '../../engine/contract.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { StartFailure } from '../../local/startup.ts';
import { shown } from '../compile.ts';
import { OWN_CONFIG, PACKAGE_FOLDER } from '../places.ts';
import type { Project } from '../project.ts';
import { changeIn, faultOfBots, messageOf } from './checks.ts';
import { BUILT_IN, readLock, writeLock, type Lock, type LockedGame, type LockedVersion } from './file.ts';
import { namesIn, recordGames } from './record.ts';

const OWN_LOCK = join(PACKAGE_FOLDER, 'parlour.lock');

const IF_DROPPED = 'Its stored games would not open. List it as `earlier`, or retire the game.';
const IF_CHANGED = 'Its stored games would change too. Raise `version`, and list the old rules as `earlier`.';
const IF_BOTS_FAIL = 'An entry of `earlier` can have its own: { rules, bots }.';

interface Version {
  /** Such as `ferry@1`. */
  readonly name: string;
  readonly rules: CompleteRules;
  readonly bots: Bots | undefined;
  readonly isBuiltIn: boolean;
  readonly isEarlier: boolean;
}

/**
 * Checks every version of a project against its lock, and adds those that are new. Gives a line for each thing that it
 * wrote. If it throws a `StartFailure`, it has written nothing. A project with no config has its lock in `folder`.
 */
export function updateLock(project: Project, folder: string, forgotten: readonly string[] = []): string[] {
  const usual = resolve(folder, 'parlour.lock');
  const file = project.file === OWN_CONFIG ? usual : lockBeside(project.file);
  const before = readLock(file);
  const shipped: Lock = file === OWN_LOCK ? new Map() : readLock(OWN_LOCK);
  const unknown = forgotten.find((name) => !before.has(name));
  if (unknown) {
    throw new StartFailure(`${shown(file)} has no ${unknown}. It has ${[...before.keys()].join(', ') || 'nothing'}.`);
  }

  const lock = new Map([...before].filter(([name]) => !forgotten.includes(name)));
  const versions = versionsIn(project);
  const gamesOf = (name: string): LockedVersion | undefined => {
    const entry = lock.get(name) === BUILT_IN ? shipped.get(name) : lock.get(name);
    return entry === BUILT_IN ? undefined : entry;
  };
  const forget = (name: string): string => {
    const flag = file === usual ? '' : ` --config "${shown(project.file)}"`;
    return `If no stage holds its games, run: npx parlour lock${flag} --forget ${name}`;
  };

  const dropped = [...lock.keys()].filter((name) => !versions.some((each) => each.name === name));
  const faults = dropped.map((name) => `${name} has left the config. ${IF_DROPPED} ${forget(name)}`);
  for (const version of versions) {
    const { name, rules, bots, isBuiltIn } = version;
    const locked = gamesOf(name);
    const change = locked && changeIn(rules, locked);
    if (change) {
      faults.push(`${name} has changed: ${change}. ${IF_CHANGED} ${forget(name)}`);
      continue;
    }
    if (isBuiltIn && shipped.has(name)) lock.set(name, BUILT_IN);
    else if (!locked || hasGrown(rules, locked)) lock.set(name, withNewGames(version, locked));

    const fault = bots && faultOfBots(rules, bots, gamesOf(name) as LockedVersion);
    if (fault) faults.push(`The bots cannot play ${name}: ${fault}.${version.isEarlier ? ` ${IF_BOTS_FAIL}` : ''}`);
  }
  if (faults.length > 0) throw new StartFailure(faults.join('\n'));

  const changed = [...new Set([...before.keys(), ...lock.keys()])].filter(
    (name) => !isDeepStrictEqual(before.get(name), lock.get(name)),
  );
  if (changed.length === 0) return [];
  writeLock(file, lock);
  return [...changed.map((name) => `${lock.has(name) ? 'Locked' : 'Forgot'} ${name}.`), `Commit ${shown(file)}.`];
}

/** Each config has its own, since two in one folder may list other games: staging.config.ts has staging.lock. */
function lockBeside(config: string): string {
  const { dir, name } = parse(config);
  return join(dir, `${name.replace(/\.config$/, '')}.lock`);
}

function versionsIn({ config, games }: Project): Version[] {
  const { findRules, findBots } = catalogueOf(config);
  return games.flatMap(({ id, versions }) =>
    versions.map(({ version, isBuiltIn }, place) => ({
      name: `${id}@${version}`,
      rules: findRules(id, version) as CompleteRules,
      bots: findBots(id, version),
      isBuiltIn,
      isEarlier: place > 0,
    })),
  );
}

/** Whether it has a move, an argument, an option, a seat option, a timer, an undo or a default move that none of its games knows. */
function hasGrown(rules: CompleteRules, { games, ...names }: LockedVersion): boolean {
  const known = games.flatMap(({ options }) => Object.keys(options));
  const hasNewOption = Object.entries(defaultOptions(rules.contract)).some(
    ([name, value]) => value !== undefined && !known.includes(name),
  );
  return hasNewOption || !isDeepStrictEqual(namesIn(rules), names);
}

function withNewGames({ name, rules, bots }: Version, locked?: LockedVersion): LockedVersion {
  const old = locked?.games ?? [];
  const fail = (fault: string): never => {
    throw new StartFailure(`${name} cannot be locked: ${fault}.`);
  };
  let games: LockedGame[];
  try {
    games = recordGames(rules, bots, (old.at(-1)?.seed ?? 0) + 1);
  } catch (error) {
    return fail(`no game of it can be played and replayed (${messageOf(error)})`);
  }
  const names = namesIn(rules);
  if (changeIn(rules, { ...names, games }))
    fail('a game differs each time that it is replayed. Take all chance from `random`');
  return { ...names, games: [...old, ...games] };
}
