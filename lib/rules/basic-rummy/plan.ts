import { without } from '../cards.ts';
import { extendsMeld, isSet, meldsIn, pointsOf, sorted, type Meld } from './melds.ts';
import type { Pile } from './table.ts';

/** A way to play a hand. */
export interface Plan {
  /** To lay down. */
  readonly melds: readonly Meld[];
  /** To lay off afterwards, in this order. */
  readonly layOffs: Pile;
  /** What would stay in the hand. */
  readonly loose: Pile;
  /** The melds on the table after all that. */
  readonly table: readonly Meld[];
}

/** The plan that leaves the fewest cards, and of those the fewest points. */
export function bestPlan(hand: Pile, table: readonly Meld[]): Plan {
  return bestAfter([], meldsIn(hand), hand, table);
}

/** Tries each choice of melds that share no card. Eleven cards allow a few hundred at most. */
function bestAfter(chosen: readonly Meld[], options: readonly Meld[], hand: Pile, table: readonly Meld[]): Plan {
  let best = withLayOffs(chosen, hand, table);
  for (const [place, meld] of options.entries()) {
    const rest = options.slice(place + 1).filter((other) => !other.some((card) => meld.includes(card)));
    const plan = bestAfter([...chosen, meld], rest, without(hand, meld), table);
    if ((plan.loose.length - best.loose.length || pointsOf(plan.loose) - pointsOf(best.loose)) < 0) best = plan;
  }
  return best;
}

function withLayOffs(melds: readonly Meld[], hand: Pile, before: readonly Meld[]): Plan {
  const table = [...before, ...melds];
  const layOffs: number[] = [];
  for (let loose = hand; ; loose = without(loose, layOffs)) {
    const card = loose.find((held) => table.some((meld) => extendsMeld(meld, held)));
    if (card === undefined) return { melds, layOffs, loose, table };
    const place = bestPlace(table, card);
    table[place] = sorted([...(table[place] ?? []), card]);
    layOffs.push(card);
  }
}

/** A run before a set, because a run can then take the next card too. */
export function bestPlace(table: readonly Meld[], card: number): number {
  const onRun = table.findIndex((meld) => extendsMeld(meld, card) && !isSet(meld));
  return onRun >= 0 ? onRun : table.findIndex((meld) => extendsMeld(meld, card));
}
