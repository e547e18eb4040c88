import type { Bots } from '../../engine/bots.ts';
import { idsOf, rankOf } from '../cards.ts';
import type { RummyContract } from './contract.ts';
import { search, type RummySight } from './search.ts';
import { opponentOf, type Memory } from './state.ts';
import type { RummyMove } from './turn.ts';

export const rummyBots: Bots<RummyContract, Memory> = { rules: 'rummy', easy, medium, hard: search };

/** Lays down all that it can, and discards the highest card of a rank that it holds least. */
function easy(sight: RummySight): RummyMove {
  const hand = idsOf(sight.view.hand);
  if (sight.view.phase === 'draw') return { move: needsTop(sight) ? 'drawCardFromDiscard' : 'drawCard' };
  return layDownOrDiscard(sight, (card) => countSameRank(hand, card));
}

/** Also counts the cards that it has seen: in the pile, and on their way into the other hand. */
function medium(sight: RummySight): RummyMove {
  if (sight.view.phase === 'play') return layDownOrDiscard(sight, (card) => worthKeeping(sight, card));
  if (isPileWorthTaking(sight)) return { move: 'drawAllCardsFromDiscard' };
  return { move: needsTop(sight) || topMakesPair(sight) ? 'drawCardFromDiscard' : 'drawCard' };
}

function needsTop({ view }: RummySight): boolean {
  const top = view.discard[2];
  if (top === undefined) return false;
  return view.deck === 0 || countSameRank(idsOf([...view.hand, ...view.drop_pile.flat()]), top) >= 2;
}

function layDownOrDiscard({ legalMoves, view }: RummySight, worth: (card: number) => number): RummyMove {
  const layDown = legalMoves.find(({ move }) => move !== 'discardCard');
  if (layDown) return layDown;
  const highestFirst = idsOf(view.hand).sort((a, b) => b - a);
  const card = highestFirst.reduce((least, other) => (worth(other) < worth(least) ? other : least));
  return { move: 'discardCard', card };
}

/** Whether the whole pile, once all that can be is laid down, leaves a smaller hand than its top card would. */
function isPileWorthTaking({ view, memory }: RummySight): boolean {
  const leftOver = (taken: readonly number[]): number => {
    const hand = [...idsOf(view.hand), ...taken];
    const withLaidDown = [...hand, ...idsOf(view.drop_pile.flat())];
    return hand.filter((card) => countSameRank(withLaidDown, card) < 3).length;
  };
  return memory.discards.length >= 2 && leftOver(memory.discards) < leftOver(memory.discards.slice(-1));
}

/** A pair is worth more than a blind draw if its third card can still come and there is another card to throw. */
function topMakesPair(sight: RummySight): boolean {
  const top = sight.view.discard[2];
  const hand = idsOf(sight.view.hand);
  if (top === undefined || countSameRank(hand, top) === 0 || unseenSameRank(sight, top) === 0) return false;
  return hand.some((card) => rankOf(card) !== rankOf(top) && countSameRank(hand, card) === 1);
}

/** The chance of a set grows with the cards held and those still to come. A card that helps the opponent stays too. */
function worthKeeping(sight: RummySight, card: number): number {
  const held = countSameRank(idsOf(sight.view.hand), card);
  const unseen = unseenSameRank(sight, card);
  const theirs = countSameRank(sight.memory.pickedUp[opponentOf(sight.seat)] ?? [], card);
  const potential = held + unseen < 3 ? 0 : held * held * unseen;
  return potential + 2 * theirs * theirs;
}

/** For a rank that is not on the table. */
function unseenSameRank({ view, memory, seat }: RummySight, card: number): number {
  const seen = [...idsOf(view.hand), ...memory.discards, ...(memory.pickedUp[opponentOf(seat)] ?? [])];
  return 4 - countSameRank(seen, card);
}

function countSameRank(cards: readonly number[], card: number): number {
  return cards.filter((other) => rankOf(other) === rankOf(card)).length;
}
