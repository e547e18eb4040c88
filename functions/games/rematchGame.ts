import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { rematchGame } from '../../lib/service/rematch.ts';

export const handler = routeHandler('rematchGame', rematchGame, allBots);
