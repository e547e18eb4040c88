import { pigBots } from '../../../lib/rules/pig/bots.ts';

/** What seat 0 sees on its turn. */
export function sightAt(scores, turnTotal, { target = 100, dice = 1, out = [] } = {}) {
  const players = scores.map((scoreTotal, seat) => ({ scoreTotal, turnTotal: seat === 0 ? turnTotal : 0 }));
  const legalMoves = [{ move: 'roll' }, { move: 'hold' }];
  return { seat: 0, options: { target, dice }, out, view: { players, lastRoll: null }, legalMoves };
}

/** A level as a policy for solveEveryState. */
export function policyOf(level, target = 100) {
  return (own, other, turnTotal) => pigBots[level](sightAt([own, other], turnTotal, { target })).move === 'roll';
}
