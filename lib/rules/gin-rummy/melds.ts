// How a hand is arranged, and how two are compared. Records hold the arrangements, so the order of ties is a rule too.
import { extendsMeld, isSet, meldsIn, pointsOf, sorted, type Meld } from '../basic-rummy/melds.ts';
import { without } from '../deck.ts';
import type { Pile } from './state.ts';

/** The most deadwood with which a player may knock. */
export const KNOCK_LIMIT = 10;
/** For gin, and for an undercut. */
export const BONUS = 25;

export interface Arrangement {
  readonly melds: readonly Meld[];
  /** The cards that count as deadwood, sorted. */
  readonly loose: Pile;
  readonly deadwood: number;
}

export interface LayOff {
  readonly card: number;
  /** An index into the knocker's melds. */
  readonly meld: number;
}

export interface Defence extends Arrangement {
  readonly laidOff: readonly LayOff[];
}

export interface Showdown {
  readonly kind: 'knock' | 'gin' | 'undercut';
  /** The defender's after an undercut, and otherwise the knocker's. */
  readonly points: number;
  readonly knocker: Arrangement;
  readonly defender: Defence;
}

/** The melds that leave the least deadwood. */
export function arrange(hand: Pile): Arrangement {
  return leastDeadwood(arrangementsOf(hand));
}

/** Arranges and scores two hands, of which the first has knocked. */
export function showdown(knockerHand: Pile, defenderHand: Pile): Showdown {
  const arrangements = arrangementsOf(knockerHand);
  const { deadwood } = leastDeadwood(arrangements);
  const defences = arrangementsOf(defenderHand);
  const { knocker, defender } = arrangements
    .filter((each) => each.deadwood === deadwood)
    .map((each) => {
      const open = deadwood === 0 ? [] : each.melds;
      return { knocker: each, defender: leastDeadwood(defences.map((defence) => layOff(defence, open))) };
    })
    .reduce((best, each) => (each.defender.deadwood > best.defender.deadwood ? each : best));

  const lead = defender.deadwood - deadwood;
  if (deadwood === 0) return { kind: 'gin', points: BONUS + lead, knocker, defender };
  if (lead > 0) return { kind: 'knock', points: lead, knocker, defender };
  return { kind: 'undercut', points: BONUS - lead, knocker, defender };
}

/** Every choice of melds that share no card. Longer melds come first, so a run of six is not shown as two. */
function arrangementsOf(hand: Pile): Arrangement[] {
  const found: Arrangement[] = [];
  const extend = (melds: readonly Meld[], loose: Pile, candidates: readonly Meld[]): void => {
    for (const [index, meld] of candidates.entries()) {
      const rest = candidates.slice(index + 1).filter((other) => !other.some((card) => meld.includes(card)));
      extend([...melds, meld], without(loose, meld), rest);
    }
    found.push({ melds, loose, deadwood: pointsOf(loose) });
  };
  const longestFirst = meldsIn(hand).sort((a, b) => b.length - a.length);
  extend([], sorted(hand), longestFirst);
  return found;
}

function leastDeadwood<A extends Arrangement>(arrangements: readonly A[]): A {
  return arrangements.reduce((best, each) => (each.deadwood < best.deadwood ? each : best));
}

/** Runs are served before sets, because a card on a run may make room for the next. */
function layOff({ melds, loose }: Arrangement, open: readonly Meld[]): Defence {
  const laidOff: LayOff[] = [];
  let left = loose;
  const extend = (meld: Meld, index: number): void => {
    const card = left.find((each) => extendsMeld(meld, each));
    if (card === undefined) return;
    laidOff.push({ card, meld: index });
    left = without(left, [card]);
    extend(sorted([...meld, card]), index);
  };
  for (const [index, meld] of open.entries()) if (!isSet(meld)) extend(meld, index);
  for (const [index, meld] of open.entries()) if (isSet(meld)) extend(meld, index);
  return { melds, loose: left, deadwood: pointsOf(left), laidOff };
}
