import { createServer } from 'node:http';
import { bodyOf, httpTransport, listen } from './loopback.ts';

/** `lose-answer` and `fail-after` let the call through first. */
export type Fault = 'throttle' | 'deny' | 'fail' | 'fail-after' | 'lose-answer' | 'hang';

const WRITES = ['PutItem', 'UpdateItem', 'DeleteItem', 'BatchWriteItem'];

const refusal = (status, type) => [status, JSON.stringify({ __type: `com.amazonaws.dynamodb.v20120810#${type}` })];

/**
 * Stands between the handlers and DynamoDB, which is given by its URL or its transport. It notes every call in `calls`,
 * and asks `intercept` about each: that may wait, to hold the call back, and may name a fault or give an `{answer}` of
 * its own. It is reached at `url`, or through `transport` from this process.
 */
export async function startDatabaseProxy(target) {
  const forward = typeof target === 'string' ? httpTransport(target) : target;
  const proxy = { calls: [], intercept: null };

  async function transport(operation, body) {
    const input = JSON.parse(body);
    const key = input.Key ?? input.Item;
    const call = { operation, input, isWrite: WRITES.includes(operation), pk: key?.pk.S, sk: key?.sk.S };
    proxy.calls.push(call);

    const fault = await proxy.intercept?.(call);
    if (fault === 'hang') return new Promise(() => {});
    if (fault === 'throttle') return refusal(400, 'ProvisionedThroughputExceededException');
    if (fault === 'deny') return refusal(400, 'AccessDeniedException');
    if (fault === 'fail') return refusal(500, 'InternalServerError');
    if (fault?.answer) return [200, JSON.stringify(fault.answer)];

    const answer = await forward(operation, body);
    if (fault === 'fail-after') return refusal(500, 'InternalServerError');
    if (fault === 'lose-answer') throw new Error('The answer was lost.');
    return answer;
  }

  async function relay(incoming, outgoing) {
    const operation = incoming.headers['x-amz-target'].split('.')[1];
    const [status, body] = await transport(operation, String(await bodyOf(incoming)));
    outgoing.writeHead(status, { 'content-type': 'application/x-amz-json-1.0' }).end(body);
  }

  const server = await listen(
    createServer((incoming, outgoing) => relay(incoming, outgoing).catch(() => outgoing.destroy())),
  );
  return Object.assign(proxy, { url: server.url, transport, stop: server.close });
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
