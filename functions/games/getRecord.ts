import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { getRecord } from '../../lib/service/getRecord.ts';

export const handler = routeHandler('getRecord', getRecord, allBots);
