import { randomBots, type Bots } from 'parlour/engine';
import { duel } from './rules.ts';

export const duelBots: Bots<typeof duel.contract> = {
  ...randomBots(duel),
  outOfTurn: (_sight, random, level) => (level === 'easy' && random.below(2) === 0 ? null : { move: 'parry' }),
};
