import { pigBots } from '../../../lib/rules/pig/bots.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { conformance } from '../../../lib/testing/index.ts';

const settings = [
  { players: 2 },
  { players: 2, options: { target: 1000 } },
  { players: 2, options: { dice: 2 } },
  { players: 3, options: { target: 10 } },
  { players: 5, options: { target: 50, dice: 2 } },
  { players: 10 },
];

test.each(conformance(pig, { settings, games: 4, bots: pigBots }))('$name', ({ run }) => run());
