import { routeHandler } from '../../lib/api/http/handlers.ts';
import { idempotencyKeyOf } from '../../lib/api/http/request.ts';
import { sendChat } from '../../lib/service/live/chat.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('sendChat', config, (context, request, event) =>
  sendChat(context, request, idempotencyKeyOf(event)),
);
