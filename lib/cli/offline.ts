import { openLocalStage } from './localStage.ts';
import { leaveHeadersToFunctions } from './passThrough.ts';
import type { Stack } from './stack.ts';

interface Service extends Pick<Stack, 'custom'> {
  provider: { environment?: object };
}

/** Gives `serverless offline`, run directly, the surroundings that `parlour serve` gives it. */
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
