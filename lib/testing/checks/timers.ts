// Everyone sees timers, so they must not follow from anything hidden.
import { nameOf } from '../../engine/dev/returns.ts';
import { eventOf } from '../../engine/event.ts';
import { viewOf, type Match } from '../../engine/match.ts';
import type { Step } from '../../engine/position.ts';
import type { Seat } from '../../engine/rules.ts';
import { namedTimers } from '../../engine/timers.ts';
import { assertSame } from '../failures.ts';
import { viewerAt } from '../testRun.ts';
import { afterAll } from '../time.ts';

/** A move or a timer, to try in a game and in its twins. It gives no steps where it cannot happen. */
export interface Act {
  readonly name: string;
  stepsFrom(match: Match): Step[];
}

/** How many twins are tried before timers are blamed. */
export const MOST_TWINS = 200;
const STARTS = ' starts for ';

/** Nobody sees a key, only that its timer starts again. A timer of 0 seconds is seen only as an event. */
export function timersShown({ setup: { rules }, position }: Match, before: Match): string[] {
  const earlier = namedTimers(rules, before.position.state);
  return namedTimers(rules, position.state)
    .filter(({ ms }) => ms > 0)
    .map(({ name, key, ms }) => {
      const runsOn = earlier.some((timer) => timer.name === name && timer.key === key);
      return `${name}${runsOn ? ' runs for ' : STARTS}${ms / 1000} s`;
    });
}

/**
 * A window that opens only if somebody holds a card for it is often a flag in the state, which `disguise` leaves alone.
 * So the timers are compared after the act. They may follow from what it uncovers, if its event shows that or the view
 * does. A view that only repeats which timers run, as that flag would, uncovers nothing.
 */
export function assertSameTimers(real: Match, twins: Iterable<Match>, act: Act, viewer: Seat | null): void {
  const inReal = glanceAfter(real, act, viewer);
  if (!inReal) return;
  const glances = [inReal];
  let tries = 0;
  for (const twin of twins) {
    const glance = glanceAfter(twin, act, viewer);
    if (glance) {
      const alike = glances.find(({ timers }) => timers === glance.timers);
      if (glance.facts !== inReal.facts || (alike && alike.rest !== glance.rest)) return;
      if (!alike) glances.push(glance);
    }
    // A move of a hidden card is refused in most twins. They are worth their cost only if it starts a timer.
    const goesOn = glances.length > 1 || (!glance && inReal.timers.includes(STARTS) && ++tries < MOST_TWINS / 4);
    if (!goesOn) return;
  }
  const [, inTwin = inReal] = glances;
  const advice = 'Everyone sees timers. If it uncovers something on purpose, put that in its facts.';
  const message = `What is hidden from ${nameOf(viewer)} shows in the timers after ${act.name}. ${advice}`;
  assertSame(inTwin.timers, inReal.timers, message);
}

/** Nothing if the act cannot happen there, or ends the game. */
function glanceAfter(
  before: Match,
  act: Act,
  viewer: Seat | null,
): Record<'timers' | 'facts' | 'rest', string> | undefined {
  const steps = act.stepsFrom(before);
  const now = afterAll(before, steps);
  if (steps.length === 0 || now.position.result) return undefined;
  const [facts = '', ...later] = steps.map((step) => JSON.stringify({ ...eventOf(step, viewer), turn: null }));
  const rest = JSON.stringify([
    later,
    viewOf(now, viewerAt(now, viewer)),
    now.setup.rules.scores?.(now.position.state),
  ]);
  return { timers: timersShown(now, before).join(', ') || 'no timer', facts, rest };
}
