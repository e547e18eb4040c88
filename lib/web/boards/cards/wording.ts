import { cardName, cardOf } from '../../../rules/deck.ts';
import type { Who } from '../board.ts';
import { meldName, rankPlural } from './card.ts';
import { cardsIn, type CardEvent } from './layout.ts';

export function describeCardEvent(event: CardEvent, who: Who): string {
  return `${who(event.seat)} ${actionOf(event)}.`;
}

function actionOf(event: CardEvent): string {
  const card = event.card ? `the ${cardName(event.card[2])}` : 'a card';
  switch (event.type) {
    case 'drawCard':
      return `${event.turnedOver ? 'turned the pile over and ' : ''}drew ${card} from the deck`;
    case 'drawCardFromDiscard':
      return `took ${card} from the discard pile`;
    case 'drawAllCardsFromDiscard':
      return `took the whole pile of ${cardsIn(event).length} cards`;
    case 'layDownSet':
      return `laid down ${meldName(cardsIn(event))}`;
    case 'layDownCard':
      return `laid off ${card}`;
    default:
      return `discarded ${card}`;
  }
}

export function describeCardMove(move: { move: string; card?: number; cards?: number[]; rank?: number }): string {
  const card = `the ${cardName(move.card ?? 1)}`;
  switch (move.move) {
    case 'drawCard':
      return 'draw from the deck';
    case 'drawCardFromDiscard':
      return 'take the top discard';
    case 'drawAllCardsFromDiscard':
      return 'take the whole pile';
    case 'layDownSet':
      return `lay down ${move.cards ? meldName(move.cards.map(cardOf)) : `your ${rankPlural(move.rank ?? 1)}`}`;
    case 'layDownCard':
      return `lay off ${card}`;
    default:
      return `discard ${card}`;
  }
}

/** Such as "3 + 10 = 13", or just "3". */
export function sumOf(terms: readonly number[]): string {
  const total = terms.reduce((sum, term) => sum + term, 0);
  return terms.length > 1 ? `${terms.join(' + ')} = ${total}` : String(total);
}
