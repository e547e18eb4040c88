import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { listMyGames } from '../../lib/service/listGames.ts';

export const handler = routeHandler('listMyGames', listMyGames);
