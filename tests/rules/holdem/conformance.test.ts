import { shuffle } from '../../../lib/engine/index.ts';
import { CARD_IDS, without } from '../../../lib/rules/cards.ts';
import { holdem, holdemBots, holdemTournament, tournamentBots } from '../../../lib/rules/holdem/index.ts';
import { conformance } from '../../../lib/testing/index.ts';

/** Deals afresh the cards that the viewer has not seen. */
function disguise(table, viewer, random) {
  const isSeen = ({ isShown }, seat) => isShown || seat === viewer;
  const seen = [...table.board, ...table.players.filter(isSeen).flatMap(({ cards }) => cards)];
  const unseen = shuffle(without(CARD_IDS, seen), random);
  const redeal = (cards) => unseen.splice(0, cards.length);
  const players = table.players.map((player, seat) =>
    isSeen(player, seat) ? player : { ...player, cards: redeal(player.cards) },
  );
  return { ...table, players, stub: redeal(table.stub) };
}

const forms = (table, seat, random) => [{ move: 'raise', to: random.below(table.players[seat].stack + 40) }];
const shared = { games: 2, samples: 10, disguise, forms };

describe('holdem', () => {
  const settings = [{ players: 2 }, { players: 9, options: { ante: 1 } }];
  test.each(conformance(holdem, { ...shared, settings, bots: holdemBots }))('$name', ({ run }) => run());
});

describe('holdem-tournament', () => {
  test.each(conformance(holdemTournament, { ...shared, bots: tournamentBots }))('$name', ({ run }) => run());
});
