import { systemRandom, type Random } from '../../engine/random.ts';

export interface Totals {
  /** At stake in this turn. */
  turnTotal: number;
  /** Banked. */
  scoreTotal: number;
}

export interface Player extends Totals {
  /** Adds the roll to the turn total, or loses that on a 1. Without `pips` it rolls a die. */
  roll(pips?: number): Player;
  /** Banks the turn total. Like `roll`, it changes the player and returns it. */
  hold(): Player;
}

/**
 * Rolls one die. Inside rules, pass on their `random`, so that the roll can be checked.
 *
 * Without it the roll comes from `crypto`, or from `Math.random` where there is none, as in React Native.
 */
export function diceRoll(random: Random = systemRandom('diceRoll')): number {
  return random.below(6) + 1;
}

class PigPlayer implements Player {
  turnTotal = 0;
  scoreTotal = 0;

  roll(pips = diceRoll()): this {
    if (!Number.isInteger(pips) || pips < 1) {
      throw new RangeError(`A roll is a whole number from 1 up, not the ${typeof pips} ${String(pips)}.`);
    }
    this.turnTotal = pips === 1 ? 0 : this.turnTotal + pips;
    return this;
  }

  hold(): this {
    this.scoreTotal += this.turnTotal;
    this.turnTotal = 0;
    return this;
  }
}

/**
 * Makes a player with no points. `new` is optional.
 *
 * A class could not be called without `new`, so this function stands in front of one.
 */
export const Player = function Player(): Player {
  return new PigPlayer();
} as { (): Player; new (): Player; prototype: Player };
Player.prototype = PigPlayer.prototype;

/** The first player whose two totals together reach the target, which is 100 unless given. False if neither does. */
export function winCheck<P extends Totals>(playerOne: P, playerTwo: P, target = 100): P | false {
  if (playerOne.scoreTotal + playerOne.turnTotal >= target) return playerOne;
  return playerTwo.scoreTotal + playerTwo.turnTotal >= target && playerTwo;
}
