import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { Refusal } from '../../service/refusals.ts';
import type { Trace } from '../log.ts';
import { matchesOrigin } from '../origins.ts';
import { problemOf } from '../problems.ts';

export interface Reply {
  readonly statusCode: number;
  readonly headers: Record<string, string>;
  readonly body?: string;
  readonly isBase64Encoded?: boolean;
}

/** A browser that stored an answer would hand it back, with its old `now`, after a 304 or the Back button. */
const PRIVATE = { 'cache-control': 'private, no-store', vary: 'Authorization', 'x-content-type-options': 'nosniff' };

const JSON_HEADERS = { ...PRIVATE, 'content-type': 'application/json; charset=utf-8' };
const EXPOSED = { 'access-control-expose-headers': 'ETag, Retry-After, Date' };

export const NO_CONTENT: Reply = { statusCode: 204, headers: PRIVATE };

export function jsonReply(statusCode: number, answer: unknown): Reply {
  return { statusCode, headers: JSON_HEADERS, body: JSON.stringify(answer) };
}

export function cachedReply(answer: unknown, acceptEncoding: string | undefined): Reply {
  const reply = jsonReply(200, answer);
  return compressed(
    { ...reply, headers: { ...reply.headers, 'cache-control': 'public, max-age=300' } },
    acceptEncoding,
  );
}

/** The tag stands for the caller's own answer, `now` aside, so it tells nobody more than that answer does. */
export function taggedReply(answer: object, sentTags: readonly (string | undefined)[]): Reply {
  const digest = createHash('sha256').update(JSON.stringify({ ...answer, now: undefined }));
  const tag = digest.digest('base64url').slice(0, 22);
  const reply = sentTags.some((sent) => matchesTag(sent, tag))
    ? { statusCode: 304, headers: PRIVATE }
    : jsonReply(200, answer);
  return { ...reply, headers: { etag: `W/"${tag}"`, ...reply.headers } };
}

function matchesTag(ifNoneMatch: string | undefined, tag: string): boolean {
  const sent = (ifNoneMatch ?? '').split(',').map((each) => each.trim().replace(/^W\//, '').replaceAll('"', ''));
  return sent.includes(tag) || sent.includes('*');
}

export function problemReply(refusal: Refusal, trace: Trace): Reply {
  const problem = problemOf(refusal, trace);
  const { retryAfterSeconds } = refusal.details;
  const headers = {
    ...PRIVATE,
    'content-type': 'application/problem+json',
    ...(retryAfterSeconds && { 'retry-after': String(retryAfterSeconds) }),
    ...(problem.status === 401 && { 'www-authenticate': 'Bearer' }),
  };
  return { statusCode: problem.status, headers, body: JSON.stringify(problem) };
}

export const PREFLIGHT: Reply = {
  statusCode: 204,
  headers: {
    'access-control-allow-methods': 'GET, POST, PUT, PATCH, DELETE, OPTIONS',
    'access-control-allow-headers': 'Authorization, Content-Type, Idempotency-Key, If-None-Match',
    'access-control-max-age': '86400',
  },
};

export function withCors(reply: Reply, origin: string | undefined, listed: readonly string[]): Reply {
  const headers: Reply['headers'] = Object.assign({}, reply.headers, EXPOSED);
  if (listed.includes('*')) {
    headers['access-control-allow-origin'] = '*';
  } else {
    headers.vary = alsoVaries(reply, 'Origin');
    if (origin && listed.some((each) => matchesOrigin(each, origin))) headers['access-control-allow-origin'] = origin;
  }
  return { ...reply, headers };
}

/** An HTTP API compresses nothing by itself. */
export function compressed(reply: Reply, acceptEncoding: string | undefined): Reply {
  const headers = { ...reply.headers, vary: alsoVaries(reply, 'Accept-Encoding') };
  if (!reply.body || !acceptsGzip(acceptEncoding)) return { ...reply, headers };
  const body = gzipSync(reply.body).toString('base64');
  return { ...reply, headers: { ...headers, 'content-encoding': 'gzip' }, body, isBase64Encoded: true };
}

function alsoVaries({ headers: { vary } }: Reply, header: string): string {
  return vary ? `${vary}, ${header}` : header;
}

function acceptsGzip(header = ''): boolean {
  return /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(header);
}
