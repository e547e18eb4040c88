import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import type { Bots } from '../../engine/bots.ts';
import type { GameAnswer } from '../../service/answers.ts';
import type { Caller } from '../../service/context.ts';
import { readGameId } from '../../service/ids.ts';
import { makeMove } from '../../service/makeMove.ts';
import { openContext, type RequestContext } from '../context.ts';
import { identifyBearer } from '../identity/identify.ts';
import { moveRoute, routes, type FixedRoutes, type Route } from '../routes.ts';
import { httpHandler, type HttpHandler } from './handler.ts';
import { jsonReply, taggedReply } from './reply.ts';
import { fieldsOf, headerOf, type Input } from './request.ts';

interface Checked {
  readonly id: string;
  readonly caller: Caller | null;
  readonly fields: object;
}

type UseCase<In> = (context: RequestContext, input: In, event: APIGatewayProxyEventV2) => object | Promise<object>;

/** `bots` are those that the function may have to play. Leaving the others out keeps its bundle small. */
export function routeHandler<Name extends keyof FixedRoutes>(
  name: Name,
  useCase: UseCase<Input<FixedRoutes[Name]>>,
  bots: readonly Bots[] = [],
): HttpHandler {
  return serve(name, routes[name], bots, (context, { id, caller, fields }, event) =>
    useCase(context, { ...fields, id, caller } as Input<FixedRoutes[Name]>, event),
  );
}

/** `bots` are those of every game that has this move, so that they can reply in the same write. */
export function moveHandler(name: string, bots: readonly Bots[] = []): HttpHandler {
  return serve(name, moveRoute(name), bots, (context, { id, caller, fields }) => {
    const { version, ...moveArguments } = fields as { version?: number };
    return makeMove(context, { id, caller: caller as Caller, version, move: { ...moveArguments, move: name } });
  });
}

function serve(name: string, route: Route, bots: readonly Bots[], useCase: UseCase<Checked>): HttpHandler {
  return httpHandler(name, async (event, trace) => {
    const id = event.pathParameters?.id ?? '';
    trace.game = readGameId(id) ?? undefined;
    const fields = fieldsOf(route, event);
    const context = openContext(trace, bots);
    const caller = await identifyBearer(context, headerOf(event, 'authorization'), !route.open);
    const answer = await useCase(context, { id, caller, fields }, event);

    if (route.answer === 'Game') trace.game ??= (answer as GameAnswer).id;
    if (route.tagged) return taggedReply(answer, headerOf(event, 'if-none-match'));
    return jsonReply(route.created ? 201 : 200, answer);
  });
}
