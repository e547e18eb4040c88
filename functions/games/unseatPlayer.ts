import { routeHandler } from '../../lib/api/http/handlers.ts';
import { unseatPlayer } from '../../lib/service/lobby/waitingRoom.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('unseatPlayer', config, unseatPlayer);
