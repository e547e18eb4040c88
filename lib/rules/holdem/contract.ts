import * as v from 'valibot';
import {
  described,
  perSeat,
  seatSchema,
  wholeNumber,
  type Contract,
  type MoveOf,
  type ViewOf,
} from '../../engine/index.ts';
import { cardIdSchema } from '../cards.ts';
import { CATEGORIES } from './hands.ts';

/** The most that an option may name. All the chips that a table can ever hold are then a safe integer. */
export const MAX_CHIPS = 1_000_000_000;

export const STREETS = ['preflop', 'flop', 'turn', 'river'] as const;
export type Street = (typeof STREETS)[number];

/** What a seat can do in a hand. `bet` is a street's first `raise`, after the flop. */
export const DEEDS = ['smallBlind', 'bigBlind', 'fold', 'check', 'call', 'bet', 'raise'] as const;
export type Deed = (typeof DEEDS)[number];

const chips = wholeNumber();
const cards = v.array(cardIdSchema);
const seats = v.array(seatSchema);
const street = v.picklist(STREETS);
const pot = { chips, seats: described('Those who can win it.', seats) };
const bySeat = <T>(what: string, item: v.GenericSchema<T>): v.GenericSchema<T[]> =>
  described(`For each seat: ${what}`, perSeat(item));
const payment = { chips: described('What it took from the stack.', chips), allIn: v.boolean() };

const amount = (title: string, least: number, usual: number): v.GenericSchema<number | undefined, number> =>
  v.optional(described(title, wholeNumber(least, MAX_CHIPS)), usual);
const pauseSeconds = v.optional(described('Seconds between hands', wholeNumber(1, 60)), 4);

const moves = {
  fold: {},
  check: {},
  call: { shows: payment },
  raise: {
    takes: { to: described('Your whole bet on this street.', v.number()) },
    shows: { to: chips, ...payment, firstBet: described('Nobody had bet on this street.', v.boolean()) },
    open: true,
  },
} as const;

const timers = {
  deal: {
    shows: {
      handNumber: wholeNumber(1),
      button: seatSchema,
      smallBlindSeat: seatSchema,
      bigBlindSeat: seatSchema,
      smallBlind: chips,
      bigBlind: chips,
      inHand: bySeat('whether it was dealt in.', v.boolean()),
      stacks: bySeat('its chips after the antes and the blinds.', chips),
      antes: bySeat('the ante that it paid.', chips),
      bets: bySeat('the blind that it posted, or 0.', chips),
      hand: v.optional(described('Your own two cards.', cards)),
    },
  },
  board: { shows: { street, cards: described('The new cards.', cards), pot: described('All the pots.', chips) } },
  settle: {
    shows: {
      won: bySeat('what it took from the pots, without `uncalled`.', chips),
      shown: bySeat('its two cards if it was in the showdown, or else null.', v.nullable(cards)),
      uncalled: bySeat('what it got back in this hand because nobody called it.', chips),
      board: cards,
      pots: described(
        'The main pot first. `category` is the winning hand, or null with no showdown.',
        v.array(v.object({ ...pot, winners: seats, category: v.nullable(v.picklist(CATEGORIES)) })),
      ),
      stacks: bySeat('its chips once the pots are paid.', chips),
    },
  },
} as const;

const view = {
  hand: described('Your own two cards. Empty if you were not dealt in.', cards),
  board: described('The community cards so far. They stay until the next deal.', cards),
  street: described('Null between hands.', v.nullable(street)),
  handNumber: described('From 1, and 0 before the first deal.', wholeNumber()),
  button: v.nullable(seatSchema),
  smallBlindSeat: v.nullable(seatSchema),
  bigBlindSeat: v.nullable(seatSchema),
  smallBlind: chips,
  bigBlind: chips,
  ante: chips,
  stacks: bySeat('the chips that it has left to bet. 0 if it is empty.', chips),
  bets: bySeat('its bet on this street, with a blind and without the ante.', chips),
  paid: bySeat('all that it has put into this hand, with `bets`. Their sum is the whole pot.', chips),
  inHand: bySeat('whether it was dealt in and has not folded. False between hands.', v.boolean()),
  allIn: bySeat('whether it is in the hand with no chips left to bet.', v.boolean()),
  away: bySeat('whether it sits out from the next deal on.', v.boolean()),
  lastAction: bySeat(
    'what it last did on this street, or null. A fold stays for the whole hand.',
    v.nullable(v.picklist(DEEDS)),
  ),
  pots: described('The main pot first. They do not hold `bets` yet.', v.array(v.object(pot))),
  toCall: described('What a call would take from your stack.', chips),
  minRaise: described('The least `to`, or null unless you may raise now.', v.nullable(chips)),
  potRaise: described('The `to` of a pot raise, kept within the least and the most.', v.nullable(chips)),
  maxRaise: described('The `to` that puts you all in.', v.nullable(chips)),
  won: bySeat('what it took from the pots of the hand that has just ended. 0 from the next deal.', chips),
  shown: bySeat('its two cards from a showdown until the next deal, or else null.', v.nullable(cards)),
} as const;

type Blinds = { smallBlind: number; bigBlind: number };

function checkBlinds({ smallBlind, bigBlind }: Blinds): string | null {
  return smallBlind > bigBlind
    ? `The small blind, ${smallBlind}, cannot be more than the big blind, ${bigBlind}.`
    : null;
}

const HOW_TO_PLAY =
  'Make the best five cards from your own two and the five on the board, or bet so that everyone else folds. ';

const shared = {
  players: { min: 2, max: 9 },
  hasBots: true,
  view,
  defaults: { turnSeconds: 20, bankSeconds: 60, botSeconds: 1, reveal: false },
} as const;

export const holdemContract = {
  ...shared,
  id: 'holdem',
  name: 'Texas Hold’em',
  summary: `${HOW_TO_PLAY}There is no limit, and the chips are play money. Sit down and get up when you like.`,
  options: {
    smallBlind: amount('Small blind', 1, 1),
    bigBlind: amount('Big blind', 1, 2),
    ante: amount('Ante', 0, 0),
    minChips: amount('Fewest chips to sit down with', 1, 40),
    maxChips: amount('Most chips to sit down with', 1, 200),
    pauseSeconds,
  },
  checkOptions: (options: Blinds & { minChips: number; maxChips: number }) =>
    options.minChips > options.maxChips
      ? `The fewest chips to sit down with, ${options.minChips}, cannot be more than the most, ${options.maxChips}.`
      : checkBlinds(options),
  seatOptions: { chips: v.optional(described('Chips to sit down with', chips), 200) },
  moves: { ...moves, sitOut: { takes: { away: v.boolean() }, shows: { away: v.boolean() } } },
  timers: {
    ...timers,
    away0: {},
    away1: {},
    away2: {},
    away3: {},
    away4: {},
    away5: {},
    away6: {},
    away7: {},
    away8: {},
  },
} as const satisfies Contract;

export const tournamentContract = {
  ...shared,
  id: 'holdem-tournament',
  name: 'Hold’em Tournament',
  summary: `${HOW_TO_PLAY}There is no limit, and the blinds keep doubling. The last player with chips wins.`,
  options: {
    chips: amount('Chips for each player', 1, 1500),
    smallBlind: amount('First small blind', 1, 10),
    bigBlind: amount('First big blind', 1, 20),
    handsPerLevel: v.optional(described('Hands until the blinds double', wholeNumber(1, 1000)), 10),
    pauseSeconds,
  },
  checkOptions: checkBlinds,
  moves,
  timers,
} as const satisfies Contract;

export type HoldemContract = typeof holdemContract;
export type TournamentContract = typeof tournamentContract;

/** The view of both games. */
export type HoldemView = ViewOf<HoldemContract>;
/** The moves of both games: all but `sitOut`. */
export type BettingMove = MoveOf<TournamentContract>;

/** Something that a seat did in this hand. */
export interface Action {
  readonly seat: number;
  readonly street: Street;
  readonly deed: Deed;
  /** What it took from the stack. */
  readonly chips: number;
  /** What a call would have taken. */
  readonly toCall: number;
  /** All the chips in the middle before it, with the bets. */
  readonly pot: number;
}

/** How many actions are kept, so that a long war of least raises cannot swell the stored state. */
export const REMEMBERED = 100;

/** What a bot remembers: this hand's betting in order, from the blinds. It is empty between hands. */
export interface Memory {
  readonly actions: readonly Action[];
}
