// Hold'em as a tournament: everyone starts level, the blinds double, and a player with no chips is out.
import { defineRules, type Ending, type Seat } from '../../engine/index.ts';
import { bettingMoves, defaultMove, leave, playBet } from './betting.ts';
import { tournamentContract, type Memory, type TournamentContract } from './contract.ts';
import { dealerTimer, onDealerTimer } from './dealer.ts';
import { storage } from './storage.ts';
import { bySeat, isVacant, newTable, playerAt, scoreOf, seatsThat, type Table } from './table.ts';
import { memory, view } from './view.ts';

/** The rules of the tournament. */
export const holdemTournament = defineRules<TournamentContract, Table, Memory>({
  contract: tournamentContract,
  start: (seats, { chips, ...options }) =>
    newTable(seats, chips, { ...options, ante: 0, minChips: chips, maxChips: chips }),
  remove: leave,

  turn: ({ turn }) => turn,
  legalMoves: bettingMoves,
  play: (table, move, _random, seat) => playBet(table, seat, move),
  defaultMove,

  timers: dealerTimer,
  onTimer(table, name, random) {
    const done = onDealerTimer(table, name, random);
    return name === 'settle' ? { ...done, state: knockOut(table, done.state) } : done;
  },

  eliminated: (table) => seatsThat(isEliminated, table).sort((a, b) => placeOf(table, b) - placeOf(table, a)),
  result,
  scores: (table) => bySeat(chipsInPlay, table),
  view,
  memory,
  storage,
});

function isEliminated(table: Table, seat: Seat): boolean {
  return playerAt(table, seat).place !== null;
}

function placeOf(table: Table, seat: Seat): number {
  return playerAt(table, seat).place ?? 1;
}

function chipsInPlay(table: Table, seat: Seat): number {
  return isVacant(table, seat) ? 0 : scoreOf(table, seat);
}

/** Places those whom a hand left with nothing: behind all who play on, and behind all who began it with more. */
function knockOut(before: Table, after: Table): Table {
  const began = bySeat(chipsInPlay, before);
  const players = after.players.map((player, seat) => {
    const had = chipsInPlay(before, seat);
    if (player.stack > 0 || had === 0 || player.isLeaving) return player;
    const ahead = began.filter((chips, other) => chips > had || !isVacant(after, other));
    return { ...player, place: ahead.length + 1 };
  });
  return { ...after, players };
}

/** If a leaver who was all in takes the last chips, the best placed of those who stayed wins. */
function result(table: Table): Ending | null {
  if (table.street !== null || bySeat(chipsInPlay, table).filter((chips) => chips > 0).length > 1) return null;
  const stayed = seatsThat((_, seat) => !playerAt(table, seat).isLeaving, table);
  const best = Math.min(...stayed.map((seat) => placeOf(table, seat)));
  return { winners: stayed.filter((seat) => placeOf(table, seat) === best), ranks: bySeat(placeOf, table) };
}
