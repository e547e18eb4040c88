import { allowedOrigins } from '../settings.ts';
import type { Reply } from './reply.ts';

export const PREFLIGHT: Reply = {
  statusCode: 204,
  headers: {
    'access-control-allow-methods': 'GET, POST, OPTIONS',
    'access-control-allow-headers': 'Authorization, Content-Type, Idempotency-Key, If-None-Match',
    'access-control-max-age': '86400',
  },
};

export function withCors(reply: Reply, origin: string | undefined): Reply {
  const headers: Reply['headers'] = { ...reply.headers, 'access-control-expose-headers': 'ETag, Retry-After, Date' };
  const listed = allowedOrigins();
  if (listed.includes('*')) {
    headers['access-control-allow-origin'] = '*';
  } else {
    headers.vary = headers.vary ? `${headers.vary}, Origin` : 'Origin';
    if (origin && listed.includes(origin)) headers['access-control-allow-origin'] = origin;
  }
  return { ...reply, headers };
}
