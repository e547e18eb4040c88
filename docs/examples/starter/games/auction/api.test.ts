import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createClient } from 'parlour/client';
import { startStage, type TestStage } from 'parlour/testing';
import config from '../../parlour.config.ts';

// The handlers that are deployed, on a table of their own.
let stage: TestStage;
beforeAll(async () => {
  stage = await startStage(config);
});
afterAll(() => stage.stop());

async function newPlayer() {
  const { token } = await stage.signUp();
  return createClient<typeof config>({ url: stage.url, fetch: stage.fetch, token });
}

test('the higher bid takes the prize, and both cards are spent', async () => {
  const [ada, bo] = [await newPlayer(), await newPlayer()];
  const { id } = await ada.startGame({ rules: 'auction' });
  const opening = await bo.joinGame<'auction'>(id);

  const afterAda = await ada.move(opening, { move: 'bid', card: 7 });
  const afterBo = await bo.move(afterAda, { move: 'bid', card: 1 });

  expect(afterBo.scores).toEqual([opening.view?.prize, 0]);
  await expect(ada.move(afterBo, { move: 'bid', card: 7 })).rejects.toMatchObject({ code: 'illegal-move' });
});
