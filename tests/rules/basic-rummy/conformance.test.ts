import { basicRummyBots } from '../../../lib/rules/basic-rummy/bots.ts';
import { basicRummy } from '../../../lib/rules/basic-rummy/index.ts';
import { conformance } from '../../../lib/testing/index.ts';
import { redeal } from '../cardPlay.ts';

const checks = conformance(basicRummy, {
  settings: [
    { players: 2, options: { target: 20 } },
    { players: 3, options: { target: 0 } },
    { players: 6, options: { target: 60 } },
  ],
  games: 2,
  samples: 20,
  bots: basicRummyBots,
  pieces: ({ deck, discard, hands, melds }) => [...deck, ...discard, ...hands.flat(), ...melds.flat()],
  disguise: (table, viewer, random) => ({ ...table, ...redeal(table, viewer, random) }),
  reveals: ['dealEnded'],
});

test.each(checks)('$name', ({ run }) => run());
