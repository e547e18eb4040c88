import type { Card } from '../cards.ts';
import { check3OfAKind, fitsDropPile, ranksIn } from './checks.ts';
import { handOf, opponentHandOf, type GameState, type UserId } from './state.ts';

/** A button's HTML attribute: nothing when it is enabled. */
export type Button = '' | 'disabled';
export type Buttons = Record<'draw' | 'take_top' | 'take_all' | 'drop_set' | 'attach_one' | 'discard', Button>;

export interface UserView {
  hand: Card[];
  opponent_hand: number;
  deck: number;
  /** The top card, or []. */
  discard: Card | [];
  /** Grouped by rank, lowest first. */
  drop_pile: Card[][];
}

/** The buttons before (`firstMove`) or after a turn's draw. The three draws do not look at the piles. */
export function getMoves(state: GameState, user: UserId, firstMove: boolean): Buttons {
  const hand = handOf(state, user);
  return {
    draw: button(firstMove),
    take_top: button(firstMove),
    take_all: button(firstMove),
    drop_set: button(!firstMove && check3OfAKind(hand)),
    attach_one: button(!firstMove && hand.some((card) => fitsDropPile(state, card))),
    discard: button(!firstMove),
  };
}

/** All that one player may see. */
export function filterGameStateForUser(state: GameState, user: UserId): UserView {
  return {
    hand: [...handOf(state, user)],
    opponent_hand: opponentHandOf(state, user).length,
    deck: state.deck.length,
    discard: state.discard.at(-1) ?? [],
    drop_pile: ranksIn(state.drop_pile).map((rank) => state.drop_pile.filter((card) => card[0] === rank)),
  };
}

function button(enabled: boolean): Button {
  return enabled ? '' : 'disabled';
}
