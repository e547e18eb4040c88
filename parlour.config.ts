import { defineConfig } from './lib/index.ts';
import { builtInGames } from './lib/rules/builtIn.ts';

// A stage offers exactly the games that are listed here.
export default defineConfig({ games: builtInGames });
