// The functions of moves.ts decide what happens to the cards. This file adds the order of a turn and the end of the
// game, and puts a reason to each refusal.
import type { MoveOf } from '../../engine/contract.ts';
import { accept, refuse, type Outcome } from '../../engine/outcome.ts';
import type { Played, Result } from '../../engine/rules.ts';
import { cardName, cardOf, idsOf, notInHand, rankName, without, type Card } from '../cards.ts';
import { checkWinnerCondition, fitsDropPile, setRanksIn } from './checks.ts';
import type { RummyContract } from './contract.ts';
import * as moves from './moves.ts';
import { handOf, type GameState } from './state.ts';
import { GUEST, HOST, IDLE_TURNS, opponentOf, type Table } from './table.ts';

export type RummyMove = MoveOf<RummyContract>;
type Attempt = Outcome<Played<RummyContract, Table>>;

const DRAWS = ['drawCard', 'drawCardFromDiscard', 'drawAllCardsFromDiscard'] as const;

export function legalMoves({ cards, turn, phase, result }: Table): RummyMove[] {
  if (result) return [];
  if (phase === 'draw') return DRAWS.filter((move) => moves[move](cards, turn) !== cards).map((move) => ({ move }));
  const hand = handOf(cards, turn);
  const fitting = hand.filter((card) => fitsDropPile(cards, card));
  return [
    ...setRanksIn(hand).map((rank): RummyMove => ({ move: 'layDownSet', rank })),
    ...idsOf(fitting).map((card): RummyMove => ({ move: 'layDownCard', card })),
    ...idsOf(hand).map((card): RummyMove => ({ move: 'discardCard', card })),
  ];
}

export function play(table: Table, move: RummyMove): Attempt {
  if (table.result) return refuse('The game is over.');
  const isDraw = DRAWS.some((name) => name === move.move);
  if (isDraw && table.phase === 'play') return refuse('You have had your draw this turn. Lay down or discard.');
  if (!isDraw && table.phase === 'draw') return refuse('Draw first, from the deck or the discard pile.');
  switch (move.move) {
    case 'drawCard':
      return draw(table);
    case 'drawCardFromDiscard':
      return takeTop(table);
    case 'drawAllCardsFromDiscard':
      return takePile(table);
    case 'layDownSet':
      return laySet(table, move.rank);
    case 'layDownCard':
      return layCard(table, move.card);
    case 'discardCard':
      return discard(table, move.card);
  }
}

function draw(table: Table): Attempt {
  const cards = moves.drawCard(table.cards, table.turn);
  const [card] = added(handOf(table.cards, table.turn), handOf(cards, table.turn));
  if (!card) return refuse('The deck is empty. Draw from the discard pile.');
  return accept({ state: checkForWin({ ...table, cards, phase: 'play', idle: 0 }), facts: {}, secrets: { card } });
}

function takeTop(table: Table): Attempt {
  const cards = moves.drawCardFromDiscard(table.cards, table.turn);
  const card = table.cards.discard[cards.discard.length];
  if (!card) return refuse('The discard pile is empty.');
  return accept({ state: afterPickUp(table, cards, [card]), facts: { card } });
}

function takePile(table: Table): Attempt {
  const cards = moves.drawAllCardsFromDiscard(table.cards, table.turn);
  if (cards === table.cards) return refuse('To take the whole pile, there must be at least two cards in it.');
  const pile = table.cards.discard;
  return accept({ state: afterPickUp(table, cards, pile), facts: { cards: pile } });
}

function laySet(table: Table, rank: number | undefined): Attempt {
  const cards = moves.layDownSet(table.cards, table.turn, rank);
  const set = added(table.cards.drop_pile, cards.drop_pile);
  if (!set[0]) {
    if (rank === undefined) return refuse('You do not hold three cards of one rank.');
    return refuse(`You do not hold three cards of rank ${rankName(rank)}.`);
  }
  const state = afterLayDown(table, cards, set);
  return accept({ state, facts: { cards: set }, move: { move: 'layDownSet', rank: set[0][0] } });
}

function layCard(table: Table, id: number | undefined): Attempt {
  const cards = moves.layDownCard(table.cards, table.turn, id);
  const [card] = added(table.cards.drop_pile, cards.drop_pile);
  if (!card) {
    if (id === undefined) return refuse('None of your cards matches a set on the table.');
    if (!idsOf(handOf(cards, table.turn)).includes(id)) return notInHand(id);
    return refuse(`The ${cardName(id)} matches no set on the table.`);
  }
  const state = afterLayDown(table, cards, [card]);
  return accept({ state, facts: { card }, move: { move: 'layDownCard', card: card[2] } });
}

function discard(table: Table, id: number): Attempt {
  const cards = moves.discardCard(table.cards, table.turn, id);
  if (cards === table.cards) return notInHand(id);
  const pickedUp = without(table.pickedUp, [id]);
  const passed: Table = { ...table, cards, pickedUp, turn: opponentOf(table.turn), phase: 'draw' };
  const state = table.idle >= IDLE_TURNS ? finish(passed, stalemate(cards)) : passed;
  return accept({ state, facts: { card: cardOf(id) } });
}

function afterPickUp(table: Table, cards: GameState, taken: Card[]): Table {
  const pickedUp = [...table.pickedUp, ...idsOf(taken)];
  return checkForWin({ ...table, cards, pickedUp, phase: 'play', idle: table.idle + 1 });
}

function afterLayDown(table: Table, cards: GameState, laid: Card[]): Table {
  return checkForWin({ ...table, cards, pickedUp: without(table.pickedUp, idsOf(laid)), idle: 0 });
}

function checkForWin(table: Table): Table {
  return checkWinnerCondition(table.cards, table.turn) ? finish(table, { winner: table.turn, reason: 'won' }) : table;
}

function stalemate({ hands: [host, guest] }: GameState): Result {
  if (host.length === guest.length) return { winner: null, reason: 'stalemate' };
  return { winner: host.length < guest.length ? HOST : GUEST, reason: 'stalemate' };
}

function finish(table: Table, result: Result): Table {
  return { ...table, cards: { ...table.cards, finished: true }, result };
}

/** The cards that a move put on the end of a pile or a hand. */
function added(before: Card[], after: Card[]): Card[] {
  return after.slice(before.length);
}
