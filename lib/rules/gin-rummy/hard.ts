// `hard` plays the move whose hand the value network likes best. docs/arena.md says how the networks were trained.
import { beliefOf } from './belief.ts';
import { cardOnOffer, declineMove, knowledgeOf, type GinRummySight } from './knowledge.ts';
import { KNOCK_LIMIT } from './melds.ts';
import { evaluate, type Network } from './network.ts';
import { DRAW, handInputs, KNOCK, PLAY_ON, situationOf, type Situation } from './outlook.ts';
import { cardsOf, deadwoodOf, toggled, type Suits } from './suits.ts';
import type { GinRummyMove } from './turn.ts';

export interface Networks {
  readonly belief: Network;
  readonly value: Network;
}

export interface Choice {
  readonly move: GinRummyMove;
  /** How much it adds to the chance of winning the game, on a scale where 40 points are worth about 1. */
  readonly value: number;
  /** What the value network was asked, and which of its outputs answered. Training corrects that answer. */
  readonly inputs: readonly number[];
  readonly output: number;
}

/** A discard that leaves this much more deadwood than another breaks up a meld, and is not worth weighing. */
const MAX_SACRIFICE = 10;

/** The moves that are worth a thought, each with its value. */
export function choicesOf(networks: Networks, sight: GinRummySight): Choice[] {
  const { view, memory } = sight;
  const knowledge = knowledgeOf(sight);
  const { hand } = knowledge;
  const top = cardOnOffer(sight);
  const situation = situationOf(sight, knowledge, beliefOf(networks.belief, knowledge, top));
  const { drawn } = memory;
  if (drawn) return discardsFrom(networks.value, situation, hand, drawn.fromPile ? drawn.card : undefined);

  const inputs = handInputs(situation, hand);
  // After the second pass it is the opponent who draws.
  const output = view.phase === 'offer' && memory.passes === 1 ? PLAY_ON : DRAW;
  const value = evaluate(networks.value, inputs)[output] as number;
  const decline: Choice = { move: declineMove(sight), value, inputs, output };
  if (top === undefined) return [decline];
  const take = bestOf(discardsFrom(networks.value, situation, toggled(hand, top), top));
  return [decline, { ...take, move: { move: 'drawCardFromDiscard' } }];
}

export function bestOf(choices: readonly Choice[]): Choice {
  return choices.reduce((best, each) => (each.value > best.value ? each : best));
}

/** The ways to end a turn with these eleven cards. */
function discardsFrom(network: Network, situation: Situation, hand: Suits, barred?: number): Choice[] {
  const discards = cardsOf(hand)
    .filter((card) => card !== barred)
    .map((card) => ({ card, deadwood: deadwoodOf(toggled(hand, card)) }));
  const least = Math.min(...discards.map(({ deadwood }) => deadwood));
  const choices: Choice[] = [];
  for (const { card, deadwood } of discards) {
    // Nothing is better than gin.
    if (deadwood > (least === 0 ? 0 : least + MAX_SACRIFICE)) continue;
    const inputs = handInputs(situation, toggled(hand, card), card);
    const values = evaluate(network, inputs);
    const choice = (move: 'knock' | 'discardCard', output: number): Choice => ({
      move: { move, card },
      value: values[output] as number,
      inputs,
      output,
    });
    if (deadwood <= KNOCK_LIMIT) choices.push(choice('knock', KNOCK));
    if (deadwood > 0) choices.push(choice('discardCard', PLAY_ON));
  }
  return choices;
}
