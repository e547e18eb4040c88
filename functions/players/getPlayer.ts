import { routeHandler } from '../../lib/api/http/routeHandler.ts';

export const handler = routeHandler('getPlayer', (_context, { caller: { id, name } }) => ({ player: { id, name } }));
