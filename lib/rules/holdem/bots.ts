import type { Bots, Random } from '../../engine/index.ts';
import type { BettingMove, HoldemContract, Memory, TournamentContract } from './contract.ts';
import { ANY_TWO, equityOf } from './equity.ts';
import { hard } from './hard.ts';
import { checkOrCall, checkOrFold, raiseTo, spotOf, type HoldemSight } from './spot.ts';

/** The chances that `medium` bets and raises with. A further rival counts for less than the first, since many will fold. */
const BEFORE_FLOP = { toBet: 0.56, toRaise: 0.7, furtherRival: 0.07 };
const AFTER_FLOP = { toBet: 0.68, toRaise: 0.85, furtherRival: 0.5 };

/** The bots of the open table. */
export const holdemBots: Bots<HoldemContract, Memory> = { rules: 'holdem', easy, medium, hard };
/** The same bots for the tournament. They play for chips, and not for places. */
export const tournamentBots: Bots<TournamentContract, Memory> = { rules: 'holdem-tournament', easy, medium, hard };

/** Calls with most hands, as if it had only one rival. It bets little, and only with a very good hand. */
function easy(sight: HoldemSight, random: Random): BettingMove {
  const { view } = sight;
  const { pot, price, bet } = spotOf(sight);
  const strength = equityOf(view, [ANY_TWO], 40, random);
  if (strength > 0.8 && bet <= view.bigBlind && random.below(2) === 0) return raiseTo(view, bet + pot / 3);
  return strength >= (bet > view.bigBlind ? 1.3 * price : price) ? checkOrCall(view) : checkOrFold(view);
}

/** Sets its chance against unknown hands beside the price. It takes no note of who bet, and never bluffs. */
function medium(sight: HoldemSight, random: Random): BettingMove {
  const { view } = sight;
  const { rivals, pot, price, bet } = spotOf(sight);
  const isPreflop = view.street === 'preflop';
  const { toBet, toRaise, furtherRival } = isPreflop ? BEFORE_FLOP : AFTER_FLOP;
  const strength = equityOf(view, [ANY_TWO], 200, random);
  const chance = strength ** (1 + furtherRival * (rivals.length - 1));
  const isRaised = bet > (isPreflop ? view.bigBlind : 0);
  if (chance > (isRaised ? toRaise : toBet)) return raiseTo(view, bet + (2 / 3) * pot);
  // Whoever bets has better than an unknown hand, and a call of the blind may yet be raised.
  return chance * (isRaised ? strength : 0.75) >= price ? checkOrCall(view) : checkOrFold(view);
}
