import { CARD_IDS, without } from '../../../lib/rules/cards.ts';
import { ginRummy } from '../../../lib/rules/gin-rummy/index.ts';
import { driver, id, ids } from '../cardPlay.ts';

export const PASS = { move: 'pass' };
export const knock = (text) => ({ move: 'knock', card: id(text) });
export const { played, after, refusal } = driver(ginRummy);

/** Seat 0 is offered the upcard. The deck starts with `next`, and goes on with every card that is not named. */
export function dealt(first, second, upcard, next = '', rest = {}) {
  const [hands, discard] = [[ids(first), ids(second)], ids(upcard)];
  const deck = [...ids(next), ...without(CARD_IDS, [...hands.flat(), ...discard, ...ids(next)])];
  const sheet = { target: 100, scores: [0, 0], deal: 1, starter: 0 };
  return { ...sheet, deck, discard, hands, passes: 0, turns: [], turn: 0, drawn: null, result: null, ...rest };
}

export function sight(state) {
  const { turn: seat, target } = state;
  const legalMoves = ginRummy.legalMoves(state);
  const view = ginRummy.view(state, seat, legalMoves);
  return { seat, options: { target }, out: [], view, memory: ginRummy.memory(state, seat), legalMoves };
}
