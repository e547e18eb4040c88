import { CARD_IDS, cardOf, without } from '../../../lib/rules/cards.ts';
import { cards, ids } from '../cardPlay.ts';

export const TAKE_PILE = { move: 'drawAllCardsFromDiscard' };

/** The host's turn. Unless a deck is given, it is every card that is not named. */
export function table({ host, guest = 'Jd Jc Qd Qc Ks', pile = '', laid = '', deck = undefined, ...rest }) {
  const others = without(CARD_IDS, ids(`${host} ${guest} ${pile} ${laid}`)).map(cardOf);
  const piles = { deck: deck === undefined ? others : cards(deck), discard: cards(pile), drop_pile: cards(laid) };
  return {
    cards: { ...piles, host: 0, guest: 1, hands: [cards(host), cards(guest)], finished: false },
    turn: 0,
    phase: 'play',
    idle: 0,
    pickedUp: [],
    result: null,
    ...rest,
  };
}
