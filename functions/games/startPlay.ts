import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { allBots } from '../../lib/rules/bots.ts';
import { startPlay } from '../../lib/service/waitingRoom.ts';

export const handler = routeHandler('startPlay', startPlay, allBots);
