// What the framework's plugin, checkout/plugin.js, does once there is a build.
import { checkSettings, openLocalStage } from './localStage.ts';
import { leaveHeadersToFunctions } from './passThrough.ts';
import type { Stack } from './stack.ts';

export { StartFailure } from './startFailure.ts';

interface Service extends Pick<Stack, 'custom'> {
  provider: { environment?: object };
}

/** The stack takes its settings from this shell. A bad one would deploy, and then fail every request. */
export function checkDeployedSettings(): void {
  process.env.PARLOUR_TABLE ||= 'given by the stack';
  checkSettings();
}

/** Gives `serverless offline` the surroundings that `parlour serve` gives it. */
export async function prepareOffline(service: Service, flags: object): Promise<void> {
  const { host, websocketPort } = { ...service.custom['serverless-offline'], ...flags } as Record<string, string>;
  await openLocalStage({
    data: process.env.PARLOUR_DATA || '.parlour',
    dynamodb: process.env.PARLOUR_DYNAMODB_URL || undefined,
    socketUrl: `ws://${host}:${websocketPort}`,
    socketEndpoint: `http://${host}:${websocketPort}`,
  });
  // The deployed settings refer to resources of the stack, and would overwrite the local ones.
  service.provider.environment = {};
  leaveHeadersToFunctions();
}
