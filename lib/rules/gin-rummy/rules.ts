import type { ViewOf } from '../../engine/contract.ts';
import { defineRules } from '../../engine/defaults.ts';
import type { Seat } from '../../engine/rules.ts';
import { cardOf } from '../cards.ts';
import { ginRummyContract, type GinRummyContract } from './contract.ts';
import { newDeal } from './deal.ts';
import { arrange } from './melds.ts';
import { memoryOf, pack, phaseOf, unpack, type GinRummyState, type Memory } from './state.ts';
import { legalMoves, play } from './turn.ts';

/** The rules of Gin Rummy. */
export const ginRummy = defineRules<GinRummyContract, GinRummyState, Memory>({
  contract: ginRummyContract,
  start: (_players, { target }, random) => newDeal({ target, scores: [0, 0], deal: 1, starter: 0 }, random),
  turn: (state) => state.turn,
  legalMoves,
  play,
  result: (state) => state.result,
  view,
  scores: (state) => [...state.scores],
  memory: memoryOf,
  storage: { pack, unpack },
});

function view(state: GinRummyState, viewer: Seat | null): ViewOf<GinRummyContract> {
  const { hands, deck, discard, deal } = state;
  const hand = viewer === null ? [] : (hands[viewer] ?? []);
  const { deadwood, melds } = arrange(hand);
  const top = discard.at(-1);
  return {
    phase: phaseOf(state),
    hand: hand.map(cardOf),
    hand_counts: hands.map(({ length }) => length),
    deck: deck.length,
    discard: top === undefined ? [] : cardOf(top),
    discard_count: discard.length,
    deadwood,
    melds: melds.map((meld) => meld.map(cardOf)),
    deal,
  };
}
