// What the points of one hand are worth, as a change in the chance to win the game.

export const TARGET = 100;
/** A swing of this many points either way is the unit of value, so that every score teaches the network as much. */
const SWING = 20;

/** For a player who lacks `own` points against one who lacks `theirs`. A loss has negative `points`. */
export type Stakes = (own: number, theirs: number, points: number) => number;

/** Supposes that the hands to come will end as these did. */
export function stakesOf(outcomes: readonly number[]): Stakes {
  const scored = outcomes.filter((points) => points !== 0);
  const shares = new Map<number, number>();
  for (const points of scored) shares.set(points, (shares.get(points) ?? 0) + 1 / scored.length);

  const chances = Array.from({ length: TARGET + 1 }, () => new Float64Array(TARGET + 1));
  const after: Stakes = (own, theirs, points) => {
    if (points >= own) return 1;
    if (-points >= theirs) return 0;
    return chances[own - Math.max(points, 0)][theirs + Math.min(points, 0)];
  };
  for (let own = 1; own <= TARGET; own++) {
    for (let theirs = 1; theirs <= TARGET; theirs++) {
      for (const [points, share] of shares) chances[own][theirs] += share * after(own, theirs, points);
    }
  }
  return (own, theirs, points) =>
    (after(own, theirs, points) - chances[own][theirs]) / (after(own, theirs, SWING) - after(own, theirs, -SWING));
}
