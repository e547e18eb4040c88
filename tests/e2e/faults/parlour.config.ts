import { defineConfig } from '../../../lib/index.ts';
import { builtInGames } from '../../../lib/rules/builtIn.ts';
import { sealedAs } from '../../support/sealed.ts';

// No built-in game has moves that are made at once.
export default defineConfig({ games: [...builtInGames, sealedAs('sealed')] });
