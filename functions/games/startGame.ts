import { idempotencyKeyOf } from '../../lib/api/http/request.ts';
import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { startGame } from '../../lib/service/startGame.ts';

export const handler = routeHandler(
  'startGame',
  (context, wish, event) => startGame(context, wish.caller, wish, idempotencyKeyOf(event)),
  allBots,
);
