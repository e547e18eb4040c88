import type { Game, GameEvent } from 'parlour/client';
import { pointsOf } from '../../../rules/basic-rummy/melds.ts';
import { idsOf } from '../../../rules/deck.ts';
import { counted } from '../../ui/words.ts';
import type { Rule, Started, Who } from '../board.ts';
import { dealEndOf, whyLastDeal } from '../cards/deals.ts';
import { describeCardEvent, sumOf } from '../cards/wording.ts';
import { isFailedDraw, type DealEnded } from './deals.ts';

export function describeEvent(event: GameEvent<'basic-rummy'>, who: Who): string {
  const ended = dealEndOf(event);
  const action = isFailedDraw(event) ? `${who(event.seat)} found no card to draw.` : describeCardEvent(event, who);
  return ended ? `${action} ${describeDealEnd(ended, who)}` : action;
}

export function explainEnd(game: Started<'basic-rummy'>, last: GameEvent<'basic-rummy'>, who: Who): string {
  const ended = dealEndOf(last);
  return ended ? `${describeDealEnd(ended, who)} ${whyLastDeal(game, ended, 'deal')}` : '';
}

export function describeDealEnd({ winner, points, hands }: DealEnded, who: Who): string {
  if (winner === null) return 'The deal ran out with no score.';
  const faceValue = pointsOf(idsOf(hands.flat()));
  const how = points > faceValue ? 'went out in one turn and scored double:' : 'went out and scored';
  return `${who(winner)} ${how} ${counted(points, 'point')}.`;
}

/** How the points come about, such as "In all: 23 + 14 = 37, doubled to 74". */
export function arithmeticOf({ points, hands }: DealEnded): string {
  const counts = hands.flatMap((hand) => (hand.length > 0 ? pointsOf(idsOf(hand)) : []));
  return `In all: ${sumOf(counts)}${points > pointsOf(idsOf(hands.flat())) ? `, doubled to ${points}` : ''}`;
}

export function whyNoScore(events: readonly GameEvent<'basic-rummy'>[]): string {
  const last = events.findLast((event) => dealEndOf(event));
  return last && isFailedDraw(last)
    ? 'The deck was empty, and the pile could not be turned over again.'
    : 'Ten rounds passed with no draw from the deck and no card laid.';
}

export function howToPlay({ options: { target } }: Game<'basic-rummy'>): Rule[] {
  return [
    [
      'The deal',
      'Two players get ten cards each, three or four get seven, and five or six get six. One more card starts the ' +
        'pile. Each deal begins with the next player.',
    ],
    [
      'Draw',
      'Take a card from the deck, or the top discard. Drawing from an empty deck turns the pile over, all but its ' +
        'top card and with no shuffle, to make a new one.',
    ],
    [
      'Lay down',
      'If you like, lay down melds. A set is three or four cards of a rank. A run is three or more in a row of one ' +
        'suit. The ace comes before the two, never after the king.',
    ],
    ['Lay off', 'If you like, add cards to anybody’s set, or to either end of anybody’s run.'],
    [
      'Discard',
      'End your turn by discarding. A card that you took from the pile in this turn must stay, unless it is your last.',
    ],
    [
      'Scoring',
      'Lay or discard your last card to score the hands of the others who are still in: 1 for an ace, 10 for a ' +
        'jack, queen or king, and its number for any other card. It counts double if you laid no card in an earlier ' +
        'turn of the deal.',
    ],
    [
      'No score',
      'Nobody scores a deal if a draw finds the deck empty for the third time, or with too few discards to turn ' +
        'over, or if ten rounds pass with no draw from the deck and no card laid.',
    ],
    [
      'Winning',
      target === 0
        ? 'There is one deal, and whoever scores it wins. If nobody does, the game is a draw.'
        : `The first to reach ${target} points wins.`,
    ],
  ];
}
