// One street's betting: who has to act, what they may do, and what follows from it.
import { accept, refuse, type Outcome, type Played, type Seat } from '../../engine/index.ts';
import { REMEMBERED, type BettingMove, type Deed, type Street, type TournamentContract } from './contract.ts';
import { blindsOf, canBet, playerAt, seatsThat, totalPot, withPlayer, type Player, type Table } from './table.ts';

/** Values of `to`. */
interface Raises {
  readonly least: number;
  readonly pot: number;
  readonly most: number;
}

type Bet = Outcome<Played<TournamentContract, Table>>;

/** Whether another seat could still answer a bet. */
function hasRival(table: Table, seat: Seat): boolean {
  return table.players.some((_, other) => other !== seat && canBet(table, other));
}

/** To post a blind is not to act. */
function hasActed({ last }: Player): boolean {
  return last !== null && last !== 'smallBlind' && last !== 'bigBlind';
}

/** The bet that a seat has to match. A short big blind counts in full, unless all the others are all in. */
function priceFor(table: Table, seat: Seat): number {
  const least = table.street === 'preflop' && hasRival(table, seat) ? blindsOf(table).bigBlind : 0;
  return table.players.reduce((highest, { bet }) => Math.max(highest, bet), least);
}

/** What a call would take from the seat's stack. */
export function toCall(table: Table, seat: Seat): number {
  const { bet, stack } = playerAt(table, seat);
  return canBet(table, seat) ? Math.min(priceFor(table, seat) - bet, stack) : 0;
}

function mustAct(table: Table, seat: Seat): boolean {
  const isUnheard = canBet(table, seat) && !hasActed(playerAt(table, seat)) && hasRival(table, seat);
  return isUnheard || toCall(table, seat) > 0;
}

/** What the seat on turn may raise to, or why it may not. */
export function raisesFor(table: Table, seat: Seat): Outcome<Raises> {
  const player = playerAt(table, seat);
  const price = priceFor(table, seat);
  const owed = price - player.bet;
  if (player.stack <= owed) return refuse('You have too few chips to raise. Call to go all in, or fold.');
  if (!hasRival(table, seat)) return refuse('Everyone else is all in, so you can only call or fold.');
  if (hasActed(player) && owed < table.fullRaise) {
    return refuse('Nobody has made a full raise since you acted, so you can only call or fold.');
  }
  const most = player.bet + player.stack;
  const raisedBy = (chips: number): number => Math.min(price + Math.max(chips, table.fullRaise), most);
  return accept({ least: raisedBy(table.fullRaise), pot: raisedBy(totalPot(table) + owed), most });
}

export function bettingMoves(table: Table, seat: Seat): BettingMove[] {
  if (table.turn !== seat) return [];
  const moves: BettingMove[] = toCall(table, seat) > 0 ? [{ move: 'fold' }, { move: 'call' }] : [{ move: 'check' }];
  const raises = raisesFor(table, seat);
  if (!raises.ok) return moves;
  const { least, pot, most } = raises.value;
  for (const to of new Set([least, pot, most])) moves.push({ move: 'raise', to });
  return moves;
}

export function defaultMove(table: Table, seat: Seat): BettingMove {
  return { move: toCall(table, seat) > 0 ? 'fold' : 'check' };
}

export function playBet(table: Table, seat: Seat, move: BettingMove): Bet {
  if (table.turn !== seat) return refuse('It is not your turn.');
  if (move.move === 'raise') return raise(table, seat, move.to);
  const chips = toCall(table, seat);
  if (move.move === 'check' && chips > 0) return refuse(`You cannot check, since it costs ${chips} to call.`);
  if (move.move !== 'check' && chips === 0) return refuse('You face no bet, so you can check for free.');
  if (move.move !== 'call') return accept({ state: act(table, seat, move.move, 0) });
  const allIn = chips === playerAt(table, seat).stack;
  return accept({ state: act(table, seat, 'call', chips), facts: { chips, allIn } });
}

function raise(table: Table, seat: Seat, to: number): Bet {
  const raises = raisesFor(table, seat);
  if (!raises.ok) return raises;
  const { least, most } = raises.value;
  const price = priceFor(table, seat);
  const firstBet = price === 0;
  const verb = firstBet ? 'bet' : 'raise to';
  if (!Number.isInteger(to)) return refuse(`You can only ${verb} a whole number of chips.`);
  if (to < least) return refuse(`The least you can ${verb} is ${least}.`);
  if (to > most) return refuse(`The most you can ${verb} is ${most}, which puts you all in.`);

  const chips = to - playerAt(table, seat).bet;
  const fullRaise = Math.max(table.fullRaise, to - price);
  const state = act({ ...table, fullRaise }, seat, firstBet ? 'bet' : 'raise', chips);
  return accept({ state, facts: { to, chips, allIn: to === most, firstBet } });
}

function act(table: Table, seat: Seat, deed: Deed, chips: number): Table {
  return passTurn(put(table, seat, deed, chips), seat);
}

/** Adds to a seat's bet, as far as its stack goes, and notes the deed. */
export function put(table: Table, seat: Seat, deed: Deed, wanted: number): Table {
  const { stack, bet, paid } = playerAt(table, seat);
  const chips = Math.min(wanted, stack);
  const action = {
    seat,
    street: table.street as Street,
    deed,
    chips,
    toCall: toCall(table, seat),
    pot: totalPot(table),
  };
  const noted = { ...table, actions: [...table.actions.slice(1 - REMEMBERED), action] };
  return withPlayer(noted, seat, { stack: stack - chips, bet: bet + chips, paid: paid + chips, last: deed });
}

/** Gives the turn to the first seat after that one which has to act, if any. A leaver folds instead. */
export function passTurn(table: Table, after: Seat | null): Table {
  const [turn = null] = seatsThat(mustAct, table, after);
  return turn !== null && playerAt(table, turn).isLeaving ? act(table, turn, 'fold', 0) : { ...table, turn };
}

/** The seat plays no further hand, and folds in this one when it next has to act. */
export function leave(table: Table, seat: Seat): Table {
  const leaving = withPlayer(table, seat, { isLeaving: true, isAway: false });
  return table.turn === seat ? act(leaving, seat, 'fold', 0) : leaving;
}
