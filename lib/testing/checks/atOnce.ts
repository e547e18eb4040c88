// Checks on rules with `awaiting`, under which several seats may move on one version.
import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { Move } from '../../engine/contract.ts';
import { awaitingOf, decisionOf } from '../../engine/decisions.ts';
import { legalMovesOf, type Match } from '../../engine/match.ts';
import type { Step } from '../../engine/position.ts';
import { pick, seededRandom, shuffle, type Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { teamsOf } from '../../engine/setup.ts';
import { after, assertReadable, attempt, isOpen, moveOf, moversOf, playListed } from '../attempts.ts';
import { acceptedForms } from '../forms.ts';
import { nameOf } from '../guard.ts';
import { presentOf, supposing } from '../playthrough.ts';
import { assertSame, forSampledPositions, sortedTexts, viewersOf, type TestRun } from '../testRun.ts';
import { botMoves, eventFor, shownTo } from './secrecy.ts';

/** How many of a seat's moves are tried at a position. */
const MOVES_TRIED = 4;
const IF_PUBLIC = 'If it is made in plain sight, name it in `publicMoves`.';

/** The engine refuses a seat that has no legal move. So what can go wrong is that the rules give every seat some. */
export function seatsHaveTheirOwnMoves(run: TestRun): void {
  let toldApart = false;
  const hasRivalOutOfTurn = (match: Match): boolean => outOfTurnRivalOf(match) !== undefined;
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

/** A seat that is neither awaited nor out, and is not on the side of the seat that has been awaited the longest. */
function outOfTurnRivalOf(match: Match): Seat | undefined {
  const teams = teamsOf(match.setup);
  const isRival = (seat: Seat): boolean => !teams || teams[seat] !== teams[match.position.turn ?? 0];
  return presentOf(match).find((seat) => !decisionOf(match.position, seat) && isRival(seat));
}

/** A move that was sent on an earlier version is judged on the latest, so it should still be there to be made. */
export function openDecisionsHold(run: TestRun): void {
  forSampledPositions(
    run,
    (match, _, random) => {
      for (const mover of moversOf(match)) {
        for (const step of someSteps(run, match, mover, random)) {
          const others = awaitingOf(match).filter((seat) => seat !== mover && decisionOf(step.position, seat));
          for (const seat of others) supposing(step.entry, () => assertDecisionHolds(run, match, step, seat, random));
        }
      }
    },
    { where: (match) => moversOf(match).length > 1 },
  );
}

function assertDecisionHolds(run: TestRun, before: Match, step: Step, seat: Seat, random: Random): void {
  const now = after(before, step);
  const had = legalMovesOf(before, seat);
  const has = new Set(sortedTexts(legalMovesOf(now, seat)));
  const unlisted = had.filter((move) => !has.has(JSON.stringify(move)));
  if (!staysOpen(before, now, seat)) {
    const moverIsDone = decisionOf(before.position, step.entry.seat) && !decisionOf(now.position, step.entry.seat);
    assert.ok(
      isPublic(run, step) || !moverIsDone || unlisted.length > 0,
      `This move returns newTurn while seat ${seat} has the same choice to make, so a move that seat ${seat} sent ` +
        `at the same moment would be refused as stale. Return newTurn once all have chosen. ${IF_PUBLIC}`,
    );
    return;
  }
  for (const move of shuffle(unlisted, random).slice(0, MOVES_TRIED)) {
    const outcome = attempt(now, seat, move);
    if (outcome.ok) continue;
    assertReadable(move, outcome.reason);
    assert.ok(
      isPublic(run, step),
      `This move takes ${JSON.stringify(move)} away from seat ${seat}, whose decision stays open: ${outcome.reason}\n` +
        `If it gives seat ${seat} a new decision to make, return newTurn. ${IF_PUBLIC}`,
    );
  }
}

/** Whatever one seat chooses, everyone else must be shown the same until the last of those choosing with it has. */
export function choicesStayHidden(run: TestRun): void {
  const botsAsked = new Set<unknown>();
  forSampledPositions(
    run,
    (match, game, random) => {
      const chooser = pick(awaitingOf(match), random);
      const choices = someSteps(run, match, chooser, random).filter((step) => !isPublic(run, step));
      if (choices.length < 2) return;
      const asksBots = !botsAsked.has(game);
      botsAsked.add(game);
      const [first, ...others] = choices.map((step) => ({
        move: JSON.stringify(moveOf(step)),
        shown: supposing(step.entry, () => shownAfter(run, match, moveOf(step) as Move, chooser, asksBots)),
      }));
      for (const other of others) {
        for (const [what, shown] of other.shown) {
          if (!first?.shown.has(what)) continue;
          const choice = `Whether seat ${chooser} chose ${other.move} or ${first.move}`;
          const message = `${choice} shows in ${what}, while others are still choosing. ${IF_PUBLIC}`;
          assertSame(shown, first.shown.get(what), message);
        }
      }
    },
    { where: (match) => awaitingOf(match).length > 1 },
  );
}

/** All that the others are shown after a choice, and after each further choice but the last, under a name for each. */
function shownAfter(run: TestRun, start: Match, choice: Move, chooser: Seat, asksBots: boolean): Map<string, string> {
  const shown = new Map<string, string>();
  const teams = teamsOf(start.setup);
  // The same for every choice, so that the other seats go on alike.
  const random = seededRandom(`${start.setup.seed}:${start.position.version}`);
  let viewers = viewersOf(start).filter((viewer) => viewer !== chooser);
  let step = playListed(start, chooser, choice);
  for (let moves = 0; ; moves++) {
    const now = after(start, step);
    const undecided = awaitingOf(start).filter((seat) => staysOpen(start, now, seat));
    if (undecided.length === 0) return shown;
    // `secretsFor` is how rules show a choice on purpose: to a partner, or to a seat that has made its own.
    const mayBeTold = (seat: Seat): boolean => !undecided.includes(seat) || (!!teams && teams[seat] === teams[chooser]);
    viewers = viewers.filter((viewer) => viewer === null || !step.secretsFor?.[viewer] || !mayBeTold(viewer));
    for (const viewer of viewers) {
      const parts: Record<string, unknown> = { event: eventFor(run, step, viewer), ...shownTo(now, viewer) };
      if (asksBots && moves === 0 && viewer === undecided[0]) Object.assign(parts, botMoves(run, now, viewer));
      const when = moves === 0 ? '' : ` once ${moves} more had chosen`;
      for (const part in parts) shown.set(`the ${part} for ${nameOf(viewer)}${when}`, JSON.stringify(parts[part]));
    }
    const next = pick(undecided, random);
    step = playListed(now, next, pick(legalMovesOf(now, next), random));
    if (isPublic(run, step)) return shown;
  }
}

/** A few of the things that a seat can do, with an unlisted form of each open move among them. */
function someSteps(run: TestRun, match: Match, seat: Seat, random: Random): Step[] {
  return shuffle(legalMovesOf(match, seat), random)
    .slice(0, MOVES_TRIED)
    .flatMap((listed) => {
      const [other, another] = isOpen(match, listed) ? acceptedForms(run, match, seat, listed, random) : [];
      return [playListed(match, seat, listed), other ?? [], another ?? []].flat();
    });
}

function staysOpen(before: Match, now: Match, seat: Seat): boolean {
  return decisionOf(now.position, seat)?.version === decisionOf(before.position, seat)?.version;
}

function isPublic({ publicMoves = [] }: TestRun, step: Step): boolean {
  return publicMoves.includes(moveOf(step)?.move ?? '');
}
