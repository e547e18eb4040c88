import { cardOf, idsOf } from '../../../lib/rules/cards.ts';
import { rummyBots } from '../../../lib/rules/rummy/bots.ts';
import { rummy } from '../../../lib/rules/rummy/rules.ts';
import { conformance } from '../../../lib/testing/index.ts';
import { redeal } from '../cardPlay.ts';

const pieces = ({ cards }) => idsOf([...cards.deck, ...cards.discard, ...cards.drop_pile, ...cards.hands.flat()]);

function disguise(table, viewer, random) {
  const { cards, pickedUp } = table;
  const { deck, hands } = redeal({ deck: idsOf(cards.deck), hands: cards.hands.map(idsOf), pickedUp }, viewer, random);
  return { ...table, cards: { ...cards, deck: deck.map(cardOf), hands: hands.map((hand) => hand.map(cardOf)) } };
}

test.each(conformance(rummy, { games: 6, samples: 20, bots: rummyBots, pieces, disguise }))('$name', ({ run }) =>
  run(),
);
