// What happens with nobody moving: the deal, the board and the end of a hand. Each is a timer.
import type { Fired, Random, Seat } from '../../engine/index.ts';
import { shuffledDeck } from '../cards.ts';
import { passTurn, put } from './betting.ts';
import { STREETS, type Street, type TournamentContract } from './contract.ts';
import { awardPots, gatherBets, shareOf } from './pots.ts';
import {
  blindsOf,
  bySeat,
  canBet,
  isAway,
  isInHand,
  isVacant,
  playerAt,
  seatsThat,
  shownBy,
  stackOf,
  totalPot,
  type Table,
} from './table.ts';

type DealerTimer = keyof TournamentContract['timers'];
type Done = Fired<TournamentContract, Table>;

function canPlay(table: Table, seat: Seat): boolean {
  return !isVacant(table, seat) && !isAway(table, seat);
}

/** What the dealer does next, and how soon. It follows from the betting alone, so it tells nothing of the cards. */
export function dealerTimer(table: Table): { [Name in DealerTimer]?: { seconds: number } } {
  const { street, turn, handNumber, terms } = table;
  if (street === null) {
    return seatsThat(canPlay, table).length > 1 ? { deal: { seconds: handNumber > 0 ? terms.pauseSeconds : 0 } } : {};
  }
  if (turn !== null) return {};
  if (street === 'river' || seatsThat(isInHand, table).length === 1) return { settle: { seconds: 0 } };
  return { board: { seconds: seatsThat(canBet, table).length > 1 ? 0 : terms.pauseSeconds / 2 } };
}

export function onDealerTimer(table: Table, name: DealerTimer, random: Random): Done {
  if (name === 'deal') return deal(table, shuffledDeck(random));
  return name === 'board' ? turnBoard(table) : settle(table);
}

function deal(before: Table, deck: readonly number[]): Done {
  const [button] = seatsThat(canPlay, before, before.button) as [Seat];
  const order = seatsThat(canPlay, before, button);
  const [smallBlindSeat, bigBlindSeat] = (order.length === 2 ? order.toReversed() : order) as [Seat, Seat];
  const players = before.players.map((player, seat) => {
    const place = order.indexOf(seat);
    const cards = place < 0 ? [] : ([deck[place], deck[place + order.length]] as number[]);
    const ante = place < 0 ? 0 : Math.min(before.terms.ante, player.stack);
    return {
      ...player,
      cards,
      stack: player.stack - ante,
      paid: ante,
      last: null,
      won: 0,
      isShown: false,
      timesAway: 0,
    };
  });
  const stub = deck.slice(2 * order.length, 2 * order.length + 5);
  const heading = { handNumber: before.handNumber + 1, button, smallBlindSeat, bigBlindSeat };
  const dealt: Table = { ...before, ...heading, players, street: 'preflop', board: [], stub };

  const { smallBlind, bigBlind } = blindsOf(dealt);
  const posted = put(put(dealt, smallBlindSeat, 'smallBlind', smallBlind), bigBlindSeat, 'bigBlind', bigBlind);
  const state = passTurn({ ...posted, fullRaise: bigBlind }, bigBlindSeat);
  const facts = {
    ...heading,
    smallBlind,
    bigBlind,
    inHand: bySeat(isInHand, state),
    stacks: bySeat(stackOf, state),
    antes: players.map(({ paid }) => paid),
    bets: state.players.map(({ bet }) => bet),
  };
  const secretsFor = Object.fromEntries(order.map((seat) => [seat, { hand: [...playerAt(state, seat).cards] }]));
  return { state, facts, secretsFor, newTurn: true };
}

function turnBoard(before: Table): Done {
  const street = STREETS[STREETS.indexOf(before.street as Street) + 1] as Street;
  const cards = before.stub.slice(0, street === 'flop' ? 3 : 1);
  const turned: Table = {
    ...gatherBets(before),
    street,
    board: [...before.board, ...cards],
    stub: before.stub.slice(cards.length),
    fullRaise: blindsOf(before).bigBlind,
  };
  return { state: passTurn(turned, turned.button), facts: { street, cards, pot: totalPot(turned) }, newTurn: true };
}

function settle(before: Table): Done {
  const gathered = gatherBets(before);
  const pots = awardPots(gathered);
  const isShowdown = seatsThat(isInHand, gathered).length > 1;
  const players = gathered.players.map((player, seat) => {
    const won = pots.reduce((sum, pot) => sum + shareOf(pot, seat), 0);
    const isShown = isShowdown && isInHand(gathered, seat);
    return { ...player, stack: player.stack + won, paid: 0, uncalled: 0, won, isShown };
  });
  // The hand is not over yet in `paidOut`, so that the event still has the stack of a player who leaves with it.
  const paidOut = { ...gathered, players };
  const facts = {
    won: players.map(({ won }) => won),
    shown: bySeat(shownBy, paidOut),
    uncalled: gathered.players.map(({ uncalled }) => uncalled),
    board: [...before.board],
    pots,
    stacks: bySeat(stackOf, paidOut),
  };
  return { state: { ...paidOut, street: null, stub: [], actions: [] }, facts };
}
