import { rankOf } from '../../../rules/deck.ts';
import { capitalised, counted } from '../../ui/words.ts';
import { rankPlural } from './card.ts';
import type { Layout } from './layout.ts';

/** A legal move, described by the cards that a player selects to make it. */
export interface Play {
  readonly name: string;
  /** Ids of cards in the hand. */
  readonly cards: readonly number[];
  /** Any of those cards stands for them all, as where a set is laid down by its rank. */
  readonly anyCard?: boolean;
  /** The meld that it extends. */
  readonly meld?: number;
  readonly hinted: boolean;
  readonly make: () => void;
}

/** Describes each legal move, given how the game names a move's cards. */
export function playsOf<M extends { move: string }>(
  { game, play, hint }: { game: { legalMoves: M[] }; play: (move: M) => void; hint: M | undefined },
  partsOf: (move: M) => Pick<Play, 'cards' | 'anyCard' | 'meld'>,
): Play[] {
  const signature = (move: M | undefined): string => JSON.stringify(move && [move.move, partsOf(move)]);
  return game.legalMoves.map((move) => ({
    name: move.move,
    ...partsOf(move),
    hinted: signature(move) === signature(hint),
    make: () => play(move),
  }));
}

/** The plays of that name that the selected cards make. */
export function playsFor(plays: readonly Play[], name: string, selected: readonly number[]): Play[] {
  const isEnough = ({ cards, anyCard }: Play): boolean => selected.length >= (anyCard ? 1 : cards.length);
  return plays.filter((play) => play.name === name && isEnough(play) && holdsAll(play, selected));
}

/** The cards of the plays that are wanted. */
export function cardsOf(plays: readonly Play[], isWanted: (play: Play) => boolean): number[] {
  return plays.filter(isWanted).flatMap(({ cards }) => cards);
}

/** A card joins the selection if they can be part of one meld, and otherwise replaces it. */
export function toggled(selected: readonly number[], card: number, plays: readonly Play[]): number[] {
  if (selected.includes(card)) return selected.filter((other) => other !== card);
  const together = [...selected, card];
  return plays.some((play) => holdsAll(play, together)) ? together : [card];
}

function holdsAll({ cards }: Play, selected: readonly number[]): boolean {
  return selected.every((card) => cards.includes(card));
}

interface Situation {
  layout: Pick<Layout, 'phase' | 'deck'>;
  plays: readonly Play[];
  selected: readonly number[];
  /** What a draw from the empty deck would do, in a game that allows one. */
  emptyDraw?: string;
}

/** What the player is told to do. It is read from the legal moves, so it never offers what cannot be done. */
export function promptFor(situation: Situation): string {
  const { layout, plays, selected } = situation;
  if (plays.length === 0) return '';
  if (layout.phase === 'draw') return drawPrompt(situation);
  if (selected.length > 0) return selectionPrompt(situation);
  const canLay = plays.some(({ name }) => name !== 'discardCard');
  return canLay ? 'Select dotted cards to play, or a card to discard.' : 'Select a card to discard.';
}

function drawPrompt({ layout, plays, emptyDraw }: Situation): string {
  const may = (wanted: string): boolean => plays.some(({ name }) => name === wanted);
  if (layout.deck > 0) return `Draw from the deck${may('drawCardFromDiscard') ? ' or the pile' : ''}.`;
  if (may('drawCard') && emptyDraw) return `The deck is empty. Drawing ${emptyDraw}.`;
  return `The deck is empty. Take the top discard${may('drawAllCardsFromDiscard') ? ' or the pile' : ''}.`;
}

function selectionPrompt({ plays, selected }: Situation): string {
  const made = (name: string): Play | undefined => playsFor(plays, name, selected)[0];
  const meld = made('layDownSet');
  const unfinished = plays.filter((play) => play.name === 'layDownSet' && holdsAll(play, selected));
  const missing = Math.min(...unfinished.map(({ cards }) => cards.length - selected.length));

  const choices = [
    meld?.anyCard && `lay down your ${rankPlural(rankOf(selected[0] ?? 1))}`,
    meld && !meld.anyCard && 'lay down these cards',
    !meld && unfinished.length > 0 && `select ${counted(missing, 'more card')} to lay down`,
    made('layDownCard') && 'lay it off',
    made('discardCard') && 'discard it',
  ].filter((choice) => typeof choice === 'string');
  const advice = choices.length > 0 ? `${capitalised(choices.join(', or '))}.` : '';

  const isBarred = selected.length === 1 && !made('discardCard');
  if (!isBarred) return advice;
  return advice ? `Just taken, so no discard. ${advice}` : 'You cannot discard the card that you just took.';
}
