import { defineConfig } from 'parlour';
import { randomBots } from 'parlour/engine';
import { crazyEightsBots } from './games/crazy-eights/bots.ts';
import { crazyEights } from './games/crazy-eights/rules.ts';
import { eavesdrop } from './games/eavesdrop/rules.ts';
import { guts } from './games/guts/rules.ts';
import { heartsBots } from './games/hearts/bots.ts';
import { hearts } from './games/hearts/rules.ts';
import { liarsDiceBots } from './games/liars-dice/bots.ts';
import { liarsDice } from './games/liars-dice/rules.ts';

export default defineConfig({
  games: [
    { rules: hearts, bots: heartsBots, board: './games/hearts/board.tsx', publish: true },
    { rules: liarsDice, bots: liarsDiceBots, publish: true },
    { rules: eavesdrop, publish: true },
    { rules: crazyEights, bots: crazyEightsBots, board: './games/crazy-eights/board.tsx', publish: true },
    { rules: guts, bots: randomBots(guts), publish: true },
  ],
});
