import { systemRandom, type Random } from '../../engine/random.ts';
import { cardOf, shuffledDeck, type Card } from '../cards.ts';

export type UserId = string | number;

/** Where the cards are. Whose turn it is lives outside it. */
export interface GameState {
  /** The front, which is drawn next, comes first. */
  deck: Card[];
  host: UserId;
  guest: UserId;
  /** The top card comes last. */
  discard: Card[];
  /** Every card that has been laid down, in that order. */
  drop_pile: Card[];
  /** The host's, then the guest's. */
  hands: [Card[], Card[]];
  finished: boolean;
}

/** The 52 cards, shuffled. */
export function getDeck(random: Random = systemRandom): Card[] {
  return shuffledDeck(random).map(cardOf);
}

/** Neither shuffles nor deals: `drawCard` with `init` deals. */
export function startGame(deck: readonly Card[], host: UserId, guest: UserId): GameState {
  return { deck: [...deck], host, guest, discard: [], drop_pile: [], hands: [[], []], finished: false };
}

export function handOf(state: GameState, user: UserId): Card[] {
  return state.hands[sideOf(state, user)];
}

export function opponentHandOf(state: GameState, user: UserId): Card[] {
  return state.hands[sideOf(state, user) === 0 ? 1 : 0];
}

/** Both hands, with the user's replaced. */
export function handsWith(state: GameState, user: UserId, hand: Card[]): GameState['hands'] {
  return sideOf(state, user) === 0 ? [hand, state.hands[1]] : [state.hands[0], hand];
}

/** A stranger is an error: to treat "not the host" as the guest would show them the guest's hand. */
function sideOf({ host, guest }: GameState, user: UserId): 0 | 1 {
  if (user === host) return 0;
  if (user === guest) return 1;
  throw new RangeError(`User ${JSON.stringify(user)} is neither the host nor the guest of this game.`);
}
