import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { catalogueOf, type Config } from '../../engine/catalogue.ts';
import type { GameAnswer } from '../../service/answers.ts';
import type { Caller } from '../../service/context.ts';
import { readGameId } from '../../service/ids.ts';
import { makeMove } from '../../service/play/moves.ts';
import { identifyBearer, verifyBearer } from '../identity/identify.ts';
import { networkOf } from '../identity/network.ts';
import { readJsonObject } from '../input.ts';
import { endTrace, startTrace, type Trace } from '../log.ts';
import { readMove } from '../moves.ts';
import { refusalOf } from '../problems.ts';
import { routeKeysOf, takesKey, type ServedRoute } from '../route.ts';
import { basicSettingsOf, openContext, stageOf, type Invocation, type RequestContext } from '../stage.ts';
import { providerAddresses } from './providerAddresses.ts';
import { cachedReply, jsonReply, NO_CONTENT, problemReply, taggedReply, withCors, type Reply } from './replies.ts';
import { fieldsOf, headerOf, idempotencyKeyOf } from './request.ts';
import { serveWebApp, type WebApp } from './webApp.ts';

type Event = APIGatewayProxyEventV2;
export type HttpHandler = (event: Event, invocation?: Invocation) => Promise<Reply>;

/** The function of one move name, for every game of the config that has such a move. */
export function moveHandler(name: string, config: Config): HttpHandler {
  return apiHandler(name, config, async (context, event, id) => {
    const { requireValidBody, version, parse } = readMove(context.games, name, readJsonObject(event, 'body'));
    try {
      const caller = (await identifyBearer(context, headerOf(event, 'authorization'), true)) as Caller;
      return jsonReply(200, await makeMove(context, { id, caller, version, parse, key: idempotencyKeyOf(event) }));
    } catch (error) {
      // A body that no game takes is a bad request, whatever else went wrong.
      requireValidBody();
      throw error;
    }
  });
}

/** The function of some rows of the route table. Where there are several, the gateway says which one was asked for. */
export function routeHandler(routes: Readonly<Record<string, ServedRoute>>, config: Config): HttpHandler {
  const rows = Object.entries(routes).map(([name, route]) => ({
    keys: routeKeysOf(route),
    handler: apiHandler(name, config, (context, event, id) => serve(route, context, event, id)),
  }));
  return async (event, invocation) => {
    const row = rows.length === 1 ? rows[0] : rows.find(({ keys }) => keys.includes(event.routeKey));
    if (!row) throw new Error(`This function does not serve the route key ${event.routeKey}.`);
    return row.handler(event, invocation);
  };
}

async function serve(route: ServedRoute, context: RequestContext, event: Event, id: string): Promise<Reply> {
  const identify = route.ignoresCaller ? verifyBearer : identifyBearer;
  const input = {
    ...fieldsOf(route, context.games, event),
    id,
    caller: await identify(context, headerOf(event, 'authorization'), !route.tokenOptional),
    key: takesKey(route) ? idempotencyKeyOf(event) : undefined,
    network: networkOf(event.requestContext?.http?.sourceIp),
    host: headerOf(event, 'host'),
  };
  const answer = await route.useCase(context, input as never);

  if (route.answer === null) return NO_CONTENT;
  if (route.answer === 'Game') context.trace.game ??= (answer as GameAnswer).id;
  if (route.cached) return cachedReply(answer, headerOf(event, 'accept-encoding'));
  if (route.tagged)
    return taggedReply(answer as object, [headerOf(event, 'if-none-match'), event.queryStringParameters?.etag]);
  return jsonReply(route.created ? 201 : 200, answer);
}

export function webHandler(app: WebApp): HttpHandler {
  return httpHandler('web', async (event, trace, invocation) => {
    const settings = basicSettingsOf(invocation);
    if (!settings.signIn || event.pathParameters?.file) return serveWebApp(app, event, settings);
    const provider = await providerAddresses(settings.signIn.issuer, performance.now(), (fault) =>
      trace.faults.push(fault),
    );
    return serveWebApp(app, event, settings, provider);
  });
}

/** Opens the stage for a request. `id` is the path's one parameter, as it stands there. */
function apiHandler(
  name: string,
  config: Config,
  respond: (context: RequestContext, event: Event, id: string) => Promise<Reply>,
): HttpHandler {
  const games = catalogueOf(config);
  return httpHandler(name, (event, trace, invocation) => {
    const { rules, id = rules ?? '' } = event.pathParameters ?? {};
    if (rules === undefined) trace.game = readGameId(id) ?? undefined;
    return respond(openContext(stageOf(games, invocation), trace), event, id);
  });
}

/** What every HTTP function does around its own work: a problem for whatever is thrown, CORS, and one log line. */
export function httpHandler(
  name: string,
  respond: (event: Event, trace: Trace, invocation?: Invocation) => Reply | Promise<Reply>,
): HttpHandler {
  return async (event, invocation) => {
    const settings = basicSettingsOf(invocation);
    const trace = startTrace(name, invocation);
    let outcome = 'ok';
    let reply: Reply;
    try {
      reply = await respond(event, trace, invocation);
    } catch (error) {
      const refusal = refusalOf(error, trace);
      outcome = refusal.code;
      reply = problemReply(refusal, trace);
    }
    endTrace(trace, { outcome, status: reply.statusCode }, settings);
    return withCors(reply, headerOf(event, 'origin'), settings.origins);
  };
}
