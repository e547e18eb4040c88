import { sweepHandler } from '../../lib/api/sweepHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';

export const handler = sweepHandler(allBots);
