import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { getGame } from '../../lib/service/getGame.ts';

export const handler = routeHandler('getGame', getGame, allBots);
