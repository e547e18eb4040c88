import * as v from 'valibot';
import { wholeNumber } from '../../lib/engine/contract.ts';
import { accept, refuse } from '../../lib/engine/outcome.ts';
import { shuffle } from '../../lib/engine/random.ts';

const card = wholeNumber(1, 9);

/** A correct game in which everyone races for the same cards in plain sight. It has no `remove`. */
export const market = {
  contract: {
    id: 'market',
    name: 'Market',
    summary: 'Grab cards until none is left. The highest total wins.',
    players: { min: 1, max: 4 },
    hasBots: false,
    options: {},
    moves: { grab: { takes: { card }, shows: { card } } },
    view: { stall: v.array(card), totals: v.array(wholeNumber()) },
  },
  version: 1,
  start: (players, _, random) => ({
    stall: shuffle([1, 2, 3, 4, 5, 6, 7, 8, 9], random),
    totals: Array(players).fill(0),
  }),
  awaiting: ({ totals }) => [...totals.keys()],
  legalMoves: ({ stall }) => stall.map((card) => ({ move: 'grab', card })),
  play({ stall, totals }, { card }, _, seat) {
    if (!stall.includes(card)) return refuse('Somebody was quicker.');
    const state = { stall: stall.filter((other) => other !== card), totals: totals.with(seat, totals[seat] + card) };
    return accept({ state, facts: { card } });
  },
  result: ({ stall, totals }) =>
    stall.length > 0 ? null : { winners: [...totals.keys()].filter((seat) => totals[seat] === Math.max(...totals)) },
  view: (state) => state,
};
