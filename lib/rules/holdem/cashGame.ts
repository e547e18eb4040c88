// Hold'em at an open table, where people sit down with a stake, sit out for a while, and leave with what they have.
import { accept, defineRules, MAX_EVENTS, refuse, type Outcome, type Played, type Seat } from '../../engine/index.ts';
import { bettingMoves, defaultMove, leave, playBet } from './betting.ts';
import { holdemContract, type HoldemContract, type Memory } from './contract.ts';
import { dealerTimer, onDealerTimer } from './dealer.ts';
import { storage } from './storage.ts';
import {
  bySeat,
  isAway,
  isVacant,
  newPlayer,
  newTable,
  playerAt,
  scoreOf,
  seatsThat,
  withPlayer,
  type Table,
} from './table.ts';
import { memory, view } from './view.ts';

const AWAY_SECONDS = 600;
const MAX_TIMES_AWAY = 10;
/** The engine's own limit would void the hand in play, which a loser could bring about. So the table closes before it. */
const LAST_HAND_AFTER = MAX_EVENTS - 2000;

/** The rules of the open table. */
export const holdem = defineRules<HoldemContract, Table, Memory>({
  contract: holdemContract,
  start: (seats, options) => newTable(seats, 0, { ...options, handsPerLevel: null }),

  admit(table, seat, { chips }) {
    const { minChips, maxChips } = table.terms;
    if (isClosing(table)) return refuse('This table closes after this hand. Choose another.');
    if (chips < minChips) return refuse(`You need at least ${minChips} chips to sit at this table.`);
    if (chips > maxChips) return refuse(`You can bring at most ${maxChips} chips to this table.`);
    // Whoever sits down will also get up, and be freed.
    return accept({ state: counted(withPlayer(table, seat, newPlayer(chips)), 3) });
  },
  remove: leave,
  vacant: (table) => seatsThat(isVacant, table),

  // With `turn`, the other seats could not sit out while one is thinking.
  awaiting: ({ turn }) => (turn === null ? [] : [turn]),
  legalMoves(table, seat) {
    const away = !isAway(table, seat);
    const moves = bettingMoves(table, seat);
    return whyNotSitOut(table, seat, away) ? moves : [...moves, { move: 'sitOut', away }];
  },
  play: (table, move, _random, seat) =>
    move.move === 'sitOut' ? sitOut(counted(table), seat, move.away) : playBet(counted(table), seat, move),
  defaultMove,

  timers: (table) => ({
    ...dealerTimer(table),
    ...Object.fromEntries(seatsThat(isAway, table).map((seat) => [`away${seat}`, { seconds: AWAY_SECONDS }])),
  }),
  onTimer: (table, name, random) =>
    name === 'deal' || name === 'board' || name === 'settle'
      ? onDealerTimer(counted(table), name, random)
      : { state: leave(counted(table), Number(name.slice('away'.length))) },

  result: (table) => (isClosing(table) && table.street === null ? { winners: [] } : null),
  scores: (table) => bySeat(scoreOf, table),
  view: (table, viewer) => view(table, viewer === null || isVacant(table, viewer) ? null : viewer),
  memory,
  storage,
});

function counted(table: Table, events = 1): Table {
  return { ...table, events: table.events + events };
}

function isClosing({ events }: Table): boolean {
  return events >= LAST_HAND_AFTER;
}

function whyNotSitOut(table: Table, seat: Seat, away: boolean): string | null {
  const { isLeaving, timesAway } = playerAt(table, seat);
  if (isLeaving || isVacant(table, seat)) return 'You have given up your seat.';
  if (away === isAway(table, seat)) return away ? 'You are sitting out already.' : 'You are not sitting out.';
  return away && timesAway >= MAX_TIMES_AWAY ? `You can sit out only ${MAX_TIMES_AWAY} times in one hand.` : null;
}

function sitOut(table: Table, seat: Seat, away: boolean): Outcome<Played<HoldemContract, Table>> {
  const why = whyNotSitOut(table, seat, away);
  if (why) return refuse(why);
  const timesAway = playerAt(table, seat).timesAway + (away ? 1 : 0);
  return accept({ state: withPlayer(table, seat, { isAway: away, timesAway }), facts: { away } });
}
