import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { openApiDocument } from '../../lib/api/openapi/document.ts';

export const handler = routeHandler('openapi', openApiDocument);
