// The steps that a server takes when time passes: timers fire, and clocks run out.
import assert from 'node:assert';
import { awaitingOf, botPlaying } from '../engine/decisions.ts';
import { tryMove, type Match } from '../engine/match.ts';
import { instantEntry, matchAfter, pendingEntry } from '../engine/openTable.ts';
import { eventTypeOf, type Step, type Timer } from '../engine/position.ts';
import type { Seat } from '../engine/rules.ts';
import { MAX_IN_A_ROW, timersOf } from '../engine/timers.ts';
import { endsClock } from '../game/clock.ts';
import { after } from './attempts.ts';
import { stepOf, supposing } from './failures.ts';

/** A seat that has to be freed goes first. */
export function mayFire(match: Match): boolean {
  return match.position.timers !== undefined && !pendingEntry(match);
}

/** Only the soonest is ever fired, since rules may count on a short timer ending before a long one. */
export function fireSoonest(match: Match): Step {
  const { name, since, ms } = timersOf(match)[0] as Timer;
  return stepOf(match, { type: 'timer', seat: null, at: Math.max(match.position.at, since + ms), name });
}

/** All that follows at once from here: seats are freed, a table closes, and timers of 0 seconds fire. */
export function instantSteps(match: Match): Step[] {
  const steps: Step[] = [];
  for (let now = match, timers = 0, entry; (entry = instantEntry(now)); now = afterAll(match, steps)) {
    if (entry.type === 'timer' && ++timers === MAX_IN_A_ROW) {
      assert.fail(`timers() names ${MAX_IN_A_ROW} timers of 0 seconds in a row, the last ${entry.name}.`);
    }
    steps.push(stepOf(now, entry));
  }
  return steps;
}

/** A step, and the instant ones that a server stores with it. Nobody sees the game between them. */
export function withInstants(match: Match, step: Step): Step[] {
  return [step, ...instantSteps(after(match, step))];
}

export function afterAll(match: Match, steps: readonly Step[]): Match {
  return steps.reduce(matchAfter, match);
}

/** The seats that can run out of time. */
export function timedOf(match: Match): Seat[] {
  return instantEntry(match) ? [] : awaitingOf(match).filter((seat) => !botPlaying(match, seat));
}

/** What is played for a seat that misses its turn: default moves, until its clock stops or the rules give none. */
export function missedSteps(match: Match, seat: Seat): Step[] {
  const { at } = match.position;
  const steps: Step[] = [];
  for (
    let count = 0, now = match;
    !steps.some((step) => endsClock(step, seat));
    count++, now = afterAll(match, steps)
  ) {
    if (count === MAX_IN_A_ROW) {
      const names = [...new Set(steps.map(({ entry }) => eventTypeOf(entry)))].join(', ');
      assert.fail(
        `defaultMove() never ends the turn of seat ${seat}: its clock still runs after ${count} moves (${names}). ` +
          'If one of them starts a new turn for the same seat, return newTurn.',
      );
    }
    const move = match.setup.rules.defaultMove?.(now.position.state, seat);
    if (!move) break;
    const played = supposing({ type: 'move', seat, at, move, timedOut: true }, () => {
      const outcome = tryMove(now, seat, move, at, true);
      if (!outcome.ok) assert.fail(`defaultMove() gave a move that is refused: ${outcome.reason}`);
      return withInstants(now, outcome.value);
    });
    steps.push(...played);
  }
  return steps;
}
