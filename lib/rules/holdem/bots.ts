import type { Bots, Random } from '../../engine/index.ts';
import type { BettingMove, HoldemContract, Memory, TournamentContract } from './contract.ts';
import { ANY_TWO, equityOf } from './equity.ts';
import { hard } from './hard.ts';
import { checkOrCall, checkOrFold, raiseTo, spotOf, type HoldemSight } from './spot.ts';

export const holdemBots: Bots<HoldemContract, Memory> = { rules: 'holdem', easy, medium, hard };
export const tournamentBots: Bots<TournamentContract, Memory> = { rules: 'holdem-tournament', easy, medium, hard };

/** Calls with almost anything, as if it had only one rival. It bets little, and only with a very good hand. */
function easy(sight: HoldemSight, random: Random): BettingMove {
  const { view } = sight;
  const { pot, price, bet } = spotOf(sight);
  const equity = equityOf(view, [ANY_TWO], 40, random);
  if (equity > 0.8 && bet <= view.bigBlind && random.below(2) === 0) return raiseTo(view, bet + pot / 3);
  return equity >= price ? checkOrCall(view) : checkOrFold(view);
}

/** Sets its chance against unknown hands beside the price. It takes no note of who bet, and never bluffs. */
function medium(sight: HoldemSight, random: Random): BettingMove {
  const { view } = sight;
  const { rivals, pot, price, bet } = spotOf(sight);
  const anyHands = rivals.map(() => ANY_TWO);
  const equity = equityOf(view, anyHands, 150, random);
  // As if against one rival, so that the same lines serve at any table.
  const strength = equity ** (1 / rivals.length);
  const isRaised = bet > (view.street === 'preflop' ? view.bigBlind : 0);
  if (strength > (isRaised ? 0.85 : 0.68)) return raiseTo(view, bet + (2 / 3) * pot);
  // Whoever bets has better than an unknown hand.
  return equity * (isRaised ? strength : 1) >= price ? checkOrCall(view) : checkOrFold(view);
}
