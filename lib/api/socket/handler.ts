import type { APIGatewayProxyWebsocketEventV2 } from 'aws-lambda';
import { catalogueOf, type Config } from '../../engine/catalogue.ts';
import { readGameId } from '../../service/ids.ts';
import { forgetSocket, unwatch, watchGame } from '../../service/live/watch.ts';
import { forgetListener, watchMe } from '../../service/live/watchMe.ts';
import { identify } from '../identity/identify.ts';
import { networkOf } from '../identity/network.ts';
import { readJsonObject, validate } from '../input.ts';
import { endTrace, startTrace } from '../log.ts';
import { problemOf, refusalOf } from '../problems.ts';
import { socketMessage } from '../requests.ts';
import { basicSettingsOf, openContext, stageOf, type Invocation, type RequestContext } from '../stage.ts';

/** The gateway sends `identity` with every message, though its types leave that out. */
type SocketEvent = APIGatewayProxyWebsocketEventV2 & { requestContext: { identity?: { sourceIp?: string } } };
type SocketHandler = (event: SocketEvent, invocation?: Invocation) => Promise<{ statusCode: number }>;

const MAX_ID_ECHOED = 64;

let latest = { time: 0, count: 0 };

/** Always answers 200 to the gateway: a refusal goes down the socket, which stays usable. */
export function socketHandler(config: Config): SocketHandler {
  const games = catalogueOf(config);
  return async (event, invocation) => {
    const { eventType, connectionId } = event.requestContext;
    const trace = startTrace(`socket.${eventType.toLowerCase()}`, invocation);
    let outcome = 'ok';
    try {
      const context = openContext(stageOf(games, invocation), trace);
      if (eventType === 'MESSAGE') outcome = await answer(context, event);
      if (eventType === 'DISCONNECT')
        await Promise.all([forgetSocket(context, connectionId), forgetListener(context, connectionId)]);
    } catch (error) {
      outcome = refusalOf(error, trace).code;
    }
    endTrace(trace, { outcome }, basicSettingsOf(invocation));
    return { statusCode: 200 };
  };
}

/** Gives the outcome for the log. */
async function answer(context: RequestContext, event: SocketEvent): Promise<string> {
  const { stage, trace } = context;
  const { socketEndpoint } = stage.settings;
  const { connectionId: socketId, requestTimeEpoch = context.now() } = event.requestContext;
  const arrival = arrivalAt(requestTimeEpoch);
  // A deployed stage has one gateway, which is reached over TLS.
  const socket = { socketId, gateway: socketEndpoint?.startsWith('http:') ? socketEndpoint : undefined };
  let gameId: string | null = null;
  try {
    const json = readJsonObject(event, 'message');
    if ('gameId' in json && typeof json.gameId === 'string') {
      trace.game = readGameId(json.gameId) ?? undefined;
      gameId = trace.game ?? json.gameId.slice(0, MAX_ID_ECHOED);
    }
    const message = validate(socketMessage, json);
    if (message.action === 'ping') {
      await context.send(socket, { type: 'pong' }).catch(context.report);
    } else if (message.action === 'unwatch') {
      await unwatch(context, socketId, arrival);
    } else if (message.action === 'watchMe') {
      await watchMe(context, { caller: await identify(context, message.token), socket, arrival, list: message.list });
    } else {
      const caller = message.token ? await identify(context, message.token) : null;
      await watchGame(context, {
        id: message.gameId,
        since: message.since,
        chat: message.chat,
        presence: message.presence,
        caller,
        socket,
        arrival,
        network: networkOf(event.requestContext.identity?.sourceIp),
      });
    }
    return 'ok';
  } catch (error) {
    const problem = problemOf(refusalOf(error, trace), trace);
    await context.send(socket, { type: 'error', gameId, problem }).catch(context.report);
    return problem.code;
  }
}

/** The gateway's time, in milliseconds. A local one can hand over several messages in one, and does so in order. */
function arrivalAt(time: number): number {
  latest = { time, count: time === latest.time ? latest.count + 1 : 0 };
  return time * 1000 + latest.count;
}
