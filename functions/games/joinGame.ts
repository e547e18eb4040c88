import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { joinGame } from '../../lib/service/joinGame.ts';

export const handler = routeHandler('joinGame', joinGame, allBots);
