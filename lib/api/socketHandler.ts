import type { APIGatewayProxyWebsocketEventV2, Context as LambdaContext } from 'aws-lambda';
import type { Bots } from '../engine/bots.ts';
import { readGameId } from '../service/ids.ts';
import { forgetSocket, watchGame } from '../service/watch.ts';
import { openContext, type RequestContext } from './context.ts';
import { problemOf, refusalOf } from './failure.ts';
import { identify } from './identity/identify.ts';
import { readJsonObject } from './json.ts';
import { endTrace, startTrace } from './log.ts';
import { postMessage } from './news.ts';
import { socketMessage } from './requests.ts';
import { validate } from './validate.ts';

type SocketEvent = APIGatewayProxyWebsocketEventV2;
type SocketHandler = (event: SocketEvent, lambda?: Partial<LambdaContext>) => Promise<{ statusCode: number }>;

const MAX_ID_ECHOED = 64;

/** Always answers 200 to the gateway: a refusal goes down the socket, which stays usable. */
export function socketHandler(bots: readonly Bots[]): SocketHandler {
  return async (event, lambda) => {
    const { eventType, connectionId } = event.requestContext;
    const trace = startTrace(`socket.${eventType.toLowerCase()}`, lambda);
    let outcome = 'ok';
    try {
      const context = openContext(trace, bots);
      if (eventType === 'MESSAGE') outcome = await answer(context, event);
      if (eventType === 'DISCONNECT') await forgetSocket(context, connectionId);
    } catch (error) {
      outcome = refusalOf(error, trace).code;
    }
    endTrace(trace, { outcome });
    return { statusCode: 200 };
  };
}

/** Gives the outcome for the log. */
async function answer(context: RequestContext, event: SocketEvent): Promise<string> {
  const { settings, trace } = context;
  const socketId = event.requestContext.connectionId;
  let gameId: string | null = null;
  try {
    const json = readJsonObject(event, 'message');
    if ('gameId' in json && typeof json.gameId === 'string') {
      trace.game = readGameId(json.gameId) ?? undefined;
      gameId = trace.game ?? json.gameId.slice(0, MAX_ID_ECHOED);
    }
    const message = validate(socketMessage, json);
    if (message.action === 'ping') {
      await postMessage(settings, socketId, { type: 'pong' }).catch(context.report);
    } else {
      const caller = message.token ? await identify(context, message.token) : null;
      await watchGame(context, { id: message.gameId, since: message.since, caller, socketId });
    }
    return 'ok';
  } catch (error) {
    const problem = problemOf(refusalOf(error, trace), trace);
    await postMessage(settings, socketId, { type: 'error', gameId, problem }).catch(context.report);
    return problem.code;
  }
}
