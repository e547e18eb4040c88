import { ginRummy, ginRummyBots } from '../../../lib/rules/gin-rummy/index.ts';
import { conformance } from '../../../lib/testing/index.ts';
import { redeal } from '../cardPlay.ts';

/** Also changes which cards the other seat drew from the deck. */
function disguise(state, viewer, random) {
  const { turns, turn, drawn } = state;
  const pickedUp = [...turns, drawn].flatMap((draw) => (draw?.fromPile ? draw.card : []));
  const { deck, hands } = redeal({ ...state, pickedUp }, viewer, random);
  const hide = (draw, seat) =>
    !draw || draw.fromPile || seat === viewer ? draw : { ...draw, card: hands[seat][random.below(10)] };
  const hidden = turns.map((each, index) => hide(each, (turn + turns.length - index) % 2));
  return { ...state, deck, hands, turns: hidden, drawn: hide(drawn, turn) };
}

const checks = conformance(ginRummy, {
  settings: [
    { players: 2, options: { target: 0 } },
    { players: 2, options: { target: 30 } },
  ],
  games: 2,
  samples: 20,
  bots: ginRummyBots,
  pieces: ({ deck, discard, hands }) => [...deck, ...discard, ...hands.flat()],
  disguise,
  reveals: ['dealEnded'],
});

test.each(checks)('$name', ({ run }) => run());
