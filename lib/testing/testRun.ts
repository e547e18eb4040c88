import type { Match } from '../engine/match.ts';
import { vacantOf } from '../engine/openTable.ts';
import { seededRandom, shuffle, type Random } from '../engine/random.ts';
import type { Seat } from '../engine/rules.ts';
import type { Playthrough, Snapshot } from './attempts.ts';
import { withLocation } from './failures.ts';
import type { Suite } from './options.ts';

/** What a check is given: the suite's options, and the games that were played with it. */
export interface TestRun extends Suite {
  readonly played: readonly Playthrough[];
}

export type Visitor = (snapshot: Snapshot, game: Playthrough, random: Random) => void;

interface Sampling {
  /** The part of `samples` to visit. */
  readonly share?: number;
  /** Samples only among these, for a check on something that few positions have. */
  readonly where?: (match: Match, next: Match) => boolean;
}

/** The share for what takes milliseconds, such as a bot's search. */
export const COSTLY = 0.2;

export function forEachPosition({ played }: TestRun, visit: Visitor): void {
  for (const game of played) visitAll(game, [...game.snapshots.keys()], visit);
}

/** Some positions of each game before its end. The first and the last are special, so they come first. */
export function forSampledPositions(run: TestRun, visit: Visitor, { share = 1, where }: Sampling = {}): void {
  for (const game of run.played) {
    const fits = (index: number): boolean =>
      !where ||
      withLocation(game, index, () => where(game.snapshots[index] as Snapshot, game.snapshots[index + 1] as Snapshot));
    const live = [...game.snapshots.keys()].slice(0, -1).filter(fits);
    const order = new Set([...live.slice(-1), ...live.slice(0, 1), ...shuffle(live, seededRandom(game.settings.seed))]);
    const chosen = [...order].slice(0, Math.ceil(run.samples * share)).sort((a, b) => a - b);
    visitAll(game, chosen, visit);
  }
}

function visitAll(game: Playthrough, indexes: readonly number[], visit: Visitor): void {
  const random = seededRandom(`visit:${game.settings.seed}`);
  for (const index of indexes) withLocation(game, index, () => visit(game.snapshots[index] as Snapshot, game, random));
}

/** Every seat that somebody holds, and a spectator. */
export function viewersOf(match: Match): (Seat | null)[] {
  return [...[...match.setup.seats.keys()].filter((seat) => viewerAt(match, seat) !== null), null];
}

/** Whoever has left an open table is a spectator, so its rules are never asked what a vacant seat sees. */
export function viewerAt(match: Match, seat: Seat | null): Seat | null {
  const { holders } = match.position;
  return holders && seat !== null && (!holders[seat] || vacantOf(match).includes(seat)) ? null : seat;
}

/** For lists whose order does not matter. */
export function sortedTexts(items: readonly unknown[]): string[] {
  return items.map((item) => JSON.stringify(item)).sort();
}
