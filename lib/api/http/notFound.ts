import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { Refusal } from '../../service/refusal.ts';
import { MOVE_NAMES, routes } from '../routes.ts';
import { PREFLIGHT } from './cors.ts';
import type { Reply } from './reply.ts';

/** The catch-all route. It also gets every preflight, since no other route takes OPTIONS. */
export function answerUnrouted({ requestContext, rawPath }: APIGatewayProxyEventV2): Reply {
  if (requestContext.http.method === 'OPTIONS') return PREFLIGHT;
  throw new Refusal('not-found', directions(rawPath));
}

function directions(path: string): string {
  const template = path.replace(/^\/v1\/games\/[^/]+/, '/v1/games/{id}').replace(/\/+$/, '');
  const near = Object.values(routes).filter((route) => route.path === template);
  if (near.length > 0) return `There is no such route. Try ${near.map((r) => `${r.method} ${r.path}`).join(' or ')}.`;
  if (template.includes('/moves')) return `There is no such move. The moves are ${MOVE_NAMES.join(', ')}.`;
  return 'There is no such route. GET /v1/openapi.json lists them all.';
}
