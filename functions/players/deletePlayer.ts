import { routeHandler } from '../../lib/api/http/handlers.ts';
import { eraseCaller } from '../../lib/service/players/removal.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('deletePlayer', config, eraseCaller);
