// For the tests: a new stage for each, and members of the club on it.
import { afterEach, beforeEach } from '@jest/globals';
import { createClient } from 'parlour/client';
import { startStage } from 'parlour/testing';
import config from './parlour.config.ts';

export let stage: Awaited<ReturnType<typeof startStage>>;
beforeEach(async () => {
  stage = await startStage(config, { freezeTime: true });
});
afterEach(() => stage.stop());

export async function member(name?: string) {
  const client = createClient<typeof config>({ url: stage.url, fetch: stage.fetch });
  const { player } = await client.signUp({ name });
  const coins = async () => (await client.app('GET /wallet')).coins;
  return { ...client, id: player.id, coins };
}
