import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { renewToken } from '../../lib/api/identity/sessions.ts';

export const handler = routeHandler('renewToken', (context, { caller, name }) => renewToken(context, caller, name));
