import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import { pathToFileURL } from 'node:url';
import { createInvoke, type Handler } from '../local/lambda.ts';
import { LIMITS } from '../local/limits.ts';
import { localValueOf, projectTablesOf, setVariables } from '../local/projectNeeds.ts';
import { provideStage, reachDatabase } from '../local/stage.ts';
import { DATA_FOLDER, LOCAL_REGION, StartFailure, whenNpmIsGone } from '../local/startup.ts';
import { followStream } from '../local/stream.ts';
import { wakeWhenDue } from '../local/wakeUps.ts';
import { bundleOf, isIntrinsic, tableOf, type Service } from './stack.ts';

/** Gives `serverless offline` the environment that `parlour serve` gives it. */
export async function prepareOffline(service: Service, flags: object): Promise<void> {
  const { host, websocketPort } = { ...service.custom['serverless-offline'], ...flags } as Record<string, string>;
  const database = await reachDatabase({
    data: process.env.PARLOUR_DATA || DATA_FOLDER,
    dynamodb: process.env.PARLOUR_DYNAMODB_URL || undefined,
  }).catch(inTermsOfVariables);
  const projectTables = projectTablesOf(service);
  await provideStage(database, {
    projectTables,
    definition: tableOf(service),
    socketUrl: `ws://${host}:${websocketPort}`,
    socketEndpoint: `http://${host}:${websocketPort}`,
  }).catch(inTermsOfVariables);
  // The deployed settings refer to resources of the stack, and would overwrite the local ones. AWS's could reach an account.
  const variables = Object.entries(service.provider.environment ?? {});
  service.provider.environment = Object.fromEntries(variables.filter(([name]) => !/^(AWS|PARLOUR)_/.test(name)));
  setVariables(service, projectTables);
  for (const { environment = {} } of [service.provider, ...Object.values(service.functions)]) {
    for (const [name, value] of Object.entries(environment ?? {}))
      if (isIntrinsic(value)) environment[name] = localValueOf(value, projectTables) ?? value;
  }
  // An emulator may keep each region's tables apart.
  service.provider.region = LOCAL_REGION;
  leaveHeadersToFunctions();
  // serverless-offline runs the functions in this process, so their writes and pushes can be heard here.
  followStream(starterOf(service, 'courier'));
  wakeWhenDue(starterOf(service, 'sweep'));
  whenNpmIsGone(() => process.kill(process.pid, 'SIGTERM'));
}

/** Calls a function as no event of serverless-offline would. */
function starterOf({ functions }: Service, name: string): (event: object) => unknown {
  const { handler, timeout = 0 } = functions[name] ?? {};
  if (!handler) return () => undefined;
  const bundle = pathToFileURL(bundleOf(handler)).href;
  const load = async (): Promise<Handler> => ((await import(bundle)) as { handler: Handler }).handler;
  const target = { name, timeoutMs: timeout * 1000, routeKeys: [], load };
  const invoke = createInvoke(() => ({}), LIMITS.runningCalls);
  return (event) => invoke(target, event);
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
