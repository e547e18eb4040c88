import type { Random, Seat } from '../../engine/index.ts';
import type { BettingMove } from './contract.ts';
import { equityOf } from './equity.ts';
import {
  isAggressive,
  openingShare,
  rangeOf,
  rangeWithout,
  seatsBehind,
  strengthsByStreet,
  strengthToBeat,
} from './ranges.ts';
import { checkOrCall, checkOrFold, raiseTo, spotOf, type HoldemSight, type Spot } from './spot.ts';
import { placeOf, strengthsOn, type Strengths } from './strength.ts';

const { max, min } = Math;

/** Hands dealt to the rivals for one decision, among all of them. */
const HANDS_DEALT = 800;
/** As a share of the pot. It is the same for every hand, so it gives nothing away. */
const BET_SIZE = 0.6;
/** The share of a rival's range that a hand must beat to bet for value, and to raise. */
const TO_BET = 0.72;
const TO_RAISE = 0.86;
/** In big blinds. With no more, a first raise is all in. */
const SHORT_STACK = 12;

export function hard(sight: HoldemSight, random: Random): BettingMove {
  const { view, memory } = sight;
  const spot = spotOf(sight);
  const { rivals, pot, price, bet, depth } = spot;
  const canBeRaised = depth > bet && view.minRaise !== null;
  if (view.street === 'preflop' && canBeRaised && !memory.actions.some(isAggressive)) return open(sight, spot);

  const streets = strengthsByStreet(view);
  const now = streets.at(-1) as Strengths;
  // Most of those who have yet to speak before the flop will fold.
  const spoke = rivals.filter((rival) => view.allIn[rival] || !isSilent(sight, rival));
  const contenders = view.street === 'preflop' && spoke.length > 0 ? spoke : rivals;
  const possible = rangeWithout([...view.hand, ...view.board]);
  const ranges = contenders.map((rival) => rangeOf(sight, rival, streets, possible));

  if (canBeRaised) {
    const share = (bet === 0 ? TO_BET : TO_RAISE) ** (1 / contenders.length);
    const line = max(...ranges.map((range) => strengthToBeat(range, now, share)));
    const isValue = (now.strength[placeOf(view.hand)] as number) >= line;
    if (isValue || random.below(1000) < 1000 * bluffChance(sight, spot, streets, line)) {
      const to = bet + BET_SIZE * pot;
      // A bet of most of a stack could not be folded afterwards.
      return raiseTo(view, to > 0.6 * depth ? depth : to);
    }
  }
  if (view.toCall === 0) return checkOrCall(view);
  const equity = equityOf(view, ranges, HANDS_DEALT / ranges.length, random);
  const kept = realised(sight, spot, contenders) * 0.96 ** (rivals.length - contenders.length);
  return equity * kept >= price ? checkOrCall(view) : checkOrFold(view);
}

/** Before the flop, when nobody has raised. The fewer are left to speak, the more hands it plays. */
function open(sight: HoldemSight, { pot, price, bet, depth }: Spot): BettingMove {
  const { seat, view, memory } = sight;
  const fromTop = 1 - (strengthsOn([]).strength[placeOf(view.hand)] as number);
  const limpers = memory.actions.filter(({ deed }) => deed === 'call').length;
  const share = openingShare(seatsBehind(sight, seat));
  const isShort = depth <= SHORT_STACK * view.bigBlind;
  if (fromTop < (isShort ? 0.85 * share : share) / (1 + limpers / 2)) {
    return raiseTo(view, isShort ? depth : bet + BET_SIZE * pot);
  }
  const isCheap = price < 0.1 || (limpers > 0 && !isShort && fromTop < share);
  return isCheap ? checkOrCall(view) : checkOrFold(view);
}

function isSilent({ view }: HoldemSight, seat: Seat): boolean {
  return view.lastAction[seat]?.endsWith('Blind') ?? true;
}

/**
 * A call of a bet of `s` pots breaks even against `s / (1 + s)` bluffs for each value bet. So it counts the value bets
 * in the range that its own play has shown, and bluffs that often: with draws first, and otherwise with its worst hands.
 */
function bluffChance(sight: HoldemSight, { rivals, bet }: Spot, streets: readonly Strengths[], line: number): number {
  const { seat, view } = sight;
  // A seat that is all in cannot fold.
  if (rivals.some((rival) => view.allIn[rival])) return 0;
  const now = streets.at(-1) as Strengths;
  const range = rangeOf(sight, seat, streets, rangeWithout(view.board));
  const weak = strengthToBeat(range, now, 0.3);
  const fitness = (place: number): number => {
    const strength = now.strength[place] as number;
    if (strength >= line) return 0;
    // Before the flop every hand is a draw, and the best of them come just under the value hands.
    if (view.street === 'preflop') return strength > 1 - 4 * (1 - line) ? 1 : 0;
    return (now.outs[place] as number) / 4 + (strength <= weak ? 0.5 : 0);
  };
  let [value, candidates] = [0, 0];
  range.forEach((weight, place) => {
    if ((now.strength[place] as number) >= line) value += weight;
    candidates += weight * fitness(place);
  });
  const own = fitness(placeOf(view.hand));
  // Each further rival, and a rival who has bet, is less likely to fold.
  const bluffs = (value * BET_SIZE) / (1 + BET_SIZE) / rivals.length ** 2 / (bet > 0 ? 2 : 1);
  return own && min(1, (own * bluffs) / candidates);
}

/** The share of its equity that a hand can expect to collect. With more betting to come, acting last is worth more. */
function realised({ seat, view }: HoldemSight, { bet, depth }: Spot, rivals: readonly Seat[]): number {
  if (view.street === 'river' || depth <= bet) return 1;
  const seats = view.inHand.length;
  const order = (each: Seat): number => (each - (view.button as Seat) - 1 + seats) % seats;
  return rivals.every((rival) => order(rival) < order(seat)) ? 0.92 : 0.8;
}
