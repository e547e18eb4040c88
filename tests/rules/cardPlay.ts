// What the tests of the card games share.
import { chooseMove, sightOf } from '../../lib/engine/bots.ts';
import { playMove, startMatch } from '../../lib/engine/match.ts';
import { unwrap } from '../../lib/engine/outcome.ts';
import { seededRandom, shuffle } from '../../lib/engine/random.ts';
import { cardOf, idOf } from '../../lib/rules/cards.ts';

/** Ids from text such as "Ad 7c Th Ks". */
export const ids = (text) =>
  (text.match(/\S+/g) ?? []).map(([rank, suit]) => idOf('A23456789TJQK'.indexOf(rank) + 1, 'dchs'.indexOf(suit)));
export const id = (text) => ids(text)[0];
export const cards = (text) => ids(text).map(cardOf);
export const card = (text) => cardOf(id(text));

export const DRAW = { move: 'drawCard' };
export const TAKE_TOP = { move: 'drawCardFromDiscard' };
export const discard = (text) => ({ move: 'discardCard', card: id(text) });

/** Plays on a game's bare rules, with no engine round them. */
export function driver(rules) {
  const attempt = (state, move) => rules.play(state, move, seededRandom('next deal'));
  const played = (state, move) => unwrap(attempt(state, move));
  return {
    played,
    after: (state, ...moves) => moves.reduce((now, move) => played(now, move).state, state),
    refusal: (state, move) => attempt(state, move).reason,
    sight(state) {
      const seat = rules.turn(state);
      const legalMoves = rules.legalMoves(state);
      const view = rules.view(state, seat, legalMoves);
      return { seat, options: {}, out: state.out ?? [], view, memory: rules.memory(state), legalMoves };
    },
  };
}

/** Moves the cards that the viewer has not seen among the places that held them. */
export function redeal({ deck, hands, pickedUp }, viewer, random) {
  const hides = (seat, held) => seat !== viewer && !pickedUp.includes(held);
  const unseen = shuffle([...deck, ...hands.flatMap((hand, seat) => hand.filter((held) => hides(seat, held)))], random);
  return {
    deck: unseen.splice(0, deck.length),
    hands: hands.map((hand, seat) =>
      seat === viewer ? hand : shuffle(hand, random).map((held) => (hides(seat, held) ? unseen.pop() : held)),
    ),
  };
}

/** Every position of one seeded game, with a level for each seat. */
export function botGame(rules, bots, levels, game, options = {}) {
  let match = startMatch(rules, { seed: game.toString(16).padStart(64, '0'), players: levels.length, options });
  const positions = [match.position];
  while (!match.position.result) {
    ({ match } = unwrap(playMove(match, chooseMove(bots, levels[match.position.turn], sightOf(match)))));
    positions.push(match.position);
  }
  return positions;
}

/** The share of games that the first level wins, with seats alternating. */
export function winRate(rules, bots, levels, games, options = {}) {
  const won = Array.from({ length: games }, (_, game) => {
    const seat = game % 2;
    return botGame(rules, bots, seat === 0 ? levels : levels.toReversed(), game, options).at(-1).result.winner === seat;
  });
  return won.filter(Boolean).length / games;
}
