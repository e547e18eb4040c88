import type { Game, GameEvent, Move, View } from 'parlour/client';
import { cardName, idsOf } from '../../../rules/deck.ts';
import { arrange, BONUS, KNOCK_LIMIT } from '../../../rules/gin-rummy/melds.ts';
import { counted } from '../../ui/words.ts';
import type { Rule, Started, Who } from '../board.ts';
import { dealEndOf, lastDealIn, whyLastDeal } from '../cards/deals.ts';
import { describeCardEvent, describeCardMove } from '../cards/wording.ts';
import { deadwoodWithout, knockerOf, type DealEnded } from './deals.ts';

/** A discard with this many cards in the deck makes the hand void. */
const DEAD_CARDS = 2;
/** Two hands of ten and the upcard leave this many. */
const DECK_AS_DEALT = 31;

export function describeEvent(event: GameEvent<'gin-rummy'>, who: Who): string {
  if (event.type === 'pass') return `${who(event.seat)} passed the upcard.`;
  const ended = dealEndOf(event);
  const action = describeCardEvent(event, who);
  return ended ? `${action} ${describeDealEnd(ended, who)}` : action;
}

export function describeMove(move: Move<'gin-rummy'>): string {
  if (move.move === 'pass') return 'pass the upcard';
  return move.move === 'knock' ? `knock, discarding the ${cardName(move.card)}` : describeCardMove(move);
}

export function describeDealEnd(ended: DealEnded, who: Who): string {
  const { kind, winner, deadwood } = ended;
  const knocker = knockerOf(ended);
  if (knocker === null) return 'The hand is void, and nobody scores.';
  const scored = `scored ${counted(ended.points, 'point')}`;
  if (kind === 'gin') return `${who(knocker)} went gin and ${scored}.`;
  const knocked = `${who(knocker)} knocked with ${deadwood[knocker]}`;
  return kind === 'knock' ? `${knocked} and ${scored}.` : `${knocked}. ${who(winner)} undercut that and ${scored}.`;
}

/** The event says only that the hand is void, so the draws are counted. */
export function whyVoid(events: readonly GameEvent<'gin-rummy'>[]): string {
  const deck = DECK_AS_DEALT - lastDealIn(events).filter(({ type }) => type === 'drawCard').length;
  return deck > DEAD_CARDS
    ? 'Ten rounds passed with no draw from the deck.'
    : 'The deck was down to two cards, and nobody knocked.';
}

/** Undefined if the seat's cards were scored in the melds that its player saw. */
export function whyRearranged(ended: DealEnded, seat: number): string | undefined {
  const held = arrange(idsOf(ended.hands[seat] ?? [])).melds;
  const scored = ended.melds[seat]?.map(idsOf) ?? [];
  if (held.map(String).sort().join(' ') === scored.map(String).sort().join(' ')) return undefined;
  return seat === knockerOf(ended)
    ? 'Rearranged: the deadwood is the same, and less can be laid off on these melds.'
    : 'Rearranged: with what is laid off, no other melds leave less deadwood.';
}

/** How the points come about, such as "25 for gin + 14 = 39". */
export function arithmeticOf({ kind, winner, points, deadwood }: DealEnded): string {
  if (winner === null) return '';
  const [own, theirs] = [deadwood[winner], deadwood[1 - winner]];
  if (kind === 'gin') return `${BONUS} for gin + ${theirs} = ${points}`;
  return `${kind === 'undercut' ? `${BONUS} for the undercut + ` : ''}${theirs} − ${own} = ${points}`;
}

export function explainEnd(game: Started<'gin-rummy'>, last: GameEvent<'gin-rummy'>, who: Who): string {
  const ended = dealEndOf(last);
  return ended ? `${describeDealEnd(ended, who)} ${whyLastDeal(game, ended, 'hand')}` : '';
}

/** What the player is told to do. It is read from the legal moves, so it never offers what cannot be done. */
export function promptFor(view: View<'gin-rummy'>, moves: readonly Move<'gin-rummy'>[], selected?: number): string {
  const may = (name: string, card?: number): boolean =>
    moves.some((move) => move.move === name && (card === undefined || ('card' in move && move.card === card)));
  if (may('pass')) return 'Take the upcard, or pass.';
  if (may('drawCard')) {
    return may('drawCardFromDiscard') ? 'Draw from the deck or the pile.' : 'You both passed. Draw from the deck.';
  }
  if (!may('discardCard')) return '';

  const warning = view.deck <= DEAD_CARDS ? ' A discard now makes the hand void.' : '';
  if (selected === undefined) {
    return `Select a card to discard${may('knock') ? ', or a dotted one to knock' : ''}.${warning}`;
  }
  if (!may('discardCard', selected)) return 'You cannot discard the card that you just took.';
  if (!may('knock', selected)) return `Discard it. A knock needs ${KNOCK_LIMIT} or less.${warning}`;
  const left = deadwoodWithout(view, selected);
  return `${left === 0 ? 'Knock for gin' : `Knock with ${left}`}, or discard it${warning ? '' : ' and play on'}.${warning}`;
}

export function howToPlay({ options: { target } }: Game<'gin-rummy'>): Rule[] {
  return [
    [
      'The deal',
      'You get ten cards each, and one more is turned up. The starter may take it or pass, and then the other player ' +
        'may. If both pass, the starter draws from the deck. The starter changes after each hand that scores.',
    ],
    [
      'A turn',
      'Take a card from the deck, or the top discard, and then discard. A card that you took from the pile in this ' +
        'turn must stay.',
    ],
    [
      'Melds',
      'A set is three or four cards of a rank. A run is three or more in a row of one suit. The ace comes before the ' +
        'two, never after the king. Melds stay in your hand, and are arranged for you.',
    ],
    [
      'Deadwood',
      'The cards outside your melds count 1 for an ace, 10 for a jack, queen or king, and their number otherwise.',
    ],
    [
      'Knock',
      `If your discard leaves ${KNOCK_LIMIT} or less, you may knock with it and end the hand. Your opponent’s deadwood ` +
        'is then laid off on your melds where it fits, and you score the difference.',
    ],
    ['Gin', `A knock with no deadwood scores ${BONUS} and all of your opponent’s. Nothing is laid off against it.`],
    [
      'Undercut',
      `If your opponent is left with the same as you or less, they score ${BONUS} and the difference, unless you have gin.`,
    ],
    [
      'No score',
      'A hand is void if somebody discards without knocking when two cards are left in the deck, or if ten rounds ' +
        'pass with no draw from the deck.',
    ],
    [
      'Winning',
      target === 0
        ? 'There is one hand, and whoever scores it wins. If it is void, the game is a draw.'
        : `The first to reach ${target} points wins.`,
    ],
  ];
}
