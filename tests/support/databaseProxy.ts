import { Agent, createServer, request, type Server } from 'node:http';
import { Readable } from 'node:stream';
import { bodyOf, listen } from './loopback.ts';

/** `lose-answer` and `fail-after` let the call through first. */
export type Fault = 'throttle' | 'fail' | 'fail-after' | 'lose-answer' | 'hang';

const WRITES = ['PutItem', 'UpdateItem', 'DeleteItem', 'BatchWriteItem'];

/**
 * Stands between the handlers and DynamoDB. It notes every call in `calls`, and asks `intercept` about each: that may
 * wait, to hold the call back, and may name a fault or give an `{answer}` of its own. `embedded` is the server at
 * `target`, if that is in this process.
 */
export async function startDatabaseProxy(target: string, embedded?: Server) {
  const agent = new Agent({ keepAlive: true });
  const forward = ({ headers }, body) =>
    new Promise((resolve, reject) =>
      request(target, { method: 'POST', headers, agent }, resolve).on('error', reject).end(body),
    );
  const proxy = { calls: [], intercept: null };

  async function relay(incoming, outgoing) {
    const body = await bodyOf(incoming);
    const operation = incoming.headers['x-amz-target'].split('.')[1];
    const input = JSON.parse(body.toString());
    const key = input.Key ?? input.Item;
    const call = { operation, input, isWrite: WRITES.includes(operation), pk: key?.pk.S, sk: key?.sk.S };
    proxy.calls.push(call);

    const answer = (status, json) =>
      outgoing.writeHead(status, { 'content-type': 'application/x-amz-json-1.0' }).end(JSON.stringify(json));
    const refuse = (status, type) => answer(status, { __type: `com.amazonaws.dynamodb.v20120810#${type}` });
    const fault = await proxy.intercept?.(call);
    if (fault === 'hang') return;
    if (fault === 'throttle') return refuse(400, 'ProvisionedThroughputExceededException');
    if (fault === 'fail') return refuse(500, 'InternalServerError');
    if (fault?.answer) return answer(200, fault.answer);

    // Handing the request over spares it a second trip through HTTP.
    if (embedded && !fault) {
      const { method, headers } = incoming;
      return embedded.emit('request', Object.assign(Readable.from([body]), { method, headers, url: '/' }), outgoing);
    }

    const response = await forward(incoming, body);
    const responseBody = await bodyOf(response);
    if (fault === 'fail-after') return refuse(500, 'InternalServerError');
    if (fault === 'lose-answer') return outgoing.destroy();
    outgoing.writeHead(response.statusCode, response.headers).end(responseBody);
  }

  const server = await listen(
    createServer((incoming, outgoing) => relay(incoming, outgoing).catch(() => outgoing.destroy())),
  );
  return Object.assign(proxy, {
    url: server.url,
    async stop() {
      agent.destroy();
      await server.close();
    },
  });
}

/** The size that DynamoDB bills, by its published rules, of an item in wire form. */
export function itemBytes(item) {
  const valueBytes = ({ S, B, N, L }) => {
    if (S !== undefined) return Buffer.byteLength(S);
    if (B !== undefined) return Buffer.byteLength(B, 'base64');
    if (L) return L.reduce((sum, each) => sum + 1 + valueBytes(each), 3);
    // A null and a boolean take one byte.
    return N === undefined ? 1 : Math.ceil(N.length / 2) + 1;
  };
  return Object.entries(item).reduce((sum, [name, value]) => sum + name.length + valueBytes(value), 0);
}
