import { test } from '@jest/globals';
import { pick, shuffle } from 'parlour/engine';
import { conformance } from 'parlour/testing';
import { auctionBots } from './bots.ts';
import { auction } from './rules.ts';

// Plays many random games, and checks what every game must do.
const checks = conformance(auction, {
  bots: auctionBots,
  // Changes all that the viewer should not know. Any difference in what they are then shown is a leak.
  disguise: (state, viewer, random) => ({
    ...state,
    prizes: [...state.prizes.slice(0, 1), ...shuffle(state.prizes.slice(1), random)],
    bids: state.bids.map((card, seat) => (seat === viewer ? card : pick(state.hands[seat], random))),
  }),
  reveals: ['bids'],
});

test.each(checks)('$name', ({ run }) => run());
