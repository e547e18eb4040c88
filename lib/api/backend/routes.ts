// The one function that serves a project's own routes. The gateway sends it all that is under /v1/app.
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import * as v from 'valibot';
import { catalogueOf, perCatalogue, type Catalogue, type Config } from '../../engine/catalogue.ts';
import { APP_METHODS, longFormOf, type AppRoute } from '../../service/backend/routes.ts';
import { isStudioRefusal } from '../../service/backend/types.ts';
import { requireGoodStanding } from '../../service/players/profiles.ts';
import { Refusal } from '../../service/refusals.ts';
import { httpHandler, type HttpHandler } from '../http/handlers.ts';
import { jsonReply, type Reply } from '../http/replies.ts';
import { headerOf } from '../http/request.ts';
import { routerOf, type Routed } from '../http/router.ts';
import { identifyBearer } from '../identity/identify.ts';
import { readJsonObject, validate } from '../input.ts';
import { APP_PATH } from '../route.ts';
import { openContext, stageOf, type RequestContext } from '../stage.ts';
import { serverIn } from './server.ts';
import { NoAnswer, within } from './timeLimit.ts';

type Event = APIGatewayProxyEventV2;

const routerFor = perCatalogue(({ routes = {} }) => routerOf(Object.keys(routes).map((key) => [key, null])));

export function appHandler(config: Config): HttpHandler {
  const games = catalogueOf(config);
  return httpHandler('app', (event, trace, invocation) => {
    const context = openContext(stageOf(games, invocation), trace);
    const found = findRoute(context.games, event);
    trace.route = found.key;
    return serve(context, found, event);
  });
}

/** By the raw path, since the gateway's own parameter is decoded, and so has lost which slashes part its segments. */
function findRoute(games: Catalogue, { rawPath, requestContext }: Event): Routed<null> {
  const { method } = requestContext.http;
  const path = rawPath.slice(rawPath.indexOf(`${APP_PATH}/`) + APP_PATH.length).replace(/\/$/, '');
  const router = routerFor(games);
  const found = router(method === 'HEAD' ? 'GET' : method, path);
  if (found) return found;
  const near = APP_METHODS.flatMap((other) => router(other, path)?.key.replace(' ', ` ${APP_PATH}`) ?? []);
  const advice = near.length > 0 ? `Try ${near.join(' or ')}` : 'GET /v1/openapi.json lists them all';
  throw new Refusal('not-found', `There is no such route. ${advice}.`);
}

async function serve(context: RequestContext, { key, parameters = {} }: Routed<null>, event: Event): Promise<Reply> {
  const route = longFormOf(context.games.routes?.[key]);
  const params = Object.fromEntries(Object.entries(parameters).map(([name, text]) => [name, decoded(name, text)]));
  const query = { ...event.queryStringParameters };
  const sent = key.startsWith('GET ') ? undefined : readJsonObject(event, 'body');
  const caller = await identifyBearer(context, headerOf(event, 'authorization'), !route.public);
  const player = caller && { id: caller.id, name: await requireGoodStanding(context, caller) };
  const body = readBody(route, sent);

  return within(context.trace.giveUpAt - performance.now(), async () => {
    try {
      return replyOf(route, await route.handle({ player, params, query, body }, serverIn(context)));
    } catch (thrown) {
      throw forPlayer(thrown);
    }
  }).catch((error: unknown) => {
    throw error instanceof NoAnswer ? unavailable(error) : error;
  });
}

function decoded(name: string, text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Refusal('invalid-request', `"${name}" is not encoded as a part of a URL must be.`);
  }
}

/** A schema's checks are the studio's code too, but have no `server`, so a `Refusal` of ours is about the body. */
function readBody({ body }: AppRoute, sent: unknown): unknown {
  try {
    return body ? validate(body, sent) : sent;
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown : forPlayer(thrown);
  }
}

/** JSON has no undefined, so that is sent as null, and a schema may take it as either. */
function replyOf({ answer = v.unknown() }: AppRoute, given: unknown): Reply {
  if (given instanceof Error || isStudioRefusal(given)) throw given;
  if (Object(given)[Symbol.toStringTag] === 'Response')
    throw new Error('A route must return a plain value, and not a Response.');
  const parsed = v.safeParse(answer, given === undefined && !v.is(answer, given) ? null : given);
  if (parsed.success) return jsonReply(200, parsed.output ?? null);
  // Valibot's own message would put the value in the log.
  const [issue] = parsed.issues;
  throw new Error(`The answer does not fit its schema: "${v.getDotPath(issue) ?? 'answer'}" fails ${issue.type}.`);
}

/** What `server` refuses is meant for the operator, and may tell of other players. So only the log gets it. */
function forPlayer(thrown: unknown): unknown {
  if (isStudioRefusal(thrown)) return new Refusal('not-allowed', thrown.message);
  if (!(thrown instanceof Refusal)) return thrown;
  if (thrown.code === 'unavailable') return unavailable(thrown.details.cause ?? thrown);
  return new Error('The route did not catch what its `server` refused.', { cause: thrown });
}

function unavailable(cause: unknown): Refusal {
  return new Refusal('unavailable', 'The server could not finish in time. Try again in a moment.', {
    retryAfterSeconds: 1,
    cause,
  });
}
