// Checks on rules with `awaiting`, under which several seats may move on one version.
import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { Move } from '../../engine/contract.ts';
import { awaitingOf, decisionOf, moversOf } from '../../engine/decisions.ts';
import { remainingOf } from '../../engine/endings.ts';
import { legalMovesOf, type Match } from '../../engine/match.ts';
import { pick, shuffle, type Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { teamsOf } from '../../engine/setup.ts';
import { attempt, playListed } from '../attempts.ts';
import { assertReadable, supposing } from '../failures.ts';
import { forSampledPositions, sortedTexts, type TestRun, type Visitor } from '../testRun.ts';
import { afterAll, withInstants } from '../time.ts';
import {
  IF_PUBLIC,
  isDeclaredPublic,
  MOVES_TRIED,
  nameOfMove,
  secretMovesOf,
  someSteps,
  staysOpen,
} from './choices.ts';

/** The engine refuses a seat that has no legal move. So what can go wrong is that the rules give every seat some. */
export function seatsHaveTheirOwnMoves(run: TestRun): void {
  let toldApart = false;
  const hasRivalOutOfTurn = (match: Match): boolean =>
    outOfTurnRivalOf(match) !== undefined && legalMovesOf(match).length > 0;
  const visit = (match: Match): void => {
    const [awaited, rival] = [match.position.turn, outOfTurnRivalOf(match)] as [Seat, Seat];
    const legal = legalMovesOf(match, awaited);
    const [byAwaited, byRival] = [awaited, rival].map((seat) =>
      legalMovesOf(match, seat)
        .slice(0, MOVES_TRIED)
        .map((move) => playListed(match, seat, move).position.state),
    );
    toldApart ||= !isDeepStrictEqual(legalMovesOf(match, rival), legal) || !isDeepStrictEqual(byRival, byAwaited);
  };
  forSampledPositions(run, visit, { where: hasRivalOutOfTurn });
  if (toldApart) return;
  const fail = (match: Match): never =>
    assert.fail(
      `Seat ${outOfTurnRivalOf(match)} can make the moves of seat ${match.position.turn} for it, here and wherever ` +
        'else it was tried. legalMoves(state, seat) should give an empty list for a seat that may not move.',
    );
  forSampledPositions(run, fail, { where: hasRivalOutOfTurn });
}

/** Under `turn`, rules may ignore the seat, since the engine lets only one move. That stops holding when it gives null. */
export function pausesStopPlay(run: TestRun): void {
  const madeOnTurn = new Set(
    run.played.flatMap(({ snapshots }) =>
      snapshots.flatMap(({ step }, index) =>
        step && snapshots[index - 1]?.position.turn !== null ? nameOfMove(step) : [],
      ),
    ),
  );
  const visit = (match: Match): void => {
    const teams = teamsOf(match.setup);
    const [seat, ...others] = moversOf(match) as [Seat, ...Seat[]];
    const rival = others.find((other) => !teams || teams[other] !== teams[seat]);
    if (rival === undefined) return;
    for (const move of legalMovesOf(match, seat).filter(({ move: name }) => madeOnTurn.has(name))) {
      const [step, byRival] = [playListed(match, seat, move), attempt(match, rival, move)];
      if (!byRival.ok || isDeclaredPublic(run, step)) continue;
      assert.ok(
        !isDeepStrictEqual(byRival.value.position.state, step.position.state),
        `While turn() gives null, seats ${seat} and ${rival} can both play ${JSON.stringify(move)}, as if on turn. ` +
          'legalMoves(state, seat) should give an empty list for a seat that may not move. ' +
          'If anyone may make that move then, name it in `publicMoves`.',
      );
    }
  };
  forSampledPositions(run, visit, { where: (match) => match.position.turn === null && moversOf(match).length > 1 });
}

/** A seat that is neither awaited nor out, and is not on the side of the seat that has been awaited the longest. */
function outOfTurnRivalOf(match: Match): Seat | undefined {
  const teams = teamsOf(match.setup);
  const isRival = (seat: Seat): boolean => !teams || teams[seat] !== teams[match.position.turn ?? 0];
  return remainingOf(match).find((seat) => !decisionOf(match.position, seat) && isRival(seat));
}

/**
 * A move that was sent on an earlier version is judged on the latest. It is fair to refuse it if its seat lost a race
 * in plain sight. It is not if the move that came first was a secret one, or dealt or rolled afresh.
 */
export function openDecisionsHold(run: TestRun): void {
  const secret = secretMovesOf(run);
  const visit: Visitor = (before, _, random) => {
    const mover = pick(moversOf(before), random);
    for (const step of someSteps(run, before, mover, random)) {
      const isSecret = secret.has(nameOfMove(step));
      const now = afterAll(before, withInstants(before, step));
      const drew = now.position.drawn > before.position.drawn;
      const isRace = isDeclaredPublic(run, step) || !(isSecret || drew);
      for (const seat of awaitingOf(before).filter((each) => each !== mover && decisionOf(now.position, each))) {
        supposing(step.entry, () => {
          if (staysOpen(before, now, seat)) assertMovesRemain(now, seat, lostBy(seat, before, now, random), isRace);
          else if (isSecret && !decisionOf(now.position, mover)) assertIsNew(seat, before, now);
        });
      }
    }
  };
  forSampledPositions(run, visit, { where: (match) => moversOf(match).length > 1 });
}

/** A few of the moves that were listed for a seat, and no longer are. */
function lostBy(seat: Seat, before: Match, now: Match, random: Random): Move[] {
  const kept = new Set(sortedTexts(legalMovesOf(now, seat)));
  const lost = legalMovesOf(before, seat).filter((move) => !kept.has(JSON.stringify(move)));
  return shuffle(lost, random).slice(0, MOVES_TRIED);
}

function assertMovesRemain(now: Match, seat: Seat, moves: readonly Move[], isRace: boolean): void {
  for (const move of moves) {
    const outcome = attempt(now, seat, move);
    if (outcome.ok) continue;
    assertReadable(move, outcome.reason);
    assert.ok(
      isRace,
      `This move takes ${JSON.stringify(move)} away from seat ${seat}, whose decision stays open: ${outcome.reason}\n` +
        `If it gives seat ${seat} a new decision to make, return newTurn. ${IF_PUBLIC}`,
    );
  }
}

function assertIsNew(seat: Seat, before: Match, now: Match): void {
  assert.ok(
    !isDeepStrictEqual(legalMovesOf(now, seat), legalMovesOf(before, seat)),
    `This move returns newTurn while seat ${seat} has the same choice to make, so a move that seat ${seat} sent at ` +
      `the same moment would be refused as stale. Return newTurn once all have chosen. ${IF_PUBLIC}`,
  );
}
