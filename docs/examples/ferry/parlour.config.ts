import { defineConfig } from 'parlour';
import { ferryBots } from './games/ferry/bots.ts';
import { ferry } from './games/ferry/rules.ts';

export default defineConfig({
  games: [
    {
      rules: ferry,
      bots: ferryBots,
      board: './games/ferry/board.tsx',
    },
    'pig',
  ],
});
