import {
  eventOf,
  fireTimer,
  legalMovesOf,
  pick,
  playMove,
  seededRandom,
  startMatch,
  unwrap,
  viewOf,
} from 'parlour/engine';
import { findRules } from 'parlour/rules';
import * as basicRummy from '../../lib/web/boards/basic-rummy/deals.ts';
import { predicting } from '../../lib/web/boards/cards/layout.ts';
import * as ginRummy from '../../lib/web/boards/gin-rummy/deals.ts';
import * as holdem from '../../lib/web/boards/holdem/decision.ts';
import * as rummy from '../../lib/web/boards/rummy/advance.ts';

/** Each move of some random games, with what its player predicted and what the rules then showed them. */
function* movesOf(rules, predict, settings = {}) {
  for (let seed = 1; seed <= 6; seed++) {
    const random = seededRandom(String(seed));
    let match = startMatch(findRules(rules), { seed: String(seed).padStart(64, '0'), ...settings });
    if (rules.startsWith('holdem')) ({ match } = unwrap(fireTimer(match, 'deal')));
    const steps = [];
    while (match.position.turn !== null && steps.length < 120) {
      const you = match.position.turn;
      const moves = legalMovesOf(match).filter(({ move }) => move !== 'sitOut');
      const move = moves.find(({ move }) => move.startsWith('layDown')) ?? pick(moves, random);
      const before = viewOf(match, you);
      const past = steps.map((step) => eventOf(step, you));
      const predicted = predict({ view: before, you }, move, past);
      const played = unwrap(playMove(match, move));
      match = played.match;
      steps.push(played.step);
      yield { move, you, before, predicted, actual: viewOf(match, you), isOver: !!match.position.result };
    }
  }
}

function drawn({ hand, hand_counts, deck, discard, discard_count, melds, drop_pile, deadwood }) {
  const ids = (cards) => cards.map(([, , id]) => id).sort();
  return { hand: ids(hand), hand_counts, deck, discard, discard_count, deadwood, melds: (drop_pile ?? melds).map(ids) };
}

const PLAYS = ['discardCard', 'drawCardFromDiscard', 'layDownCard', 'layDownSet'];

test.each([
  ['rummy', rummy.predict, [...PLAYS, 'drawAllCardsFromDiscard']],
  ['basic-rummy', predicting(basicRummy.advance), PLAYS],
  ['gin-rummy', predicting(ginRummy.advance), ['discardCard', 'drawCardFromDiscard', 'pass']],
])('%s predicts what the rules then do, and never a draw from the deck', (rules, predict, names) => {
  const seen = new Set();
  for (const { move, before, predicted, actual, isOver } of movesOf(rules, predict)) {
    if (!predicted || isOver || actual.deal !== before.deal) continue;
    expect([move, drawn(predicted)]).toEqual([move, drawn(actual)]);
    seen.add(move.move);
  }
  expect([...seen].sort()).toEqual(names.toSorted());
});

test('Hold’em predicts the chips that a move puts in, and asks for no second move meanwhile', () => {
  const seen = new Set();
  const bets = ({ stacks, bets, paid, inHand, allIn, lastAction }) => ({
    stacks,
    bets,
    paid,
    inHand,
    allIn,
    lastAction,
  });
  for (const { you, before, predicted, actual } of movesOf('holdem-tournament', holdem.predict, { players: 6 })) {
    expect([before, predicted].map((view) => holdem.mustAct({ view, turn: you }, you))).toEqual([true, false]);
    if (actual.street !== before.street) continue;
    expect(bets(predicted)).toEqual(bets(actual));
    seen.add(predicted.lastAction[you]);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['fold', 'call', 'raise']));
});
