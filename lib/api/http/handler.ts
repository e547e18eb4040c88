import type { APIGatewayProxyEventV2, Context as LambdaContext } from 'aws-lambda';
import { refusalOf } from '../failure.ts';
import { endTrace, startTrace, type Trace } from '../log.ts';
import { withCors } from './cors.ts';
import { problemReply, type Reply } from './reply.ts';
import { headerOf } from './request.ts';

export type HttpHandler = (event: APIGatewayProxyEventV2, lambda?: Partial<LambdaContext>) => Promise<Reply>;

/** What every HTTP function does around its own work: a problem for whatever is thrown, CORS, and one log line. */
export function httpHandler(
  name: string,
  respond: (event: APIGatewayProxyEventV2, trace: Trace) => Reply | Promise<Reply>,
): HttpHandler {
  return async (event, lambda) => {
    const trace = startTrace(name, lambda);
    let outcome = 'ok';
    let reply: Reply;
    try {
      reply = await respond(event, trace);
    } catch (error) {
      const refusal = refusalOf(error, trace);
      outcome = refusal.code;
      reply = problemReply(refusal, trace);
    }
    endTrace(trace, { outcome, status: reply.statusCode });
    return withCors(reply, headerOf(event, 'origin'));
  };
}
