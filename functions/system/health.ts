import { checkHealth } from '../../lib/api/health.ts';
import { headerOf } from '../../lib/api/http/request.ts';
import { routeHandler } from '../../lib/api/http/routeHandler.ts';

export const handler = routeHandler('health', (context, _input, event) =>
  checkHealth(context, headerOf(event, 'host')),
);
