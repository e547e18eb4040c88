import { CARD_IDS, without } from '../../../lib/rules/cards.ts';
import { id, ids } from '../cardPlay.ts';

export const meld = (text) => ({ move: 'layDownSet', cards: ids(text) });
export const layOff = (text, index?) => ({
  move: 'layDownCard',
  card: id(text),
  ...(index !== undefined && { meld: index }),
});

/** Seat 0's turn in the first deal. Unless a deck is given, it is every card that is not named. */
export function table({ hand, others = ['As 5s Ks'], pile = '', melds = [], deck = undefined, ...rest }) {
  const hands = [hand, ...others].map(ids);
  const unnamed = without(CARD_IDS, ids([hand, ...others, pile, ...melds].join(' ')));
  return {
    ...{ target: 100, scores: hands.map(() => 0), out: [], deal: 1, starter: 0 },
    ...{ deck: deck === undefined ? unnamed : ids(deck), discard: ids(pile), hands, melds: melds.map(ids) },
    ...{ pickedUp: [], opened: [], turnovers: 0, idle: 0, turn: 0, phase: 'play', taken: null, laid: false },
    result: null,
    ...rest,
  };
}
