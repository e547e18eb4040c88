import type { FactsOf, MoveOf } from '../../engine/contract.ts';
import { accept, refuse, type Outcome } from '../../engine/outcome.ts';
import type { Random } from '../../engine/random.ts';
import type { Played, Seat } from '../../engine/rules.ts';
import { cardName, cardOf, notInHand, without } from '../cards.ts';
import type { BasicRummyContract } from './contract.ts';
import { endDeal, passTurn } from './deal.ts';
import { isMeld, meldsIn, placesFor, sorted, type Meld } from './melds.ts';
import { handOnTurn, type Pile, type Table } from './table.ts';

export type BasicRummyMove = MoveOf<BasicRummyContract>;
type Done = Played<BasicRummyContract, Table>;

const MAX_TURNOVERS = 2;
/** This many rounds with no draw from the deck and no lay-down end a deal. */
const IDLE_ROUNDS = 10;

export function legalMoves(table: Table): BasicRummyMove[] {
  if (table.result) return [];
  if (table.phase === 'draw') {
    return table.discard.length > 0 ? [{ move: 'drawCard' }, { move: 'drawCardFromDiscard' }] : [{ move: 'drawCard' }];
  }
  const hand = handOnTurn(table);
  const layOffs = (card: number): BasicRummyMove[] =>
    placesFor(table.melds, card).map((meld) => ({ move: 'layDownCard', card, meld }));
  return [
    ...meldsIn(hand).map((cards): BasicRummyMove => ({ move: 'layDownSet', cards })),
    ...hand.flatMap(layOffs),
    ...hand.filter((card) => mayDiscard(table, card)).map((card): BasicRummyMove => ({ move: 'discardCard', card })),
  ];
}

export function play(table: Table, move: BasicRummyMove, random: Random): Outcome<Done> {
  if (table.result) return refuse('The game is over.');
  if (move.move === 'drawCard' || move.move === 'drawCardFromDiscard') {
    if (table.phase !== 'draw') return refuse('You draw only once a turn. Lay down or discard.');
    return move.move === 'drawCard' ? accept(draw(table, random)) : takeTop(table);
  }
  if (table.phase !== 'play') return refuse('Start your turn by drawing, from the deck or the discard pile.');
  const missing = (move.move === 'layDownSet' ? move.cards : [move.card]).find((id) => !handOnTurn(table).includes(id));
  if (missing !== undefined) return notInHand(missing);
  switch (move.move) {
    case 'layDownSet':
      return layMeld(table, sorted(move.cards), random);
    case 'layDownCard':
      return layOff(table, move.card, move.meld, random);
    case 'discardCard':
      return discard(table, move.card, random);
  }
}

function draw(table: Table, random: Random): Done {
  const turnedOver = table.deck.length === 0;
  const ready = turnedOver ? turnPileOver(table) : table;
  const card = ready.deck[0];
  if (card === undefined || ready.turnovers > MAX_TURNOVERS) return endingDeal(table, null, {}, random);
  return {
    state: { ...ready, deck: ready.deck.slice(1), hands: handsAfterDraw(table, card), phase: 'play', idle: 0 },
    facts: turnedOver ? { turnedOver } : {},
    secrets: { card: cardOf(card) },
  };
}

/** Face down, the oldest discard is on top. */
function turnPileOver(table: Table): Table {
  const { discard: pile, turnovers } = table;
  return { ...table, deck: pile.slice(0, -1), discard: pile.slice(-1), turnovers: turnovers + 1 };
}

function takeTop(table: Table): Outcome<Done> {
  const card = table.discard.at(-1);
  if (card === undefined) return refuse('The discard pile is empty. Draw from the deck.');
  const state: Table = {
    ...table,
    discard: table.discard.slice(0, -1),
    hands: handsAfterDraw(table, card),
    pickedUp: [...table.pickedUp, card],
    idle: table.idle + 1,
    phase: 'play',
    taken: card,
  };
  return accept({ state, facts: { card: cardOf(card) } });
}

function layMeld(table: Table, cards: number[], random: Random): Outcome<Done> {
  if (!isMeld(cards)) {
    return refuse('A meld is three or four cards of one rank, or three or more in sequence in one suit, ace low.');
  }
  const done = layDown(table, cards, [...table.melds, cards], { cards: cards.map(cardOf) }, random);
  return accept({ ...done, move: { move: 'layDownSet', cards } });
}

function layOff(table: Table, card: number, chosen: number | undefined, random: Random): Outcome<Done> {
  const places = placesFor(table.melds, card);
  const meld = chosen ?? places[0];
  if (meld === undefined) return refuse(`The ${cardName(card)} fits no meld on the table.`);
  if (chosen === undefined && places.length > 1) {
    return refuse(`The ${cardName(card)} fits more than one meld. Choose meld ${places.join(' or ')}.`);
  }
  const before = table.melds[meld];
  if (!before) return refuse(`There is no meld ${meld} on the table. Melds count from 0.`);
  if (!places.includes(meld)) return refuse(`The ${cardName(card)} does not fit that meld.`);
  const melds = table.melds.with(meld, sorted([...before, card]));
  const done = layDown(table, [card], melds, { card: cardOf(card), meld }, random);
  return accept({ ...done, move: { move: 'layDownCard', card, meld } });
}

function layDown(table: Table, cards: Pile, melds: readonly Meld[], facts: Done['facts'], random: Random): Done {
  const state = { ...table, ...afterPlaying(table, cards), melds, laid: true, idle: 0 };
  return handOnTurn(state).length === 0 ? endingDeal(state, table.turn, facts, random) : { state, facts };
}

function discard(table: Table, card: number, random: Random): Outcome<Done> {
  if (!mayDiscard(table, card)) {
    return refuse(`You have just taken the ${cardName(card)} from the discard pile. Discard another card.`);
  }
  const state = { ...table, ...afterPlaying(table, [card]), discard: [...table.discard, card] };
  const facts = { card: cardOf(card) };
  if (handOnTurn(state).length === 0) return accept(endingDeal(state, table.turn, facts, random));
  const stalled = table.idle >= IDLE_ROUNDS * (table.hands.length - table.out.length);
  return accept(stalled ? endingDeal(state, null, facts, random) : { state: passTurn(state), facts });
}

function mayDiscard(table: Table, card: number): boolean {
  return card !== table.taken || handOnTurn(table).length === 1;
}

function handsAfterDraw(table: Table, card: number): Pile[] {
  return table.hands.with(table.turn, [...handOnTurn(table), card]);
}

function afterPlaying(table: Table, cards: Pile): Pick<Table, 'hands' | 'pickedUp'> {
  const hands = table.hands.with(table.turn, without(handOnTurn(table), cards));
  return { hands, pickedUp: without(table.pickedUp, cards) };
}

/** The seat that ends a deal may also start the next, and then needs a fresh clock. */
function endingDeal(table: Table, winner: Seat | null, facts: FactsOf<BasicRummyContract>, random: Random): Done {
  const { state, dealEnded } = endDeal(table, winner, random);
  return { state, facts: { ...facts, dealEnded }, newTurn: !state.result };
}
