import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { getHint } from '../../lib/service/advice.ts';

export const handler = routeHandler('getHint', getHint, allBots);
