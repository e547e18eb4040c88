import { routeHandler } from '../../lib/api/http/handlers.ts';
import { readChat } from '../../lib/service/live/chat.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('readChat', config, readChat);
