import { defineConfig } from 'parlour';
import { randomBots } from 'parlour/engine';
import { eavesdrop } from './games/eavesdrop/rules.ts';
import { hearts } from './games/hearts/rules.ts';
import { liarsDice } from './games/liars-dice/rules.ts';

export default defineConfig({
  games: [{ rules: hearts, bots: randomBots(hearts) }, { rules: liarsDice, bots: randomBots(liarsDice) }, eavesdrop],
});
