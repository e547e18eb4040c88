// A move shows something new if it comes out differently in two games that its player could not tell apart. One such
// twin comes from `disguise`. The others are forks.
import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { advance } from '../../engine/advance.ts';
import { moveContract, type Move } from '../../engine/contract.ts';
import { eventOf } from '../../engine/event.ts';
import { legalMovesOf, type Match } from '../../engine/match.ts';
import { seededRandom, shuffle, type Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { canUndo } from '../../engine/undo.ts';
import { after, attempt, isOpen, moveOf, type Playthrough, type Snapshot } from '../attempts.ts';
import { assertSame, withLocation } from '../failures.ts';
import { acceptedForms } from '../forms.ts';
import { forSampledPositions, type TestRun, type Visitor } from '../testRun.ts';
import { timedOf } from '../time.ts';
import { otherDraws, otherSecrets, type Fork } from './forks.ts';
import { disguised, shownTo } from './secrecy.ts';

/** How many of a seat's undoable moves are tried at one position. */
const MOVES_TRIED = 8;
/** A twin that nobody ever tells from the game is followed this far. */
const MOST_STEPS = 200;
/** If this many undoable moves were played and none could be undone, the rules are at fault. */
const ENOUGH_PLAYED = 50;
const MAY_UNDO = 'right to undo';

export function undoShowsNothingNew(run: TestRun): void {
  const visit: Visitor = (real, _, random) => {
    for (const seat of timedOf(real)) assertNothingNew(run, real, disguised(run, real, seat, random), seat, random);
  };
  const where = (match: Match): boolean => timedOf(match).some((seat) => undoableOf(match, seat).length > 0);
  if (run.disguise) forSampledPositions(run, visit, { where });
  for (const game of run.played) {
    const random = seededRandom(`undo:${game.settings.seed}`);
    for (const fork of [...otherDraws(run, game, random), ...otherSecrets(run, game, random)])
      follow(run, game, fork, random);
  }
}

/** A move that passes the turn is final, so marking it does nothing. */
export function someMoveCanBeUndone({ played, rules }: TestRun): void {
  const made = played
    .flatMap(({ snapshots }) => snapshots)
    .flatMap((now) => {
      const entry = now.step?.entry;
      if (entry?.type !== 'move' || entry.timedOut || !moveContract(rules.contract, entry.move.move)?.undoable)
        return [];
      return { name: entry.move.move, isFinal: !canUndo(now, entry.seat) };
    });
  assert.ok(
    made.length < ENOUGH_PLAYED || made.some(({ isFinal }) => !isFinal),
    `No move could ever be undone, though these are \`undoable\`: ${[...new Set(made.map(({ name }) => name))].join(', ')}. ` +
      'A move is final if it ends its turn, returns newTurn or draws from `random`.',
  );
}

function assertNothingNew(run: TestRun, real: Match, twin: Match, seat: Seat, random: Random): void {
  const listed = shuffle(undoableOf(real, seat), random).slice(0, MOVES_TRIED);
  const open = listed.find((move) => isOpen(real, move));
  const [one, another] = open ? acceptedForms(run, real, seat, open, random) : [];
  for (const move of [...listed, ...[one, another].flatMap((step) => (step && moveOf(step)) ?? [])]) {
    const [inReal, inTwin] = [real, twin].map((before) => {
      const outcome = attempt(before, seat, move);
      return outcome.ok ? seenBy(seat, after(before, outcome.value), before) : undefined;
    });
    // A move that is final, such as one that ends the deal, may show what it likes.
    if (!inReal || !inTwin || !(inReal[MAY_UNDO] || inTwin[MAY_UNDO])) continue;
    for (const part in inReal) {
      const message =
        `${JSON.stringify(move)} can be undone, but shows seat ${seat} something new in the ${part}. ` +
        'A player could look and take it back, so it must not be `undoable`.';
      assertSame(JSON.stringify(inTwin[part]), JSON.stringify(inReal[part]), message);
    }
  }
}

function undoableOf(match: Match, seat: Seat): Move[] {
  return legalMovesOf(match, seat).filter(({ move }) => moveContract(match.setup.rules.contract, move)?.undoable);
}

/** `reveals` does not count here: what is shown on purpose is new all the same. */
function seenBy(seat: Seat, now: Snapshot, before?: Match): Record<string, unknown> {
  const { step } = now;
  return {
    'own move': step?.entry.seat === seat && moveOf(step),
    event: step && eventOf(step, seat),
    ...shownTo(now, seat, before),
    [MAY_UNDO]: canUndo(now, seat),
  };
}

/** Plays the game's entries in the twin, and tries the moves of each seat that has seen the same in both so far. */
function follow(run: TestRun, game: Playthrough, fork: Fork, random: Random): void {
  const { snapshots } = game;
  let [twinBefore, twin] = [snapshots[fork.index - 1], fork.twin];
  let unaware = [...twin.setup.seats.keys()];
  const goesOnFrom = (index: number): boolean => {
    const [before, real, next] = [snapshots[index - 1], snapshots[index] as Snapshot, snapshots[index + 1]?.step];
    if (!next || isDeepStrictEqual(twin.position.state, real.position.state)) return false;
    unaware = unaware.filter(
      (seat) => JSON.stringify(seenBy(seat, twin, twinBefore)) === JSON.stringify(seenBy(seat, real, before)),
    );
    if (unaware.length === 0) return false;
    for (const seat of timedOf(real)) if (unaware.includes(seat)) assertNothingNew(run, real, twin, seat, random);
    const outcome = advance(twin.setup, twin.position, next.entry);
    if (outcome.ok) [twinBefore, twin] = [twin, after(twin, outcome.value)];
    return outcome.ok;
  };
  for (let index = fork.index; index < fork.index + MOST_STEPS; index++) {
    if (!withLocation(game, index, () => goesOnFrom(index))) return;
  }
}
