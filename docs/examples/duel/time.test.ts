import { expect, test } from '@jest/globals';
import { defineConfig } from 'parlour';
import { createClient } from 'parlour/client';
import { fireTimer, playMove, startMatch, unwrap, viewOf } from 'parlour/engine';
import { conformance, startStage } from 'parlour/testing';
import { duelBots } from './bots.ts';
import { duel } from './rules.ts';

test.each(conformance(duel, { bots: duelBots }))('$name', ({ run }) => run());

test('a blow that is not parried costs a life', () => {
  const struck = unwrap(playMove(startMatch(duel, { seed: '5eed'.repeat(16) }), { move: 'strike' }));
  const landed = unwrap(fireTimer(struck.match));
  expect(landed.match.position.state.lives).toEqual([3, 2]);
  expect(viewOf(landed.match, null).lives).toEqual([3, 2]);
});

test('a player rests once the turn and the bank are used up', async () => {
  const config = defineConfig({ games: [{ rules: duel, bots: duelBots }] });
  const stage = await startStage(config, { freezeTime: true });
  const ada = createClient<typeof config>({ url: stage.url, fetch: stage.fetch });
  await ada.signUp();
  const { id, version } = await ada.startGame({ rules: 'duel', bots: ['easy'] });

  stage.wait(80_000);

  const { events } = await ada.getGame(id, { since: version });
  expect(events[0]).toMatchObject({ type: 'rest', seat: 0, timedOut: true });
  await stage.stop();
}, 60_000);
