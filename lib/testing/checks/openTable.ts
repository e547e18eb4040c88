// Checks on rules with `admit`, at whose table people come and go.
import assert from 'node:assert';
import { legalMovesOf, moversOf } from '../../engine/decisions.ts';
import { remainingOf } from '../../engine/endings.ts';
import { startMatch, type Match } from '../../engine/match.ts';
import { emptySeatsOf, pendingEntry, vacantOf } from '../../engine/openTable.ts';
import { pick } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { seatOptionsOf } from '../../engine/setup.ts';
import { instantTimer } from '../../engine/timers.ts';
import { after, isOpen, playListed, type Playthrough, type Snapshot } from '../attempts.ts';
import { someSeatOptions } from '../candidates.ts';
import { assertReadable, supposing } from '../failures.ts';
import { assertPlayable } from '../playthrough.ts';
import { broughtTo, GIVE_OTHERS, isAtRest, isIdle, triedIn, tryToSit } from '../seating.ts';
import { forEachPosition, forSampledPositions, type TestRun, type Visitor } from '../testRun.ts';
import { afterAll, withInstants } from '../time.ts';
import { assertViewsFit } from './data.ts';

/** How many seat options are made up from the contract at one position. */
const GENERATED = 4;
/** How many states of an idle table are searched for a way on. */
const MOST_STATES = 200;

export function vacanciesAreRight(run: TestRun): void {
  forEachPosition(run, assertVacancies);
}

function assertVacancies(match: Snapshot): void {
  const { step, position } = match;
  // The rules are not told when a table is closed.
  if (position.closing) return;
  const vacant = vacantOf(match);
  const missing = emptySeatsOf(match).find((seat) => !vacant.includes(seat));
  assert.ok(
    missing === undefined,
    step
      ? `Nobody holds seat ${missing}, but vacant() does not name it. A seat stays vacant until admit() fills it.`
      : `start() should give an empty table, but vacant() does not name seat ${missing}. Everyone comes in through admit().`,
  );
  const newcomer = step?.entry.type === 'join' ? (step.entry.seat as Seat) : undefined;
  assert.ok(
    newcomer === undefined || !vacant.includes(newcomer),
    `admit() has just accepted seat ${newcomer}, but vacant() still names it, so that player would leave at once.`,
  );
}

export function newcomersAreJudged(run: TestRun): void {
  const visit: Visitor = (match, game, random) => {
    const generated = someSeatOptions(run.rules.contract, GENERATED, random);
    for (const seatOptions of new Set([...broughtTo(game), ...generated].map((each) => JSON.stringify(each)))) {
      const outcome = tryToSit(match, pick(emptySeatsOf(match), random), JSON.parse(seatOptions));
      if (!outcome.ok) {
        assertReadable({ move: 'join', ...JSON.parse(seatOptions) }, outcome.reason);
        continue;
      }
      supposing(outcome.value.entry, () => {
        assertVacancies(after(match, outcome.value));
        const seated = afterAll(match, withInstants(match, outcome.value));
        assertPlayable(seated);
        assertViewsFit(seated);
      });
    }
  };
  const where = (match: Match): boolean =>
    emptySeatsOf(match).length > 0 && !pendingEntry(match) && !instantTimer(match.position);
  forSampledPositions(run, visit, { share: 0.5, where });

  const { min } = run.rules.contract.players;
  const wasMet = run.played.some(({ snapshots }) => snapshots.some((match) => remainingOf(match).length >= min));
  const tried = triedIn(run.played[0] as Playthrough);
  assert.ok(wasMet, `With ${tried}, no table ever had ${min} players, so little was tested. ${GIVE_OTHERS}`);
}

export function tablesDoNotStall(run: TestRun): void {
  forEachPosition(run, (match, game) => isAtRest(match) && assertNoStall(run, match, game));
  const where = (match: Match): boolean => isIdle(match) && !isAtRest(match);
  forSampledPositions(run, (match, game) => assertNoStall(run, match, game), { share: 0.5, where });
}

/** Rules do not say how many are enough. So the same people sit down at a new table, to see whether that one plays. */
function assertNoStall({ rules }: TestRun, match: Match, game: Playthrough): void {
  const present = remainingOf(match);
  let fresh: Match = startMatch(rules, game.settings);
  for (const seat of present) {
    const sat = tryToSit(fresh, seat, seatOptionsOf(match.setup, seat));
    if (!sat.ok) return;
    fresh = afterAll(fresh, withInstants(fresh, sat.value));
  }
  assert.ok(
    isIdle(fresh) || mayResume(match),
    `The table has stalled: nobody is awaited, no timer runs, and no move changes that. A new table would play with ` +
      `the same seats taken (${present.join(', ')}), so this one should go on too.`,
  );
}

/** Whether some series of moves, such as coming back from sitting out, starts play. True if there are too many to try. */
function mayResume(idle: Match): boolean {
  const keyOf = ({ position: { state, drawn } }: Match): string => JSON.stringify([state, drawn]);
  const reached = new Map([[keyOf(idle), idle]]);
  for (const match of reached.values()) {
    for (const seat of moversOf(match)) {
      for (const move of legalMovesOf(match, seat)) {
        const next = after(match, playListed(match, seat, move));
        if (!isIdle(next) || isOpen(match, move) || reached.size > MOST_STATES) return true;
        reached.set(keyOf(next), next);
      }
    }
  }
  return false;
}
