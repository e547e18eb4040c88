import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { listRules } from '../../lib/api/listRules.ts';

export const handler = routeHandler('listRules', listRules);
