import { routeHandler } from '../../lib/api/http/handlers.ts';
import { createLink } from '../../lib/api/identity/sessions.ts';
import config from '../../parlour.config.ts';

export const handler = routeHandler('createLink', config, (context, { caller }) => createLink(context, caller));
