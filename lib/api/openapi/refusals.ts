import { CONFLICTS, type RefusalCode } from '../../service/refusals.ts';
import { PROBLEMS } from '../problems.ts';
import type { Route } from '../route.ts';
import { reference } from './components.ts';

type HttpCode = Exclude<RefusalCode, 'too-many-watchers'>;

type Refusing = Pick<Route, 'query' | 'refusals'> & { readonly hasBody: boolean };

/** Each serves as the code's description, and as the `detail` of its example. */
const MEANINGS: Record<HttpCode, string> = {
  'invalid-request': 'The JSON is bad, or a field is unknown, of the wrong type or out of range.',
  unauthenticated: 'The token is missing, expired or not valid.',
  'not-a-player': 'You have no seat in this game.',
  'not-allowed': 'This player, this game or this server does not allow that.',
  'not-found': 'There is no such game or player.',
  'stale-version': 'The game is not at the version that was sent.',
  'not-your-turn': 'It is not your turn.',
  'game-not-active': 'The game is still waiting, or is over.',
  'game-not-waiting': 'Play has already started, or the game is over.',
  'game-not-finished': 'This game is not over yet.',
  'game-full': 'The seat, or every seat, is taken.',
  'seat-taken': 'Somebody has the seat that was named.',
  'identity-taken': 'That identity is already another player.',
  'too-large': "The body is over 16 KiB, or a move's arguments or a seat's options are over 1 KiB.",
  'illegal-move': 'The rules do not allow that move now, or do not admit that player.',
  'key-reused': 'That Idempotency-Key was used for another request.',
  'rate-limited': 'A quota is used up.',
  internal: 'The server failed.',
  unavailable: 'The database is busy or out of reach.',
};

const GATEWAY = {
  description: 'The gateway throttled the request or lost the answer. Send it again with the same `version` or key.',
  content: { 'application/json': { schema: reference('schemas', 'GatewayFailure') } },
};

const RETRY = { 'Retry-After': reference('headers', 'Retry-After') };
const HEADERS: Record<number, object> = {
  401: { 'WWW-Authenticate': { schema: { type: 'string', const: 'Bearer' } } },
  429: RETRY,
  503: RETRY,
};

/** By status. Each lists the codes that this route can give with it. */
export function refusalResponses(route: Refusing): Record<string, object> {
  const codes = codesOf(route);
  const responses: Record<string, object> = { 429: GATEWAY, '5XX': GATEWAY };
  for (const status of new Set(codes.map((code) => PROBLEMS[code].status))) {
    const own = codes.filter((code) => PROBLEMS[code].status === status);
    const narrowing = { type: 'object', properties: { code: { type: 'string', enum: own } }, required: ['code'] };
    responses[status] = {
      description: own.map((code) => `\`${code}\`: ${MEANINGS[code]}`).join('\n\n'),
      headers: HEADERS[status],
      content: {
        'application/problem+json': {
          schema: { allOf: [reference('schemas', 'Problem'), narrowing] },
          examples: Object.fromEntries(own.map((code) => [code, reference('examples', code)])),
        },
        ...((status === 429 || status >= 500) && GATEWAY.content),
      },
    };
  }
  return responses;
}

export function problemExamples(): Record<string, object> {
  const examples = (Object.keys(MEANINGS) as HttpCode[]).map((code) => {
    const version = CONFLICTS.some((conflict) => conflict === code) ? 7 : undefined;
    const requestId = '0b9d6c1e-52f4-4a37-9e0c-7d18a3f5b264';
    return [code, { value: { ...PROBLEMS[code], code, detail: MEANINGS[code], requestId, version } }];
  });
  return Object.fromEntries(examples);
}

function codesOf({ hasBody, query, refusals = [] }: Refusing): HttpCode[] {
  const ofInput: HttpCode[] = hasBody ? ['invalid-request', 'too-large'] : query ? ['invalid-request'] : [];
  return [...ofInput, 'unauthenticated', ...(refusals as HttpCode[]), 'internal', 'unavailable'];
}
