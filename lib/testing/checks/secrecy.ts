import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { botRandomOf, chooseMove, sightOf } from '../../engine/bots.ts';
import type { Move } from '../../engine/contract.ts';
import { decisionOf, moversOf } from '../../engine/decisions.ts';
import { nameOf } from '../../engine/dev/returns.ts';
import { eventOf } from '../../engine/event.ts';
import { legalMovesOf, viewOf, type Match } from '../../engine/match.ts';
import { instantEntry, vacantOf } from '../../engine/openTable.ts';
import type { Step } from '../../engine/position.ts';
import type { Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { LEVELS, type Level } from '../../engine/setup.ts';
import { namedTimers, timersOf } from '../../engine/timers.ts';
import { attempt } from '../attempts.ts';
import { candidatesAt } from '../candidates.ts';
import { assertSame } from '../failures.ts';
import { forSampledPositions, viewerAt, viewersOf, type TestRun, type Visitor } from '../testRun.ts';
import { afterAll, fireSoonest, mayFire, withInstants } from '../time.ts';
import { forSampledBots } from './bots.ts';
import { assertSameTimers, MOST_TWINS, timersShown, type Act } from './timers.ts';

type Viewer = Seat | null;

export function nothingHiddenShows(run: TestRun): void {
  let changedAnything = false;
  const visit: Visitor = (real, game, random) => {
    const movers = moversOf(real);
    const acts = actsAt(real);
    for (const viewer of viewersOf(real)) {
      const twin = disguised(run, real, viewer, random);
      changedAnything ||= !isDeepStrictEqual(twin.position.state, real.position.state);
      if (!instantEntry(real)) {
        const [shown, shownInTwin] = [shownTo(real, viewer), shownTo(twin, viewer)];
        for (const part in shown) assertAlike(shownInTwin[part], shown[part], part, viewer);
      }
      const made = [twin];
      const twins = function* (): Generator<Match> {
        for (let count = 0; count < MOST_TWINS; count++) yield (made[count] ??= disguised(run, real, viewer, random));
      };
      for (const act of acts) {
        assertSameEvent(run, real, twin, act, viewer);
        if (run.rules.timers) assertSameTimers(real, twins(), act, viewer);
      }
      if (viewer === null || !movers.includes(viewer)) continue;
      for (const move of candidatesAt(run, real, viewer, game, random)) {
        const [inTwin, inReal] = [twin, real].map((match) => refusalOf(match, viewer, move));
        assertAlike(inTwin, inReal, `refusal of ${JSON.stringify(move)}`, viewer);
      }
    }
  };
  forSampledPositions(run, visit);
  // A window may open only once in a long game.
  forSampledPositions(run, visit, {
    share: 0.5,
    where: (now, next) => !!(now.position.timers ?? next.position.timers),
  });
  assert.ok(changedAnything, 'disguise() never changed a state, so nothing was tested.');
}

export function botsIgnoreWhatIsHidden(run: TestRun): void {
  forSampledBots(run, (real, seat, random) => {
    const [moves, inTwin] = [real, disguised(run, real, seat, random)].map((match) => botMoves(run, match, seat));
    for (const whose in moves) assertAlike(inTwin?.[whose], moves[whose], whose, seat);
  });
}

/** What each level would play, in turn or out of it, under a name for each. */
export function botMoves({ bots }: TestRun, match: Match, seat: Seat): Record<string, unknown> {
  if (!bots) return {};
  const isAwaited = decisionOf(match.position, seat);
  const choose = (level: Level): unknown => {
    const [sight, random] = [sightOf(match, seat), botRandomOf(match, seat)];
    return isAwaited ? chooseMove(bots, level, sight, random) : bots.outOfTurn?.(sight, random as Random, level);
  };
  return Object.fromEntries(
    LEVELS.map((level) => [`${level} bot's move${isAwaited ? '' : ' out of turn'}`, choose(level)]),
  );
}

export function disguised(run: TestRun, { setup, position }: Match, viewer: Viewer, random: Random): Match {
  return { setup, position: { ...position, state: run.disguise?.(position.state, viewer, random) } };
}

/** With `before`, it also says which timers have started since. */
export function shownTo(match: Match, seat: Viewer, before = match): Record<string, unknown> {
  const viewer = viewerAt(match, seat);
  const { rules } = match.setup;
  const { state } = match.position;
  const result = rules.result(state);
  const hasClock = !result && decisionOf(match.position, viewer) && !instantEntry(match);
  return {
    'legal moves': legalMovesOf(match, viewer),
    view: viewOf(match, viewer),
    memory: viewer === null ? undefined : rules.memory?.(state, viewer),
    scores: rules.scores?.(state),
    timers: result ? null : timersShown(match, before),
    turn: result ? null : rules.turn?.(state),
    'awaited seats': result ? null : rules.awaiting?.(state).toSorted(),
    'eliminated seats': rules.eliminated?.(state),
    'vacant seats': rules.vacant && vacantOf(match),
    'default move': hasClock ? rules.defaultMove?.(state, viewer as Seat) : undefined,
    result,
  };
}

/** Without the fields that show hidden things on purpose. */
export function eventFor({ reveals = [] }: TestRun, step: Step, viewer: Viewer): unknown {
  return Object.fromEntries(Object.entries(eventOf(step, viewer)).filter(([field]) => !reveals.includes(field)));
}

function actsAt(real: Match): Act[] {
  const moves = moversOf(real).flatMap((seat) =>
    legalMovesOf(real, seat).map((move): Act => ({
      name: JSON.stringify(move),
      stepsFrom(match) {
        const outcome = attempt(match, seat, move);
        return outcome.ok ? withInstants(match, outcome.value) : [];
      },
    })),
  );
  const timers = timersOf(real)
    .slice(0, mayFire(real) ? 1 : 0)
    .map(({ name }): Act => ({
      name: `the timer ${name}`,
      stepsFrom(match) {
        const isNamed = namedTimers(match.setup.rules, match.position.state).some((timer) => timer.name === name);
        return isNamed && mayFire(match) ? withInstants(match, fireSoonest(match)) : [];
      },
    }));
  return [...moves, ...timers];
}

/**
 * A move may uncover something, as when a card is laid down, and then the two games may differ. So an event leaks
 * only if it differs between them while everything else that the viewer sees afterwards is the same.
 */
function assertSameEvent(run: TestRun, real: Match, twin: Match, act: Act, viewer: Viewer): void {
  const inTwin = act.stepsFrom(twin);
  if (inTwin.length === 0) return;
  const both = [inTwin, act.stepsFrom(real)];
  const [twinEvent, realEvent] = both.map(([step]) => step && eventFor(run, step, viewer));
  if (isDeepStrictEqual(twinEvent, realEvent)) return;
  const [twinShown, realShown] = both.map((steps) => shownTo(afterAll(real, steps), viewer));
  if (!isDeepStrictEqual(twinShown, realShown)) return;
  assertAlike(twinEvent, realEvent, `event of ${act.name}`, viewer);
}

function refusalOf(match: Match, seat: Seat, move: Move): string | null {
  const outcome = attempt(match, seat, move);
  return outcome.ok ? null : outcome.reason;
}

/** As text, because even the order of an object's keys reaches the viewer. */
function assertAlike(inTwin: unknown, inReal: unknown, what: string, viewer: Viewer): void {
  const who = nameOf(viewer);
  assertSame(JSON.stringify(inTwin), JSON.stringify(inReal), `What is hidden from ${who} shows in the ${what}.`);
}
