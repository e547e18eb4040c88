import { test } from '@jest/globals';
import { conformance } from 'parlour/testing';
import { ferryBots } from './bots.ts';
import { ferry } from './rules.ts';

const checks = conformance(ferry, {
  bots: ferryBots,
  pieces: ({ hands, deck, aboard, ashore }) => [...hands.flat(), ...deck, ...aboard.map((it) => it.crate), ...ashore],
  disguise(state, viewer, random) {
    const anyCrate = () => 1 + random.below(8);
    const sameSize = (crate: number) => (crate > 4 ? 5 : 1) + random.below(4);
    return {
      ...state,
      hands: state.hands.map((hand, seat) => (seat === viewer ? hand : hand.map(anyCrate))),
      deck: state.deck.map(anyCrate),
      aboard: state.aboard.map(({ seat, crate }) => ({ seat, crate: seat === viewer ? crate : sameSize(crate) })),
      ashore: state.ashore.map(anyCrate),
    };
  },
  // Weighing shows these on purpose.
  reveals: ['total', 'overloaded'],
});

test.each(checks)('$name', ({ run }) => run());
