import { searchBots } from 'parlour/engine';
import { diceIn, liarsDice, roll } from './rules.ts';

export const liarsDiceBots = searchBots(liarsDice, {
  imagine: ({ seat, view, memory }, random) => ({
    ...memory,
    cups: view.diceLeft.map((dice, each) => (each === seat ? view.cup : roll(dice, random))),
    bid: view.bid,
  }),

  // Each round costs somebody a die. A playout ends there, and is judged by the share of the dice that are left.
  roundOf: ({ cups }) => diceIn(cups),
  evaluate: ({ cups }, seat) => cups[seat].length / diceIn(cups),
});
