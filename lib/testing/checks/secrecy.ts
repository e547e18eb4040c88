import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { chooseMove, sightOf } from '../../engine/bots.ts';
import type { Move } from '../../engine/contract.ts';
import { eventOf } from '../../engine/event.ts';
import { legalMovesOf, viewOf, type Match } from '../../engine/match.ts';
import type { Step } from '../../engine/position.ts';
import type { Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { LEVELS } from '../../engine/setup.ts';
import { candidatesAt } from '../candidates.ts';
import {
  assertSame,
  attempt,
  BOT_SHARE,
  forSampledPositions,
  playListed,
  viewersOf,
  type TestRun,
} from '../playthrough.ts';

type Viewer = Seat | null;

export function nothingHiddenShows(run: TestRun): void {
  let changedAnything = false;
  forSampledPositions(run, (real, game, random) => {
    for (const viewer of viewersOf(real)) {
      const twin = disguised(run, real, viewer, random);
      changedAnything ||= !isDeepStrictEqual(twin.position.state, real.position.state);
      const [shown, shownInTwin] = [shownTo(real, viewer), shownTo(twin, viewer)];
      for (const part in shown) assertAlike(shownInTwin[part], shown[part], part, viewer);
      for (const move of legalMovesOf(real)) assertSameEvent(run, real, twin, move, viewer);
      if (viewer !== real.position.turn) continue;
      for (const move of candidatesAt(run, real, game, random)) {
        assertAlike(refusalOf(twin, move), refusalOf(real, move), `refusal of ${JSON.stringify(move)}`, viewer);
      }
    }
  });
  assert.ok(changedAnything, 'disguise() never changed a state, so nothing was tested.');
}

export function botsIgnoreWhatIsHidden(run: TestRun): void {
  const { bots } = run;
  assert.ok(bots);
  forSampledPositions(
    run,
    (real, _, random) => {
      const { turn } = real.position;
      const twin = disguised(run, real, turn, random);
      for (const level of LEVELS) {
        const [move, inTwin] = [real, twin].map((match) => chooseMove(bots, level, sightOf(match)));
        assertAlike(inTwin, move, `${level} bot's move`, turn);
      }
    },
    BOT_SHARE,
  );
}

function disguised(run: TestRun, { setup, position }: Match, viewer: Viewer, random: Random): Match {
  return { setup, position: { ...position, state: run.disguise?.(position.state, viewer, random) } };
}

function shownTo(match: Match, viewer: Viewer): Record<string, unknown> {
  const { rules } = match.setup;
  const { state } = match.position;
  return {
    'legal moves': legalMovesOf(match, viewer),
    view: viewOf(match, viewer),
    memory: viewer === null ? undefined : rules.memory?.(state, viewer),
    scores: rules.scores?.(state),
    turn: rules.turn?.(state),
    result: rules.result(state),
  };
}

/**
 * A move may uncover something, as when a card is laid down, and then the two games may differ. So an event leaks
 * only if it differs between them while everything else that the viewer sees afterwards is the same.
 */
function assertSameEvent(run: TestRun, real: Match, twin: Match, move: Move, viewer: Viewer): void {
  const inTwin = attempt(twin, move);
  if (!inTwin.ok) return;
  const step = playListed(real, move);
  const after = ({ position }: Step): unknown => shownTo({ setup: real.setup, position }, viewer);
  const event = (of: Step): unknown =>
    Object.entries(eventOf(of, viewer)).filter(([field]) => !run.reveals?.includes(field));
  if (isDeepStrictEqual(event(inTwin.value), event(step)) || !isDeepStrictEqual(after(inTwin.value), after(step)))
    return;
  assertAlike(event(inTwin.value), event(step), `event of ${JSON.stringify(move)}`, viewer);
}

function refusalOf(match: Match, move: Move): string | null {
  const outcome = attempt(match, move);
  return outcome.ok ? null : outcome.reason;
}

/** As text, because even the order of an object's keys reaches the viewer. */
function assertAlike(inTwin: unknown, inReal: unknown, what: string, viewer: Viewer): void {
  const who = viewer === null ? 'a spectator' : `seat ${viewer}`;
  assertSame(JSON.stringify(inTwin), JSON.stringify(inReal), `What is hidden from ${who} shows in the ${what}.`);
}
