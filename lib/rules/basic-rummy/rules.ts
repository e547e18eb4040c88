import type { ViewOf } from '../../engine/contract.ts';
import { defineRules } from '../../engine/defaults.ts';
import type { Seat } from '../../engine/rules.ts';
import { cardOf } from '../cards.ts';
import { basicRummyContract, type BasicRummyContract } from './contract.ts';
import { newDeal, removeSeat } from './deal.ts';
import { memoryOf, pack, unpack, type BasicRummyState, type Memory } from './state.ts';
import { legalMoves, play } from './turn.ts';

/** The rules of Basic Rummy. */
export const basicRummy = defineRules<BasicRummyContract, BasicRummyState, Memory>({
  contract: basicRummyContract,
  start: (players, { target }, random) =>
    newDeal({ target, scores: Array<number>(players).fill(0), out: [], deal: 1, starter: 0 }, random),
  turn: (state) => state.turn,
  legalMoves,
  play,
  result: (state) => state.result,
  view,
  scores: (state) => [...state.scores],
  remove: removeSeat,
  memory: memoryOf,
  storage: { pack, unpack },
});

function view(
  { phase, hands, deck, discard, melds, deal }: BasicRummyState,
  viewer: Seat | null,
): ViewOf<BasicRummyContract> {
  const top = discard.at(-1);
  return {
    phase,
    hand: viewer === null ? [] : (hands[viewer] ?? []).map(cardOf),
    hand_counts: hands.map((hand) => hand.length),
    deck: deck.length,
    discard: top === undefined ? [] : cardOf(top),
    discard_count: discard.length,
    melds: melds.map((meld) => meld.map(cardOf)),
    deal,
  };
}
