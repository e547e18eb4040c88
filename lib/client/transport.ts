import { clientError, isTransient, ParlourError, type Problem } from './error.ts';

export interface Call {
  /** After `/v1`. */
  path: string;
  query?: object;
  /** Makes it a POST, unless `method` says. */
  body?: object;
  method?: string;
  headers?: Record<string, string>;
  token?: string;
  signal?: AbortSignal;
  /** The transport sends it only once. */
  noRetry?: boolean;
  /** The answer may be null, 0 or the like, which none of Parlour's own is. */
  anyJson?: boolean;
}

interface Answer<Body> {
  /** Undefined only with 204 and 304. */
  body: Body;
  etag: string | null;
}

export type Send = <Body>(call: Call) => Promise<Answer<Body>>;

/** A longer Retry-After means that a quota is used up, so the call fails at once and does not wait. */
const MAX_RETRY_AFTER_SECONDS = 30;

export function createTransport(url: string | URL, retry: RetryPolicy, ownFetch?: typeof fetch): Send {
  const baseUrl = baseUrlOf(String(url));

  return async <Body>(call: Call) => {
    const { signal, noRetry } = call;
    for (let failures = 0; !signal?.aborted; failures++) {
      const outcome = await attempt<Body>(call);
      if (!(outcome instanceof ParlourError)) return outcome;
      if (signal?.aborted) break;
      const isQuota = (outcome.retryAfterSeconds ?? 0) > MAX_RETRY_AFTER_SECONDS;
      if (noRetry || isQuota || !isTransient(outcome) || failures >= retry.retries) throw outcome;
      await new Promise<void>((wake) => afterOrAbort(backoff(retry, failures, outcome), signal, wake));
    }
    throw clientError('aborted', 'The request was cancelled.', 0, signal?.reason);
  };

  async function attempt<Body>(call: Call): Promise<Answer<Body> | ParlourError> {
    const { path, method, query, body, headers, token, signal } = call;
    const timeout = new AbortController();
    const cancelTimeout = afterOrAbort(retry.timeoutMs, signal, () => timeout.abort());
    try {
      // No `cache` option: `no-store` makes a browser repeat its preflights, and the answers forbid caching anyway.
      const response = await (ownFetch ?? fetch)(`${baseUrl}/v1${path}${queryString(query)}`, {
        method: method ?? (body ? 'POST' : 'GET'),
        headers: {
          ...headers,
          ...(body && { 'content-type': 'application/json' }),
          ...(token && { authorization: `Bearer ${token}` }),
        },
        body: JSON.stringify(body),
        signal: timeout.signal,
      });
      const json = parseJson(await response.text());
      const isAnswer = call.anyJson ? json !== undefined : json || (response.status === 204 && method);
      if (response.status === 304 || (response.ok && isAnswer)) {
        return { body: json as Body, etag: response.headers.get('etag') };
      }
      return Object.assign(errorOf(response, json), { retryAfterSeconds: retryAfterOf(response) });
    } catch (cause) {
      return clientError('network', 'The server did not answer. Check the connection and try again.', 0, cause);
    } finally {
      cancelTimeout();
    }
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A page may give a path, or nothing, for its own origin. */
function baseUrlOf(url: string): string {
  if (/^(https?:\/\/|\/|$)/i.test(url)) return url.replace(/(\/v1)?\/*$/, '');
  throw clientError('invalid-request', `"url" must start with http:// or https://, and "${url}" does not.`);
}

/** A list becomes its items with commas, which is how the server reads one. React Native lacks most of `URLSearchParams`. */
function queryString(query: object = {}): string {
  const search = Object.entries(query)
    .filter(([, value]) => value != null)
    .map((pair) => pair.map(encodeURIComponent).join('='))
    .join('&');
  return search && `?${search}`;
}

/** A gateway's own refusal has no Problem in its body, and neither has the answer of a server that is not Parlour. */
function errorOf({ status }: Response, json: unknown): ParlourError {
  const problem = json as Partial<Problem> | undefined;
  if (problem?.code && problem.detail) return new ParlourError(problem as Problem);
  if (status === 429) return clientError('rate-limited', 'The server is busy. Try again in a moment.', status);
  if (status >= 500) return clientError('unavailable', 'The server is unavailable. Try again in a moment.', status);
  return clientError('bad-answer', `The answer, with status ${status}, is not Parlour's. Check the address.`, status);
}

/** The header is a number of seconds or a date. */
function retryAfterOf({ headers }: Response): number | undefined {
  const header = headers.get('retry-after') ?? '';
  const seconds = Number(header) || (Date.parse(header) - (Date.parse(headers.get('date') ?? '') || Date.now())) / 1000;
  return seconds > 0 ? seconds : undefined;
}

export interface RetryPolicy {
  /**
   * How often a call that is safe to repeat is sent again. 5 unless given.
   *
   * A `Retry-After` of up to 30 seconds is waited out. With a longer one the call fails at once.
   */
  retries: number;
  /** The longest wait before the first retry. It doubles each time, up to 10 s. 250 unless given. */
  backoffMs: number;
  /** How long one attempt, or a socket, may take to answer. 15,000 unless given. */
  timeoutMs: number;
}

const MAX_BACKOFF_MS = 10_000;

/** Half of the wait is random, so that clients which failed together do not come back together. */
export function backoff({ backoffMs }: RetryPolicy, earlierFailures: number, error?: ParlourError): number {
  const longest = Math.min(backoffMs * 2 ** earlierFailures, MAX_BACKOFF_MS);
  return (error?.retryAfterSeconds ?? 0) * 1000 + (longest * (1 + Math.random())) / 2;
}

/** Calls back once, after the time or on abort, whichever is first. Gives a function that cancels it. */
function afterOrAbort(ms: number, signal: AbortSignal | undefined, callback: () => void): () => void {
  const timer = setTimeout(fire, signal?.aborted ? 0 : ms);
  signal?.addEventListener('abort', fire);
  return cancel;

  function fire(): void {
    cancel();
    callback();
  }

  function cancel(): void {
    clearTimeout(timer);
    signal?.removeEventListener('abort', fire);
  }
}

export function gamePath(id: string, action?: string): string {
  return `/games/${segment(id, 'game')}${action ? `/${action}` : ''}`;
}

/** Refuses an empty id, which would give the path of another route. */
export function segment(id: string, of: 'game' | 'player'): string {
  if (typeof id === 'string' && /\w/.test(id)) return encodeURIComponent(id);
  throw clientError('not-found', `A ${of} needs its id. Check the link.`);
}
