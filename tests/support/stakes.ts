// An open table with seat options and secrets. tests/fixtures holds games of it, so what it does must never change.
import * as v from 'valibot';
import { accept, defineRules, randomBots, refuse, wholeNumber } from '../../lib/engine/index.ts';

const card = wholeNumber(1, 1_000_000);

/**
 * Whenever two are seated, a timer deals each a card. In turn they `peek` at it, as often as they like, and `stay`.
 * Then the lowest card pays the highest one coin. Whoever leaves in a round is freed at its end, and so is a player with no coins.
 */
export const stakes = defineRules({
  contract: {
    id: 'stakes',
    name: 'Stakes',
    summary: 'The lowest card pays the highest.',
    players: { min: 2, max: 4 },
    options: { most: v.optional(wholeNumber(1), 100), seconds: v.optional(v.number(), 0) },
    seatOptions: { coins: v.optional(wholeNumber(1), 10) },
    moves: { peek: { shows: { card: v.optional(card) } }, stay: {} },
    timers: { deal: { shows: { card: v.optional(card) } } },
    view: { card: v.nullable(card) },
  },
  start: (players, options) => ({
    ...options,
    toAct: [],
    seats: Array(players).fill(null),
    coins: Array(players).fill(0),
  }),
  admit(state, seat, { coins }) {
    if (coins > state.most) return refuse(`Bring at most ${state.most} coins.`);
    const seats = state.seats.with(seat, { card: null, isLeaving: false });
    return accept({ state: { ...state, seats, coins: state.coins.with(seat, coins) } });
  },
  remove(state, seat) {
    const isInRound = state.toAct.length > 0 && state.seats[seat].card !== null;
    const seats = state.seats.with(seat, isInRound ? { ...state.seats[seat], isLeaving: true } : null);
    return isInRound ? without({ ...state, seats }, seat) : { ...state, seats };
  },
  vacant: ({ seats }) => [...seats.keys()].filter((seat) => !seats[seat]),
  turn: ({ toAct }) => toAct[0] ?? null,
  legalMoves: ({ toAct }, seat) => (toAct[0] === seat ? [{ move: 'peek' }, { move: 'stay' }] : []),
  play: (state, { move }, _, seat) =>
    accept(move === 'peek' ? { state, secrets: { card: state.seats[seat].card } } : { state: without(state, seat) }),
  timers: ({ toAct, seats, seconds }) => ({
    deal: toAct.length === 0 && seats.filter(Boolean).length > 1 && { seconds },
  }),
  onTimer(state, _, random) {
    const seats = state.seats.map((each) => each && { ...each, card: 1 + random.below(1_000_000) });
    const toAct = [...seats.keys()].filter((seat) => seats[seat]);
    const secretsFor = Object.fromEntries(toAct.map((seat) => [seat, { card: seats[seat].card }]));
    return { state: { ...state, seats, toAct }, secretsFor, newTurn: true };
  },
  defaultMove: () => ({ move: 'stay' }),
  result: () => null,
  view: ({ seats }, viewer) => ({ card: seats[viewer]?.card ?? null }),
  scores: ({ coins }) => coins,
});

/** The state once that seat need not act any more. */
function without(state, seat) {
  const toAct = state.toAct.filter((each) => each !== seat);
  if (toAct.length > 0) return { ...state, toAct };
  const byCard = [...state.seats.keys()]
    .filter((each) => state.seats[each]?.card)
    .sort((a, b) => state.seats[a].card - state.seats[b].card);
  const coins = state.coins.map((had, each) => had + Number(each === byCard.at(-1)) - Number(each === byCard[0]));
  const seats = state.seats.map((held, each) => (held && !held.isLeaving && coins[each] > 0 ? held : null));
  return { ...state, toAct, coins, seats };
}

/** A config's entry for the game under another id, with some of its rules replaced. */
export function stakesAs(id, changes = {}) {
  const rules = { ...stakes, ...changes, contract: { ...stakes.contract, id, ...changes.contract } };
  return { rules, bots: randomBots(rules) };
}
