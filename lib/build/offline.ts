import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import { provideStage } from '../local/stage.ts';
import { LOCAL_REGION, StartFailure, whenNpmIsGone } from '../local/startup.ts';
import { tableOf, type Stack } from './stack.ts';

/** A service as the framework runs it, with its variables resolved. */
export interface Service extends Pick<Stack, 'resources'> {
  custom: { 'serverless-offline': object };
  provider: { environment?: object; region?: string };
  functions: Record<string, { name: string; role?: string }>;
}

/** Gives `serverless offline` the surroundings that `parlour serve` gives it. */
export async function prepareOffline(service: Service, flags: object): Promise<void> {
  const { host, websocketPort } = { ...service.custom['serverless-offline'], ...flags } as Record<string, string>;
  await provideStage({
    definition: tableOf(service),
    data: process.env.PARLOUR_DATA || '.parlour',
    dynamodb: process.env.PARLOUR_DYNAMODB_URL || undefined,
    socketUrl: `ws://${host}:${websocketPort}`,
    socketEndpoint: `http://${host}:${websocketPort}`,
  }).catch(inTermsOfVariables);
  // The deployed settings refer to resources of the stack, and would overwrite the local ones.
  const variables = Object.entries(service.provider.environment ?? {});
  service.provider.environment = Object.fromEntries(variables.filter(([name]) => !/^(AWS|PARLOUR)_/.test(name)));
  // An emulator may keep each region's tables apart.
  service.provider.region = LOCAL_REGION;
  leaveHeadersToFunctions();
  whenNpmIsGone(() => process.kill(process.pid, 'SIGTERM'));
}

/** A failure's advice names the flags of `parlour serve`, which the framework does not take. */
function inTermsOfVariables(error: unknown): never {
  if (!(error instanceof StartFailure)) throw error;
  throw new StartFailure(
    error.message.replace(' --data.', ' PARLOUR_DATA.').replace(' --dynamodb,', ' PARLOUR_DYNAMODB_URL,'),
  );
}

/**
 * serverless-offline acts on some headers that API Gateway passes on untouched: it allows every origin, compresses,
 * serves ranges, and parses or refuses a body by its type. Its server reads `headers` while a function's event is made
 * from `rawHeaders`, so changing the first leaves all of that to the functions, as on AWS.
 */
function leaveHeadersToFunctions(): void {
  subscribe('http.server.request.start', (message) => {
    const { headers } = (message as { request: IncomingMessage }).request;
    delete headers.origin;
    delete headers['accept-encoding'];
    delete headers.range;
    headers['content-type'] = 'application/octet-stream';
  });
}
