// A game with timers, a default move and undo. tests/fixtures holds games of it, so what it does must never change.
import * as v from 'valibot';
import { accept, defineRules, randomBots, refuse, wholeNumber } from '../../lib/engine/index.ts';

const secret = wholeNumber(1, 6);

/**
 * A turn is any number of `step`s, which score one and can be undone, at most one `draw`, and then `pass` or `ring`.
 * After `ring` nobody is awaited for `seconds`, and any other seat with an even secret may `grab` five points, once.
 * Then a timer of 0 seconds deals new secrets. The clock draws and passes for a player who is too slow.
 */
export const timed = defineRules({
  contract: {
    id: 'timed',
    name: 'Timed',
    summary: 'Step, and ring the bell.',
    players: { min: 2, max: 4 },
    options: { target: v.optional(wholeNumber(1), 20), seconds: v.optional(v.number(), 3) },
    moves: {
      step: { undoable: true },
      draw: { shows: { secret: v.optional(secret) } },
      pass: {},
      ring: {},
      grab: {},
    },
    timers: { deal: { shows: { secret: v.optional(secret) } }, closeWindow: { shows: { grabbed: v.boolean() } } },
    view: { secret: v.nullable(secret), phase: v.picklist(['deal', 'play', 'window']) },
  },
  start: (players, options) => ({
    ...options,
    phase: 'deal',
    turn: 0,
    hasDrawn: false,
    grabbed: false,
    secrets: Array(players).fill(1),
    scores: Array(players).fill(0),
  }),
  awaiting: ({ phase, turn }) => (phase === 'play' ? [turn] : []),
  legalMoves,
  play(state, { move }, random, seat) {
    if (!legalMoves(state, seat).some((each) => each.move === move)) return refuse(`You cannot ${move} now.`);
    const scoring = (points) => state.scores.with(seat, state.scores[seat] + points);
    if (move === 'step') return accept({ state: { ...state, scores: scoring(1) } });
    if (move === 'grab') return accept({ state: { ...state, scores: scoring(5), grabbed: true } });
    if (move === 'ring') return accept({ state: { ...state, phase: 'window', grabbed: false } });
    if (move === 'pass') return accept({ state: nextTurn(state) });
    const drawn = 1 + random.below(6);
    const secrets = state.secrets.with(seat, drawn);
    return accept({ state: { ...state, secrets, hasDrawn: true }, secrets: { secret: drawn } });
  },
  timers: ({ phase, seconds }) => ({
    deal: phase === 'deal' && { seconds: 0 },
    closeWindow: phase === 'window' && { seconds },
  }),
  onTimer(state, name, random) {
    if (name === 'closeWindow') {
      return { state: { ...nextTurn(state), phase: 'deal' }, facts: { grabbed: state.grabbed } };
    }
    const secrets = state.secrets.map(() => 1 + random.below(6));
    const secretsFor = Object.fromEntries(secrets.map((each, seat) => [seat, { secret: each }]));
    return { state: { ...state, secrets, phase: 'play' }, secretsFor };
  },
  defaultMove: ({ hasDrawn }) => ({ move: hasDrawn ? 'pass' : 'draw' }),
  result({ scores, target }) {
    const winner = scores.findIndex((score) => score >= target);
    return winner < 0 ? null : { winners: [winner] };
  },
  view: ({ secrets, phase }, viewer) => ({ secret: viewer === null ? null : secrets[viewer], phase }),
  scores: (state) => state.scores,
});

function legalMoves({ phase, turn, hasDrawn, grabbed, secrets }, seat) {
  if (phase === 'window') return seat !== turn && !grabbed && secrets[seat] % 2 === 0 ? [{ move: 'grab' }] : [];
  if (phase !== 'play' || seat !== turn) return [];
  return ['step', ...(hasDrawn ? [] : ['draw']), 'pass', 'ring'].map((move) => ({ move }));
}

const nextTurn = (state) => ({ ...state, turn: (state.turn + 1) % state.scores.length, hasDrawn: false });

/** A config's entry for the game under another id, with some of its rules or bots replaced. */
export function timedAs(id, changes = {}, bots = {}) {
  const rules = { ...timed, ...changes, contract: { ...timed.contract, id, ...changes.contract } };
  return { rules, bots: { ...randomBots(rules, { outOfTurn: true }), ...bots } };
}
