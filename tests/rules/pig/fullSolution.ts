/**
 * One-die Pig for two, with a value for every state. It shares no code with the solver, so that each checks the other.
 * A policy says whether to roll at (own, other, turnTotal); a side that has none takes the better move.
 */
export function solveEveryState(target, policies = [null, null]) {
  const at = (own, other, turnTotal) => (own * target + other) * (target + 6) + turnTotal;
  // Turn totals that win are never written, so they keep this 1.
  const values = policies.map(() => new Float64Array(at(target, 0, 0)).fill(1));

  function chances(side, own, other, turnTotal) {
    const [mine, theirs, here] = [values[side], values[1 - side], at(own, other, turnTotal)];
    const gains = mine[here + 2] + mine[here + 3] + mine[here + 4] + mine[here + 5] + mine[here + 6];
    return { roll: (1 - theirs[at(other, own, 0)] + gains) / 6, hold: 1 - theirs[at(other, own + turnTotal, 0)] };
  }

  /** Goes over one turn, and tells how far its first value moved. */
  function sweep(side, own, other, rolls) {
    const before = values[side][at(own, other, 0)];
    for (let turnTotal = target - own - 1; turnTotal >= 0; turnTotal--) {
      const { roll, hold } = chances(side, own, other, turnTotal);
      values[side][at(own, other, turnTotal)] = (rolls ? rolls[turnTotal] : roll > hold) ? roll : hold;
    }
    return Math.abs(values[side][at(own, other, 0)] - before);
  }

  const choices = (policy, own, other) =>
    policy && Array.from({ length: target - own }, (_, k) => policy(own, other, k));
  for (let first = target - 1; first >= 0; first--) {
    for (let second = target - 1; second >= 0; second--) {
      const rolls = [choices(policies[0], first, second), choices(policies[1], second, first)];
      let change = 1;
      while (change > 1e-13) change = sweep(0, first, second, rolls[0]) + sweep(1, second, first, rolls[1]);
    }
  }

  return {
    chances: (own, other, turnTotal) => chances(0, own, other, turnTotal),
    movingFirst: values[0][0],
    movingSecond: 1 - values[1][0],
  };
}
