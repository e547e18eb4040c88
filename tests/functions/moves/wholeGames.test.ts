import { verifyRecord } from '../../../lib/engine/index.ts';
import { findRules } from '../../../lib/rules/games.ts';
import { SHAPES } from '../../support/gatewayEvents.ts';
import { at, playOn, seatedGame } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const GAMES = [
  { rules: 'pig' },
  { rules: 'pig', players: 10, options: { target: 30, dice: 2 } },
  { rules: 'rummy' },
  { rules: 'basic-rummy', players: 3, options: { target: 0 } },
  { rules: 'pig', bots: ['hard'] },
  { rules: 'rummy', bots: ['medium'] },
  { rules: 'basic-rummy', players: 4, options: { target: 30 }, bots: ['easy', 'medium', 'hard'] },
  { rules: 'gin-rummy', options: { target: 0 } },
  { rules: 'gin-rummy', options: { target: 30 }, bots: ['hard'] },
];

const stage = useStage();

test.each(GAMES)('%j is played to its end, and its Record verifies', async (settings) => {
  const { players, game } = await seatedGame(stage, settings);
  const heard = [];
  const end = await playOn(players, game, {
    onAnswer({ events }) {
      heard.push(...events);
      // The two gateways take turns to send the next move.
      stage.shape = SHAPES.find((shape) => shape !== stage.shape);
    },
  });

  expect(end).toMatchObject({ status: 'finished', turn: null, legalMoves: [] });
  expect(heard.map((event) => event.version)).toEqual(heard.map((_, index) => game.version + 1 + index));
  expect(heard.filter((event) => event.result)).toEqual([expect.objectContaining({ version: end.version })]);
  const record = ok(await players[0].get(at(game, '/record')));
  expect(record).toMatchObject({ result: end.result, fairness: { commitment: game.fairness.commitment } });
  expect(verifyRecord(record, findRules).verdict).toBe('verified');
});
