// Stands in for Lambda: loads unzipped bundles in plain Node, away from Jest and from node_modules, on the test's clock.
import { parentPort } from 'node:worker_threads';

// A push gives up after half a second, which a busy machine can take to load the client.
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(Math.max(ms, 30_000));

parentPort.on('message', async (call) => {
  // Unlike being terminated, exiting flushes the log.
  if (!call) process.exit();
  Date.now = () => call.now;
  Object.assign(process.env, call.variables);
  const handler = (await import(call.bundle))[call.exported];
  const context = { awsRequestId: 'request', invokedFunctionArn: call.arn, getRemainingTimeInMillis: () => 50_000 };
  const result = await handler(call.event, context);
  for (const name of Object.keys(call.variables)) delete process.env[name];
  parentPort.postMessage(result);
});
