// A timer runs while the rules name it. The engine notes when it started, and leaves watching the time to its caller.
import { MAX_SECONDS, type Contract } from './contract.ts';
import type { Match, Position, Timer } from './position.ts';
import type { Random } from './random.ts';
import type { Fired, Rules, TimerPlan } from './rules.ts';

/** The most timers of 0 seconds in a row, and the most default moves on one clock. */
export const MAX_IN_A_ROW = 100;

/**
 * The timers that run, the soonest first.
 *
 * @example
 * expect(timersOf(match)).toMatchObject([{ name: 'closeWindow', ms: 3000 }]);
 */
export function timersOf({ position: { timers = [] } }: Match): Timer[] {
  const endOf = ({ since, ms }: Timer): number => (ms === 0 ? -1 : since + ms);
  return [...timers].sort((a, b) => endOf(a) - endOf(b));
}

/** One of 0 seconds. It is part of the event that named it, so nobody moves until it has fired. */
export function instantTimer({ timers }: Position): Timer | undefined {
  return timers?.find(({ ms }) => ms === 0);
}

/** The timers after an entry. `position` has the new state, and still holds the old timers. */
export function nextTimers(rules: Rules, position: Position, fired?: string): Timer[] | undefined {
  const timers = namedTimers(rules, position.state, position.at).map((named) => {
    const running = position.timers?.find(({ name, key }) => name === named.name && key === named.key);
    return running && running.name !== fired ? running : named;
  });
  return timers.length > 0 ? timers : undefined;
}

/** What the rules name in that state, as if each started at `since`. */
export function namedTimers(rules: Rules, state: unknown, since = 0): Timer[] {
  if (!rules.timers) return [];
  const fail = (fault: string): never => {
    throw new Error(`The timers() of ${rules.contract.name} ${fault}.`);
  };
  const plans = rules.timers(state);
  if (!isPlainObject(plans)) fail('must give an object, such as {} for no timer');
  const known = Object.keys(rules.contract.timers ?? {});
  const named = Object.keys(plans).filter((name) => plans[name]);
  const stray = named.find((name) => !known.includes(name));
  if (stray !== undefined) fail(`names ${stray}, which is not among its contract's timers`);
  return known
    .filter((name) => named.includes(name))
    .map((name) => {
      const { seconds, key } = plans[name] as TimerPlan;
      if (typeof seconds !== 'number' || !(seconds >= 0 && seconds <= MAX_SECONDS)) {
        fail(`must give ${name} as { seconds }, from 0 to ${MAX_SECONDS}`);
      }
      return { name, key: JSON.stringify(key) ?? '', since, ms: Math.round(seconds * 1000) };
    });
}

export function callOnTimer(rules: Rules, state: unknown, name: string, random: Random): Fired<Contract, unknown> {
  const fired = rules.onTimer?.(state, name, random);
  if (fired && 'secrets' in Object(fired)) {
    throw new Error(`The onTimer() of ${rules.contract.name} gives secrets, but nobody moved. Use secretsFor.`);
  }
  if (fired?.state != null) return fired;
  throw new Error(
    `The onTimer() of ${rules.contract.name} must give { state } for ${name}, with no accept() around it.`,
  );
}

function isPlainObject(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}
