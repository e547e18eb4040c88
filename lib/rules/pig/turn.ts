import { unwrap } from '../../engine/outcome.ts';
import { pig } from './rules.ts';

/** What one roll can bring. */
export interface RollOdds {
  readonly gains: readonly { readonly points: number; readonly chance: number }[];
  /** The chance to lose the turn total and keep the score. */
  readonly bust: number;
  /** The chance to lose both. */
  readonly wipe: number;
}

/** A turn under way, and the player's chance to win the game after each way that it can end. */
export interface Turn {
  readonly odds: RollOdds;
  readonly turnTotal: number;
  /** The turn total that wins. */
  readonly need: number;
  /** Banking nothing is also what a bust comes to. */
  afterBanking(points: number): number;
  readonly afterWipe: number;
}

/** The chance to win the game by each move. */
export interface Chances {
  readonly roll: number;
  readonly hold: number;
}

/** A player is taken to hold this many points from now at the latest. It leaves a game to 100 exact. */
const LOOKAHEAD = 100;

/** Works back from the highest turn total, choosing the better move at each. */
export function solveTurn({ odds, turnTotal, need, afterBanking, afterWipe }: Turn): Chances {
  const afterOne = odds.bust * afterBanking(0) + odds.wipe * afterWipe;
  const span = Math.min(need - turnTotal, LOOKAHEAD);
  const mostPoints = odds.gains.at(-1)?.points ?? 0;
  // By the points gained from now.
  const best = new Array<number>(span + mostPoints).fill(1);
  let [roll, hold] = [0, 0];
  for (let gained = Math.min(best.length, need - turnTotal) - 1; gained >= 0; gained--) {
    hold = afterBanking(turnTotal + gained);
    roll = afterOne;
    if (gained < span) for (const { points, chance } of odds.gains) roll += chance * (best[gained + points] as number);
    best[gained] = roll > hold ? roll : hold;
  }
  return { roll, hold };
}

const oddsByDice: RollOdds[] = [];

export function rollOdds(dice: number): RollOdds {
  return (oddsByDice[dice] ??= countRolls(dice));
}

/** Plays every possible roll through the rules, so that the bots hold no copy of them. */
function countRolls(dice: number): RollOdds {
  const before = { target: Infinity, dice, scores: [1, 0], out: [], turn: 0, turnTotal: 0, lastRoll: null };
  const rolls = 6 ** dice;
  const gains: { points: number; chance: number }[] = [];
  let [bust, wipe] = [0, 0];
  for (let roll = 0; roll < rolls; roll++) {
    const faces = [roll % 6, Math.floor(roll / 6)];
    const { state } = unwrap(pig.play(before, { move: 'roll' }, { below: () => faces.shift() ?? 0 }));
    if (state.scores[0] === 0) wipe += 1 / rolls;
    else if (state.turnTotal === 0) bust += 1 / rolls;
    else (gains[state.turnTotal] ??= { points: state.turnTotal, chance: 0 }).chance += 1 / rolls;
  }
  return { gains: gains.filter(Boolean), bust, wipe };
}
