import type { Sight } from '../../engine/bots.ts';
import { idsOf } from '../cards.ts';
import type { BasicRummyContract } from './contract.ts';
import type { Meld } from './melds.ts';
import { bestPlace, bestPlan, type Plan } from './plan.ts';
import type { Memory, Pile } from './table.ts';
import type { BasicRummyMove } from './turn.ts';

type BasicRummySight = Sight<BasicRummyContract, Memory>;

/** A sight, with its cards as ids and the best way to play its hand. */
export interface Situation extends BasicRummySight {
  readonly hand: Pile;
  readonly melds: readonly Meld[];
  readonly plan: Plan;
}

/** The three choices of a turn, which are all that the levels differ in. */
export interface Strategy {
  /** Asked when the top discard could not be laid down at once. */
  speculates(situation: Situation, top: number): boolean;
  /** Asked when there is something to lay down, but not enough to go out. */
  holdsBack(situation: Situation): boolean;
  /** Rates the loose cards. The one that scores highest is discarded. */
  discardScore(situation: Situation): (card: number) => number;
}

export function follow(strategy: Strategy, sight: BasicRummySight): BasicRummyMove {
  const hand = idsOf(sight.view.hand);
  const melds = sight.view.melds.map(idsOf);
  const situation = { ...sight, hand, melds, plan: bestPlan(hand, melds) };
  if (sight.view.phase === 'draw') return { move: takesTop(strategy, situation) ? 'drawCardFromDiscard' : 'drawCard' };
  const layDown = nextLayDown(situation);
  if (layDown && (situation.plan.loose.length <= 1 || !strategy.holdsBack(situation))) return layDown;
  return bestDiscard(strategy, situation);
}

function takesTop(strategy: Strategy, situation: Situation): boolean {
  const { view, hand, melds, plan } = situation;
  const top = view.discard[2];
  if (top === undefined) return false;
  return bestPlan([...hand, top], melds).loose.length <= plan.loose.length || strategy.speculates(situation, top);
}

function nextLayDown({ plan, melds }: Situation): BasicRummyMove | undefined {
  if (plan.melds[0]) return { move: 'layDownSet', cards: [...plan.melds[0]] };
  const card = plan.layOffs[0];
  return card === undefined ? undefined : { move: 'layDownCard', card, meld: bestPlace(melds, card) };
}

function bestDiscard(strategy: Strategy, situation: Situation): BasicRummyMove {
  const allowed = situation.legalMoves.flatMap((move) => (move.move === 'discardCard' ? [move.card] : []));
  // Never empty: only one card can be barred, and a single loose card is the last in the hand, which never is.
  const loose = situation.plan.loose.filter((card) => allowed.includes(card));
  const scoreOf = strategy.discardScore(situation);
  const scored = loose.map((card) => ({ card, score: scoreOf(card) }));
  return { move: 'discardCard', card: scored.reduce((best, other) => (other.score > best.score ? other : best)).card };
}
