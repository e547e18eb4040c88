import { moveHandler } from '../../lib/api/http/handlers.ts';
import config from '../../parlour.config.ts';

export const handler = moveHandler('sitOut', config);
