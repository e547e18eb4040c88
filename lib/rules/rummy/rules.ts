import type { ViewOf } from '../../engine/contract.ts';
import { defineRules } from '../../engine/defaults.ts';
import type { Seat } from '../../engine/rules.ts';
import { rummyContract, type RummyContract } from './contract.ts';
import { filterGameStateForUser, getDeck, getMoves, startGame, type Button } from './gameState.ts';
import { drawCard } from './moves.ts';
import { GUEST, HOST, memoryOf, pack, unpack, type Memory, type RummyState } from './state.ts';
import { legalMoves, play, type RummyMove } from './turn.ts';

/** The rules of Rummy, which keep track of the turn. */
export const rummy = defineRules<RummyContract, RummyState, Memory>({
  contract: rummyContract,
  start(_players, _options, random) {
    const cards = drawCard(startGame(getDeck(random), HOST, GUEST), HOST, true);
    return { cards, turn: HOST, phase: 'play', idle: 0, pickedUp: [], result: null };
  },
  turn: (state) => state.turn,
  legalMoves,
  play,
  result: (state) => state.result,
  view,
  memory: memoryOf,
  storage: { pack, unpack },
});

function view({ cards, phase }: RummyState, viewer: Seat | null, legal: readonly RummyMove[]): ViewOf<RummyContract> {
  // A spectator gets the shared part of the host's view, and has no legal move to enable a button.
  const seen = filterGameStateForUser(cards, viewer ?? HOST);
  const buttons = getMoves(cards, viewer ?? HOST, phase === 'draw');
  const ifLegal = (name: RummyMove['move'], button: Button): Button =>
    legal.some(({ move }) => move === name) ? button : 'disabled';
  return {
    hand: viewer === null ? [] : seen.hand,
    opponent_hand: viewer === null ? null : seen.opponent_hand,
    deck: seen.deck,
    discard: seen.discard,
    drop_pile: seen.drop_pile,
    phase,
    hand_counts: cards.hands.map((hand) => hand.length),
    discard_count: cards.discard.length,
    moves: {
      draw: ifLegal('drawCard', buttons.draw),
      take_top: ifLegal('drawCardFromDiscard', buttons.take_top),
      take_all: ifLegal('drawAllCardsFromDiscard', buttons.take_all),
      drop_set: ifLegal('layDownSet', buttons.drop_set),
      attach_one: ifLegal('layDownCard', buttons.attach_one),
      discard: ifLegal('discardCard', buttons.discard),
    },
  };
}
