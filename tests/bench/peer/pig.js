import { createRequire } from 'node:module';

// Outside production it checks after every move that the state can be serialised.
process.env.NODE_ENV = 'production';

/** Its folders load only through CommonJS. */
export const load = createRequire(import.meta.url);

/** The same Pig as Parlour's default, with undo off so that it keeps no history in the state. */
export const pig = {
  name: 'pig',
  disableUndo: true,
  setup: () => ({ scores: [0, 0], turnTotal: 0, lastRoll: null }),
  moves: {
    roll({ G, ctx, random, events }) {
      G.lastRoll = random.D6();
      G.turnTotal = G.lastRoll === 1 ? 0 : G.turnTotal + G.lastRoll;
      if (G.lastRoll === 1) events.endTurn();
      else if (G.scores[ctx.currentPlayer] + G.turnTotal >= 100) events.endGame({ winner: ctx.currentPlayer });
    },
    hold({ G, ctx, events }) {
      G.scores[ctx.currentPlayer] += G.turnTotal;
      G.turnTotal = 0;
      events.endTurn();
    },
  },
};

/** Holds at 20 unless told what to do. */
export function actionFor({ G, ctx }, type = G.turnTotal < 20 ? 'roll' : 'hold') {
  return { type: 'MAKE_MOVE', payload: { type, args: [], playerID: ctx.currentPlayer } };
}
