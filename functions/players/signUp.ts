import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { signUp } from '../../lib/api/identity/sessions.ts';

export const handler = routeHandler('signUp', (context, { name }, event) =>
  signUp(context, event.requestContext.http.sourceIp, name),
);
