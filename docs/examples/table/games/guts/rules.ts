import { accept, defineRules, described, perSeat, refuse, shuffle, wholeNumber, type Seat } from 'parlour/engine';
import * as v from 'valibot';

interface State {
  coins: number[];
  /** Who is dealt into the next round. */
  seated: Seat[];
  /** Null for a seat that is not in this round. */
  cards: (number | null)[];
  toAct: Seat[];
  callers: Seat[];
}

const card = v.nullable(wholeNumber(1, 10));
const noRound = (coins: number[]) => ({ coins, cards: coins.map(() => null), toAct: [], callers: [] });
const without = (seats: Seat[], seat: Seat) => seats.filter((each) => each !== seat);

export const guts = defineRules({
  contract: {
    id: 'guts',
    name: 'Guts',
    summary: 'You get one card. Pass for one coin, or call for two. The highest card that called takes them all.',
    players: { min: 2, max: 6 },
    seatOptions: { coins: v.optional(described('Coins to bring', wholeNumber(2, 1000)), 10) },
    moves: { call: {}, pass: {} },
    timers: { deal: {}, showdown: { shows: { shown: perSeat(card) } } },
    view: { card },
    defaults: { turnSeconds: 20, botSeconds: 1, reveal: false },
  },
  start: (players): State => ({ ...noRound(Array(players).fill(0)), seated: [] }),

  admit(state, seat, { coins }) {
    const most = Math.max(20, ...state.seated.map((each) => state.coins[each]));
    if (coins > most) return refuse(`Bring at most ${most} coins.`);
    return accept({ state: { ...state, coins: state.coins.with(seat, coins), seated: [...state.seated, seat] } });
  },
  remove: (state, seat) => ({ ...state, seated: without(state.seated, seat), toAct: without(state.toAct, seat) }),
  // Whoever gets up with a card keeps the seat until the round is paid for.
  vacant: ({ seated, cards }) => [...cards.keys()].filter((seat) => !seated.includes(seat) && !cards[seat]),
  scores: ({ coins }) => coins,

  timers({ seated, cards, toAct }) {
    if (cards.some(Boolean)) return toAct.length === 0 ? { showdown: { seconds: 0 } } : {};
    return seated.length >= 2 ? { deal: { seconds: 3 } } : {};
  },
  onTimer(state, name, random) {
    const { coins, seated, cards, callers } = state;
    if (name === 'deal') {
      const deck = shuffle([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], random);
      const dealt = cards.map((_, seat) => (seated.includes(seat) ? deck[seat] : null));
      return { state: { ...state, cards: dealt, toAct: seated } };
    }
    const shown = cards.map((held, seat) => (callers.includes(seat) ? held : null));
    const winner = shown.indexOf(Math.max(...shown.map(Number)));
    const bets = cards.map((held, seat) => (shown[seat] ? 2 : held && callers.length > 0 ? 1 : 0));
    const pot = bets.reduce((all: number, bet) => all + bet, 0);
    const left = coins.map((had, seat) => had - bets[seat] + (seat === winner ? pot : 0));
    return { state: { ...noRound(left), seated: seated.filter((seat) => left[seat] >= 2) }, facts: { shown } };
  },

  turn: ({ toAct }) => toAct[0] ?? null,
  legalMoves: ({ toAct }, seat) => (seat === toAct[0] ? [{ move: 'call' }, { move: 'pass' }] : []),
  play(state, { move }, _random, seat) {
    const callers = move === 'call' ? [...state.callers, seat] : state.callers;
    return accept({ state: { ...state, callers, toAct: without(state.toAct, seat) } });
  },
  defaultMove: () => ({ move: 'pass' }),
  result: () => null,
  view: ({ cards }, viewer) => ({ card: viewer === null ? null : cards[viewer] }),
});
