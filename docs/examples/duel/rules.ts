import { accept, defineRules, perSeat, refuse, wholeNumber } from 'parlour/engine';

export const duel = defineRules({
  contract: {
    id: 'duel',
    name: 'Duel',
    summary: 'Strike, or rest and draw a card that may be a shield. A shield parries one blow. Three blows win.',
    players: { min: 2, max: 2 },
    moves: { strike: {}, rest: {}, parry: {} },
    timers: { land: { shows: { left: wholeNumber() } } },
    view: { lives: perSeat(wholeNumber()), shields: wholeNumber() },
    defaults: { turnSeconds: 20, bankSeconds: 60, botSeconds: 1 },
  },
  start: () => ({ lives: [3, 3], shields: [0, 0], turn: 0, struck: false }),

  // Every blow opens the window, whether or not its target holds a shield.
  timers: ({ struck }) => (struck ? { land: { seconds: 3 } } : {}),
  awaiting: ({ turn, struck }) => (struck ? [] : [turn]),
  onTimer(state) {
    const left = state.lives[state.turn] - 1;
    return { state: { ...state, lives: state.lives.with(state.turn, left), struck: false }, facts: { left } };
  },
  defaultMove: () => ({ move: 'rest' }),

  legalMoves({ shields, turn, struck }, seat) {
    if (seat !== turn) return [];
    if (!struck) return [{ move: 'strike' }, { move: 'rest' }];
    return shields[seat] > 0 ? [{ move: 'parry' }] : [];
  },
  play(state, { move }, random, seat) {
    const { shields, turn, struck } = state;
    const mayPlay = seat === turn && (struck ? move === 'parry' && shields[seat] > 0 : move !== 'parry');
    if (!mayPlay) return refuse(`You cannot ${move} now.`);
    const adding = (count: number) => ({ ...state, shields: shields.with(seat, shields[seat] + count) });
    if (move === 'parry') return accept({ state: { ...adding(-1), struck: false } });
    if (move === 'rest') return accept({ state: { ...adding(random.below(2)), turn: 1 - seat } });
    return accept({ state: { ...state, turn: 1 - seat, struck: true } });
  },
  result: ({ lives }) => (lives.includes(0) ? { winners: [1 - lives.indexOf(0)] } : null),
  view: ({ lives, shields }, viewer) => ({ lives, shields: viewer === null ? 0 : shields[viewer] }),
});
