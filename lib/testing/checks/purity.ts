import assert from 'node:assert';
import { moversOf } from '../../engine/decisions.ts';
import { wrapMethods } from '../../engine/dev/returns.ts';
import { legalMovesOf, viewOf } from '../../engine/match.ts';
import { attempt } from '../attempts.ts';
import { candidatesAt } from '../candidates.ts';
import type { Suite } from '../options.ts';
import { playAll } from '../playthrough.ts';
import { forSampledPositions, viewersOf } from '../testRun.ts';
import { fireSoonest, mayFire, missedSteps, timedOf } from '../time.ts';

/** Plays games of its own, because rules that change their arguments spoil the ones that the other checks share. */
export function argumentsStayUnchanged(suite: Suite): void {
  const rules = forbidMutation(suite.rules);
  const storage = suite.rules.storage && forbidMutation(suite.rules.storage);
  const guarded = { ...suite, rules, games: Math.ceil(suite.games / 4) };
  forSampledPositions({ ...guarded, played: playAll(guarded) }, (match, game, random) => {
    const { state } = match.position;
    for (const viewer of viewersOf(match)) viewOf(match, viewer);
    for (const seat of moversOf(match)) {
      const moves = [...legalMovesOf(match, seat), ...candidatesAt(guarded, match, seat, game, random)];
      for (const move of moves) attempt(match, seat, move);
      rules.memory?.(state, seat);
    }
    if (mayFire(match)) fireSoonest(match);
    for (const seat of timedOf(match)) missedSteps(match, seat);
    rules.scores?.(state);
    storage?.unpack(storage.pack(state));
  });
}

/** The same guarded object, with methods that fail if they change what they are given. A Random is meant to change. */
export function forbidMutation<T extends object>(target: T): T {
  return wrapMethods(target, Object.keys(target), (name, method) => (...args) => {
    const data = args.filter((arg) => !(typeof arg === 'object' && arg !== null && 'below' in arg));
    const before = JSON.stringify(data);
    const returned = method(...args);
    assert.ok(JSON.stringify(data) === before, `${name}() changed its arguments.`);
    return returned;
  });
}
