// The cards of a game, and the questions that can be asked of them. The package exports these for use with no engine.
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
export function getDeck(random: Random = systemRandom('getDeck')): Card[] {
  return shuffledDeck(random).map(cardOf);
}

/**
 * A state with that deck, in that order, and nothing dealt.
 *
 * A user id is a string or a number, compared with `===`. Cards are not validated.
 */
export function startGame(deck: readonly Card[], host: UserId, guest: UserId): GameState {
  return { deck: [...deck], host, guest, discard: [], drop_pile: [], hands: [[], []], finished: false };
}

export function handOf(state: GameState, user: UserId): Card[] {
  return state.hands[sideOf(state, user)];
}

function opponentHandOf(state: GameState, user: UserId): Card[] {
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

/** Whether three or more of the cards have that rank. */
export function isSetValid(cards: readonly Card[], rank: number): boolean {
  return cards.filter((card) => card[0] === rank).length >= 3;
}

/** Whether the hand holds a set of any rank. */
export function check3OfAKind(hand: readonly Card[]): boolean {
  return hand.some(([rank]) => isSetValid(hand, rank));
}

/** Whether the user has at most one card, or the smaller hand with nothing left to draw. */
export function checkWinnerCondition(state: GameState, user: UserId): boolean {
  const held = handOf(state, user).length;
  const nothingToDraw = state.deck.length === 0 && state.discard.length === 0;
  return held <= 1 || (nothingToDraw && held < opponentHandOf(state, user).length);
}

/** Each rank once, lowest first. */
function ranksIn(cards: readonly Card[]): number[] {
  return [...new Set(cards.map(([rank]) => rank))].sort((a, b) => a - b);
}

/** The ranks that the hand could lay down as sets, lowest first. */
export function setRanksIn(hand: readonly Card[]): number[] {
  return ranksIn(hand).filter((rank) => isSetValid(hand, rank));
}

export function fitsDropPile({ drop_pile }: GameState, card: Card): boolean {
  return drop_pile.some(([rank]) => rank === card[0]);
}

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

/**
 * `''` or `'disabled'` for each move's button. `firstMove` means that the turn's draw is still to come.
 *
 * The three draws do not look at the piles. The `moves` of a game's view are stricter, and enable only what is legal.
 */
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
