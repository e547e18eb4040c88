// The seeded choices of a run, and the count of what they brought about.
import { createHash } from 'node:crypto';
import { pick, seededRandom } from '../../../lib/engine/random.ts';

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export type Luck = ReturnType<typeof luckOf>;

export function luckOf(seed: number) {
  const random = seededRandom(createHash('sha256').update(String(seed)).digest('hex'));
  const luck = {
    hasFaults: false,
    counts: {} as Record<string, number>,
    below: (count) => random.below(count),
    pick: (items) => pick(items, random),
    note(what) {
      luck.counts[what] = (luck.counts[what] ?? 0) + 1;
      return what;
    },
    /** One of the names, each with its chance in a hundred, or else null. */
    choose(chances: Record<string, number>) {
      let left = random.below(1000) / 10;
      return Object.keys(chances).find((name) => (left -= chances[name]) < 0) ?? null;
    },
    fault(chances: Record<string, number>) {
      const name = luck.hasFaults ? luck.choose(chances) : null;
      return name && luck.note(name);
    },
  };
  return luck;
}
