import { sightOf } from '../../../lib/engine/bots.ts';
import { playMove, startMatch } from '../../../lib/engine/match.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import { pigBots } from '../../../lib/rules/pig/bots.ts';
import { chancesInRace } from '../../../lib/rules/pig/race.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { solveEveryState } from './fullSolution.ts';
import { policyOf, sightAt } from './sights.ts';

/** The lowest turn total that a level banks; Infinity if it rolls on to the target. */
function holdsAt(level, scores, settings = {}) {
  for (let turnTotal = 0; scores[0] + turnTotal < (settings.target ?? 100); turnTotal++) {
    if (pigBots[level](sightAt(scores, turnTotal, settings)).move === 'hold') return turnTotal;
  }
  return Infinity;
}

test.each([
  ['easy', 10],
  ['medium', 20],
])('%s holds at %i whatever the scores', (level, limit) => {
  expect(holdsAt(level, [0, 0])).toBe(limit);
  expect(holdsAt(level, [40, 299, 7], { target: 300, dice: 2 })).toBe(limit);
});

describe('hard, beyond the solved game', () => {
  test('risks more when behind or against more players, and less when ahead', () => {
    const level = holdsAt('hard', [20, 20, 20]);
    expect(holdsAt('hard', [20, 70, 20])).toBeGreaterThan(level);
    expect(holdsAt('hard', Array(10).fill(20))).toBeGreaterThan(level);
    expect(holdsAt('hard', [50, 0, 0])).toBeLessThan(level);
  });

  test('goes for the target when a rival is about to win, unless that rival is out', () => {
    expect(holdsAt('hard', [50, 10, 99])).toBe(Infinity);
    expect(holdsAt('hard', [50, 10, 99], { out: [2] })).toBe(holdsAt('hard', [50, 10]));
  });

  test.each([
    ['won', [900, 0]],
    ['lost', [0, ...Array(9).fill(999)]],
  ])('plays steadily in a game that is as good as %s', (_, scores) => {
    expect(holdsAt('hard', scores, { target: 1000 })).toBe(20);
  });

  test('plays the last 100 points of a longer game as the solved one', () => {
    expect(holdsAt('hard', [900, 900], { target: 1000 })).toBe(21);
    expect(holdsAt('hard', [941, 949], { target: 1000 })).toBe(holdsAt('hard', [41, 49]));
  });

  test('knows exactly what holding is worth if everyone plays steadily afterwards', () => {
    const steady = solveEveryState(60, [policyOf('medium', 60), policyOf('medium', 60)]);
    const { hold } = chancesInRace({ target: 60, dice: 1, own: 13, turnTotal: 9, rivals: [31] });
    expect(hold).toBeCloseTo(steady.chances(13, 31, 9).hold, 9);
  });

  test('counts the chance of two 1s, with nothing but a winning roll to go for', () => {
    // Any roll without a 1 wins, so the first mover wins at once 25 times in 36.
    const race = { target: 1000, dice: 2, own: 999, turnTotal: 0, rivals: [999] };
    const { roll, hold } = chancesInRace(race);
    const afterWipe = chancesInRace({ ...race, own: 0 }).hold;
    expect(roll).toBeCloseTo((25 + 10 * hold + afterWipe) / 36, 12);
    expect(afterWipe).toBeLessThan(hold / 10);
  });

  test.each([30, 60])('has the better exact odds against medium in a game for two to %i', (target) => {
    const { movingFirst, movingSecond } = solveEveryState(target, [
      policyOf('hard', target),
      policyOf('medium', target),
    ]);
    expect((movingFirst + movingSecond) / 2).toBeGreaterThan(0.51);
  });

  test.each([
    { players: 3, options: { target: 50 } },
    { players: 6, options: { target: 40, dice: 2 } },
    { players: 10, options: { target: 40 } },
  ])('wins clearly more than its share against medium with $players players and $options', ({ players, options }) => {
    const games = 300;
    let wins = 0;
    for (let game = 0; game < games; game++) {
      let match = startMatch(pig, { seed: String(game).padStart(64, '0'), players, options });
      while (!match.position.result) {
        const level = match.position.turn === game % players ? 'hard' : 'medium';
        match = unwrap(playMove(match, pigBots[level](sightOf(match)))).match;
      }
      if (match.position.result.winner === game % players) wins++;
    }
    const standardError = Math.sqrt(games * (players - 1)) / players;
    expect(wins).toBeGreaterThan(games / players + 2 * standardError);
  });
});
