// Games for which a seat, or what is brought to it, matters.
import { accept, defineRules } from 'parlour/engine';
import * as v from 'valibot';
import { stakes } from '../../support/stakes.ts';

/** Two teams of two. The view has everyone's colour. */
export const partners = defineRules({
  contract: {
    id: 'partners',
    name: 'Partners',
    summary: 'Partners sit opposite each other.',
    players: { min: 4, max: 4 },
    seatOptions: { colour: v.optional(v.picklist(['red', 'green', 'blue']), 'red') },
    moves: { pass: {} },
    view: { colours: v.array(v.string()) },
  },
  start: (players, options, random, seats) => ({ colours: seats.map(({ colour }) => colour), turn: 0 }),
  teams: () => [0, 1, 0, 1],
  // The turn must pass on, or a leaver's stand-in would play until the game's limit of events.
  turn: ({ turn }) => turn,
  legalMoves: () => [{ move: 'pass' }],
  play: (state) => accept({ state: { ...state, turn: (state.turn + 1) % 4 } }),
  result: () => null,
  view: ({ colours }) => ({ colours }),
});

/** Stakes, where anybody may `wave` at any time. */
export const waves = defineRules({
  ...stakes,
  turn: undefined,
  contract: { ...stakes.contract, id: 'waves', name: 'Waves', moves: { ...stakes.contract.moves, wave: {} } },
  awaiting: ({ toAct }) => toAct.slice(0, 1),
  legalMoves: (state, seat) => [...stakes.legalMoves(state, seat), { move: 'wave' }],
  play: (state, move, ...rest) => (move.move === 'wave' ? accept({ state }) : stakes.play(state, move, ...rest)),
});
