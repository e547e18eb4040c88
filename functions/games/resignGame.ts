import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { resignGame } from '../../lib/service/resignGame.ts';

export const handler = routeHandler('resignGame', resignGame, allBots);
