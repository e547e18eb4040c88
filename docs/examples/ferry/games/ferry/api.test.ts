import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createClient } from 'parlour/client';
import { startStage, type TestStage } from 'parlour/testing';
import config from '../../parlour.config.ts';

let stage: TestStage;
beforeAll(async () => {
  stage = await startStage(config);
});
afterAll(() => stage.stop());

async function newPlayer() {
  const { token } = await stage.signUp();
  return createClient<typeof config>({ url: stage.url, fetch: stage.fetch, token });
}

test('whoever weighs too soon gives the points away', async () => {
  const [ada, bo] = [await newPlayer(), await newPlayer()];
  const { id } = await ada.startGame({ rules: 'ferry' });
  await bo.joinGame(id);
  const dealt = await ada.getGame<'ferry'>(id);
  const [crate] = dealt.view?.hand ?? [];

  const stowed = await ada.move(dealt, { move: 'stow', crate });
  const weighed = await bo.move(stowed, { move: 'weigh' });

  expect(weighed).toMatchObject({ scores: [crate, 0], turn: 1 });
});
