import { routeHandler } from '../../lib/api/http/handlers.ts';
import { unseat } from '../../lib/service/lobby/waitingRoom.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('unseatPlayer', config, unseat);
