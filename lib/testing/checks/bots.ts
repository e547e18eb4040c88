import assert from 'node:assert';
import { botRandomOf, chooseMove, sightOf, type Sight } from '../../engine/bots.ts';
import { awaitedIn, awaitingOf, decisionOf, moversOf } from '../../engine/decisions.ts';
import { legalMovesOf, viewOf, type Match } from '../../engine/match.ts';
import { pendingEntry } from '../../engine/openTable.ts';
import { pick, type Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { LEVELS } from '../../engine/setup.ts';
import { isSameValue } from '../../store/values.ts';
import { attempt } from '../attempts.ts';
import { assertSame, withContext } from '../failures.ts';
import { outOfTurnStep } from '../playthrough.ts';
import { COSTLY, forSampledPositions, sortedTexts, type TestRun } from '../testRun.ts';
import { forbidMutation } from './purity.ts';

/** The seats that a server would ask for a move, if bots held them. */
function askedOf({ bots }: TestRun, match: Match): Seat[] {
  return moversOf(match).filter((seat) => bots?.outOfTurn || decisionOf(match.position, seat));
}

/** Seats that are not awaited are sampled apart, since few positions may have one. */
export function forSampledBots(run: TestRun, visit: (match: Match, seat: Seat, random: Random) => void): void {
  for (const isAwaited of run.bots?.outOfTurn ? [true, false] : [true]) {
    const seatsOf = (match: Match): Seat[] =>
      moversOf(match).filter((seat) => awaitingOf(match).includes(seat) === isAwaited);
    const where = (match: Match): boolean => seatsOf(match).length > 0;
    forSampledPositions(run, (match, _, random) => visit(match, pick(seatsOf(match), random), random), {
      share: COSTLY,
      where,
    });
  }
}

export function botsPlayLegally(run: TestRun): void {
  assert.ok(run.bots);
  const bots = forbidMutation(run.bots);
  assertSame(bots.rules, run.rules.contract.id, 'These bots say that they play another game.');
  const missing = LEVELS.find((level) => typeof bots[level] !== 'function');
  assert.ok(!missing, `These bots have no \`${missing}\` function.`);
  forSampledBots(run, (match, seat) => {
    if (!decisionOf(match.position, seat)) return LEVELS.forEach((level) => outOfTurnStep(bots, level, match, seat));
    const sight = sightOf(match, seat);
    for (const level of LEVELS) {
      const move = chooseMove(bots, level, sight, botRandomOf(match, seat));
      const outcome = attempt(match, seat, move);
      if (!outcome.ok)
        assert.fail(`The ${level} bot chose ${JSON.stringify(move)}, which is refused: ${outcome.reason}`);
    }
    if (!bots.solution?.covers(match.setup.seats.length, sight.options)) return;
    const odds = bots.solution.odds(sight);
    const priced = sortedTexts(odds.map(({ move }) => move));
    assertSame(priced, sortedTexts(sight.legalMoves), 'The odds are not those of the legal moves.');
    for (const { winChance } of odds) assert.ok(winChance >= 0 && winChance <= 1, `${winChance} is not a chance.`);
  });
}

export function imaginedStatesFit(run: TestRun): void {
  assert.ok(run.bots);
  const bots = forbidMutation(run.bots);
  forSampledPositions(run, (real, _, random) => {
    for (const seat of askedOf(run, real)) {
      const sight = sightOf(real, seat);
      const imagined = { ...real, position: { ...real.position, state: bots.imagine?.(sight, random) } };
      withContext(
        () => assertFitsSight(imagined, seat, sight),
        () => `in a state from imagine() for seat ${seat}`,
      );
    }
  });
}

function assertFitsSight(imagined: Match, seat: Seat, { view, legalMoves }: Sight): void {
  const { rules } = imagined.setup;
  const { state } = imagined.position;
  assert.ok(!rules.result(state), 'The game is over.');
  assert.ok(!pendingEntry(imagined), `vacant() names seat ${pendingEntry(imagined)?.seat}, which somebody holds.`);
  const isAwaited = decisionOf(imagined.position, seat) !== undefined;
  const fault = isAwaited ? 'does not wait for that seat' : 'waits for that seat, which was asked out of turn';
  assert.ok(awaitedIn(rules, state).includes(seat) === isAwaited, `The game ${fault}.`);
  assertSame(viewOf(imagined, seat, [...legalMoves]), view, 'The view is not the one that it had.', isSameValue);
  const message = 'The legal moves are not those that it had.';
  assertSame(sortedTexts(legalMovesOf(imagined, seat)), sortedTexts(legalMoves), message);
}
