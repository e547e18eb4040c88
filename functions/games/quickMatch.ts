import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { quickMatch } from '../../lib/service/quickMatch.ts';

export const handler = routeHandler('quickMatch', quickMatch, allBots);
