// What a seat's bets say of its cards. Each action makes some holdings less likely, and none impossible, since anybody may bluff.
import type { Seat } from '../../engine/index.ts';
import { CARD_IDS } from '../cards.ts';
import { STREETS, type Action, type HoldemView } from './contract.ts';
import { ANY_TWO, type Range } from './equity.ts';
import type { HoldemSight } from './spot.ts';
import { placeOf, strengthsOn, type Strengths } from './strength.ts';

const { max, min, sqrt } = Math;

const BOARD_SIZES = [0, 3, 4, 5];

/** How a player is taken to choose the hands for one action. */
interface Habit {
  /** The share of all holdings, from the top, that is good enough. */
  readonly share: number;
  /** How likely a worse one is, beside those. */
  readonly bluffs: number;
  /** The share that would more often have bet or raised. */
  readonly raisers: number;
}

/** The strengths on each street so far. */
export function strengthsByStreet({ board }: HoldemView): Strengths[] {
  return BOARD_SIZES.filter((size) => size <= board.length).map((size) => strengthsOn(board.slice(0, size)));
}

/** How many of those who were dealt in come after that seat before the flop. */
export function seatsBehind({ view, memory }: HoldemSight, seat: Seat): number {
  const seats = view.inHand.length;
  const orderOf = (each: Seat): number => (each - (view.bigBlindSeat as Seat) - 1 + seats) % seats;
  const wasDealt = (each: Seat): boolean => view.inHand[each] || memory.actions.some((action) => action.seat === each);
  return [...view.inHand.keys()].filter((each) => orderOf(each) > orderOf(seat) && wasDealt(each)).length;
}

/** The share of hands that is worth the first raise, with that many seats still to get past. */
export function openingShare(behind: number): number {
  return behind === 0 ? 0.6 : min(0.75, 0.9 / behind);
}

export function isAggressive({ deed }: Action): boolean {
  return deed === 'bet' || deed === 'raise';
}

/** Any two cards but those. */
export function rangeWithout(seen: readonly number[]): Range {
  const range = ANY_TWO.slice();
  for (const card of seen) for (const other of CARD_IDS) if (other !== card) range[placeOf([card, other])] = 0;
  return range;
}

/** That seat's range: what its last action on each street leaves of the possible holdings. */
export function rangeOf(sight: HoldemSight, seat: Seat, streets: readonly Strengths[], possible: Range): Range {
  const range = possible.slice();
  let hasBet = false;
  streets.forEach(({ strength }, index) => {
    const actions = sight.memory.actions.filter(({ street }) => street === STREETS[index]);
    const last = actions.findLastIndex((action) => action.seat === seat && !action.deed.endsWith('Blind'));
    if (last < 0) return;
    const upToLast = actions.slice(0, last + 1);
    const { share, bluffs, raisers } = index === 0 ? preflopHabit(sight, upToLast) : laterHabit(upToLast, hasBet);
    hasBet ||= index > 0 && isAggressive(actions[last] as Action);
    for (let place = 0; place < range.length; place++) {
      const fromTop = 1 - (strength[place] as number);
      // Nobody keeps to an exact line, so the edge of the share is a slope.
      const fit = max(bluffs, min(1, 2 - (1.5 * fromTop) / share));
      range[place] = (range[place] as number) * (fromTop < raisers ? 0.4 * fit : fit);
    }
  });
  return range;
}

/** For the last of these actions. */
function preflopHabit(sight: HoldemSight, actions: readonly Action[]): Habit {
  const action = actions.at(-1) as Action;
  const raises = actions.filter(isAggressive);
  const [first, last] = [raises[0], raises.at(-1)];
  if (!first || !last) return { share: action.deed === 'check' ? 2 : 0.8, bluffs: 0.3, raisers: 0.15 };
  const usual = sight.view.bigBlind * 3 ** raises.length;
  const share =
    openingShare(seatsBehind(sight, first.seat)) * 0.35 ** min(3, raises.length - 1) * min(1, sqrt(usual / last.chips));
  if (action === last) return { share, bluffs: 0.06, raisers: 0 };
  return { share: 1.5 * share, bluffs: 0.12, raisers: share / 5 };
}

/** `hasBet` says that it bet the flop or the turn before this. Whoever bluffed then is likely to go on. */
function laterHabit(actions: readonly Action[], hasBet: boolean): Habit {
  const action = actions.at(-1) as Action;
  const raises = actions.filter(isAggressive);
  const last = raises.at(-1);
  if (!last) return { share: 2, bluffs: 1, raisers: 0.25 };
  const size = (last.chips - last.toCall) / (last.pot + last.toCall);
  const share = (0.4 / (1 + max(0, size))) * 0.45 ** min(3, raises.length - 1);
  if (action === last) return { share, bluffs: hasBet ? 0.5 : 0.1, raisers: 0 };
  return { share: 2.2 * share, bluffs: 0.08, raisers: share / 4 };
}

/** The strength that beats that share of a range. */
export function strengthToBeat(range: Range, { strength }: Strengths, share: number): number {
  const steps = 400;
  const weights = new Float64Array(steps + 1);
  let left = 0;
  range.forEach((weight, place) => {
    const step = ((strength[place] as number) * steps) | 0;
    weights[step] = (weights[step] as number) + weight;
    left += weight * share;
  });
  return weights.findIndex((weight) => (left -= weight) <= 0) / steps;
}
