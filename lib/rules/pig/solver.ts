import { rollOdds, solveTurn, type Chances } from './turn.ts';

/** The solved game is for two players and one die, to this target. */
export const SOLVED_TARGET = 100;

const SETTLED = 1e-14;

/** The chance to win of the player who is about to start a turn, by their score and their opponent's. */
export type OpeningChance = (own: number, other: number) => number;

/** The chances at the start of each turn are all that it takes to play any one turn perfectly. */
export function chancesInTurn(opening: OpeningChance, own: number, other: number, turnTotal: number): Chances {
  return solveTurn({
    odds: rollOdds(1),
    turnTotal,
    need: SOLVED_TARGET - own,
    afterBanking: (points) => 1 - opening(other, own + points),
    afterWipe: 0,
  });
}

/**
 * The opening chances under perfect play, as rows by the mover's score. Scores never fall, so they are solved from
 * the highest down. Only the two sides of one pair of scores depend on each other, through a bust, and these are
 * worked out in turn until they settle.
 */
export function solvePig(): Float64Array[] {
  const rows = Array.from({ length: SOLVED_TARGET }, () => new Float64Array(SOLVED_TARGET));
  const opening: OpeningChance = (own, other) => rows[own]?.[other] ?? 0;
  const improve = (own: number, other: number): number => {
    const before = opening(own, other);
    const { roll } = chancesInTurn(opening, own, other, 0);
    (rows[own] as Float64Array)[other] = roll;
    return Math.abs(roll - before);
  };
  for (let high = SOLVED_TARGET - 1; high >= 0; high--) {
    for (let low = high; low >= 0; low--) {
      let change = 1;
      while (change > SETTLED) change = improve(high, low) + improve(low, high);
    }
  }
  return rows;
}
