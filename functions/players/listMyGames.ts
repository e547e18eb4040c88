import { routeHandler } from '../../lib/api/http/handlers.ts';
import { listMyGames } from '../../lib/service/lobby/lists.ts';
import { listMyTurns } from '../../lib/service/lobby/yourTurn.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('listMyGames', config, (context, request) =>
  (request.turn ? listMyTurns : listMyGames)(context, request),
);
