// Each move leaves its arguments alone, and returns the state that it was given if it is refused.
import { fitsDropPile, handOf, handsWith, isSetValid, setRanksIn, type GameState, type UserId } from './gameState.ts';

const HAND_SIZE = 5;

/** Takes the next card of the deck. With `init` it deals instead. */
export function drawCard(state: GameState, user: UserId, init = false): GameState {
  const hand = handOf(state, user);
  if (state.finished) return state;
  if (init) return deal(state);
  const card = state.deck[0];
  if (!card) return state;
  return { ...state, deck: state.deck.slice(1), hands: handsWith(state, user, [...hand, card]) };
}

/** Takes the top discard. */
export function drawCardFromDiscard(state: GameState, user: UserId): GameState {
  const hand = handOf(state, user);
  const card = state.discard.at(-1);
  if (state.finished || !card) return state;
  return { ...state, discard: state.discard.slice(0, -1), hands: handsWith(state, user, [...hand, card]) };
}

/** Takes the whole pile, if it has two cards or more. */
export function drawAllCardsFromDiscard(state: GameState, user: UserId): GameState {
  const hand = handOf(state, user);
  if (state.finished || state.discard.length < 2) return state;
  return { ...state, discard: [], hands: handsWith(state, user, [...hand, ...state.discard]) };
}

/** Lays down every held card of that rank, or of the lowest rank that makes a set. */
export function layDownSet(state: GameState, user: UserId, rank?: number): GameState {
  const hand = handOf(state, user);
  const chosen = rank ?? setRanksIn(hand)[0];
  if (state.finished || chosen === undefined || !isSetValid(hand, chosen)) return state;
  // In suit order, which hides the order in which they were drawn.
  const set = hand.filter((card) => card[0] === chosen).sort((a, b) => a[1] - b[1]);
  const kept = hand.filter((card) => card[0] !== chosen);
  return { ...state, drop_pile: [...state.drop_pile, ...set], hands: handsWith(state, user, kept) };
}

/** Adds that card, or the first in the hand that fits, to a rank on the table. */
export function layDownCard(state: GameState, user: UserId, cardId?: number): GameState {
  const hand = handOf(state, user);
  const place = hand.findIndex((card) => card[2] === (cardId ?? card[2]) && fitsDropPile(state, card));
  return moveFromHand(state, user, place, 'drop_pile');
}

/** Puts that card on the pile. */
export function discardCard(state: GameState, user: UserId, cardId: number): GameState {
  const place = handOf(state, user).findIndex((card) => card[2] === cardId);
  return moveFromHand(state, user, place, 'discard');
}

function deal(state: GameState): GameState {
  const { deck, hands } = state;
  const forHost = deck.slice(0, HAND_SIZE + 1);
  const forGuest = deck.slice(forHost.length, forHost.length + HAND_SIZE);
  return {
    ...state,
    deck: deck.slice(forHost.length + forGuest.length),
    hands: [hands[0].concat(forHost), hands[1].concat(forGuest)],
  };
}

/** By place and not by id, so that a hand with a repeated id loses one card only. */
function moveFromHand(state: GameState, user: UserId, place: number, pile: 'discard' | 'drop_pile'): GameState {
  const hand = handOf(state, user);
  const card = hand[place];
  if (state.finished || !card) return state;
  return { ...state, [pile]: [...state[pile], card], hands: handsWith(state, user, hand.toSpliced(place, 1)) };
}
