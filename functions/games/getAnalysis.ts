import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { getAnalysis } from '../../lib/service/advice.ts';

export const handler = routeHandler('getAnalysis', getAnalysis, allBots);
