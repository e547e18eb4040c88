// What a seat sees and remembers.
import type { Seat } from '../../engine/index.ts';
import { raisesFor, toCall } from './betting.ts';
import type { HoldemView, Memory } from './contract.ts';
import { potsOf } from './pots.ts';
import { blindsOf, bySeat, isAllIn, isAway, isInHand, playerAt, shownBy, stackOf, type Table } from './table.ts';

export function view(table: Table, viewer: Seat | null): HoldemView {
  const { players, street, handNumber, button, smallBlindSeat, bigBlindSeat } = table;
  const { smallBlind, bigBlind } = blindsOf(table);
  const offered = viewer !== null && viewer === table.turn ? raisesFor(table, viewer) : null;
  const raises = offered?.ok ? offered.value : null;
  return {
    hand: viewer === null ? [] : [...playerAt(table, viewer).cards],
    board: [...table.board],
    street,
    handNumber,
    button,
    smallBlindSeat,
    bigBlindSeat,
    smallBlind,
    bigBlind,
    ante: table.terms.ante,
    stacks: bySeat(stackOf, table),
    bets: players.map(({ bet }) => bet),
    paid: players.map(({ paid }) => paid),
    inHand: bySeat(isInHand, table),
    allIn: bySeat(isAllIn, table),
    away: bySeat(isAway, table),
    lastAction: players.map(({ last }) => last),
    pots: potsOf(table),
    toCall: viewer === null ? 0 : toCall(table, viewer),
    minRaise: raises?.least ?? null,
    potRaise: raises?.pot ?? null,
    maxRaise: raises?.most ?? null,
    won: players.map(({ won }) => won),
    shown: bySeat(shownBy, table),
  };
}

/** The betting is public, so every seat remembers the same. */
export function memory({ actions }: Table): Memory {
  return { actions };
}
