import { defineConfig } from 'parlour';
import { randomBots } from 'parlour/engine';
import { eavesdrop } from '../../../docs/examples/table/games/eavesdrop/rules.ts';
import { hearts } from '../../../docs/examples/table/games/hearts/rules.ts';
import { liarsDice } from '../../../docs/examples/table/games/liars-dice/rules.ts';
import { stakes } from '../../support/stakes.ts';
import { timed } from '../../support/timed.ts';
import { bell } from './bell.ts';
import { feast, picnic } from './picnic.ts';
import { partners, waves } from './seated.ts';

export default defineConfig({
  games: [
    { rules: hearts, bots: randomBots(hearts), publish: true },
    { rules: liarsDice, bots: randomBots(liarsDice), publish: true },
    { rules: eavesdrop, publish: true },
    { rules: picnic, publish: true },
    { rules: feast, board: './feast.tsx', publish: true },
    { rules: timed, publish: true },
    { rules: bell, board: './bellBoard.tsx', publish: true },
    { rules: stakes, bots: randomBots(stakes), publish: true },
    { rules: waves, board: './wavesBoard.tsx', publish: true },
    { rules: partners, publish: true },
  ],
});
