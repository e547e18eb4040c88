import { socketHandler } from '../../lib/api/socketHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';

export const handler = socketHandler(allBots);
