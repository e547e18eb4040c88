import assert from 'node:assert';
import { legalMovesOf, viewOf } from '../../engine/match.ts';
import { candidatesAt } from '../candidates.ts';
import type { Plan } from '../plan.ts';
import { attempt, playAll } from '../playthrough.ts';
import { someMoments, viewersOf } from '../trial.ts';

/** Plays games of its own, because rules that change their arguments spoil the ones that the other checks share. */
export function argumentsStayUnchanged(plan: Plan): void {
  const rules = watchMethods(plan.rules);
  const storage = plan.rules.storage && watchMethods(plan.rules.storage);
  const watched = { ...plan, rules, games: Math.ceil(plan.games / 4) };
  someMoments({ ...watched, played: playAll(watched) }, (match, game, random) => {
    const { state } = match.position;
    for (const viewer of viewersOf(match)) viewOf(match, viewer);
    for (const move of [...legalMovesOf(match), ...candidatesAt(watched, match, game, random)]) attempt(match, move);
    rules.scores?.(state);
    rules.memory?.(state);
    storage?.unpack(storage.pack(state));
  });
}

/** The same object, with methods that fail if they change what they are given. A Random is meant to change. */
export function watchMethods<T extends object>(target: T): T {
  const watched = Object.create(target) as Record<string, unknown>;
  for (const name in target) {
    const method: unknown = target[name];
    if (typeof method !== 'function') continue;
    const value = (...args: unknown[]): unknown => {
      const data = args.filter((arg) => !(typeof arg === 'object' && arg !== null && 'below' in arg));
      const before = JSON.stringify(data);
      const returned: unknown = method.apply(target, args);
      assert.ok(JSON.stringify(data) === before, `${name}() changed its arguments.`);
      return returned;
    };
    Object.defineProperty(watched, name, { value });
  }
  return watched as T;
}
