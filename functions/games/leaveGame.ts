import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { leaveGame } from '../../lib/service/waitingRoom.ts';

export const handler = routeHandler('leaveGame', leaveGame, allBots);
