import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { verifyRecord } from '../../lib/engine/index.ts';
import { findRules } from '../../lib/rules/games.ts';
import fixture from '../fixtures/table-1.json';
import { at, playOn } from '../support/play.ts';
import { ok, useStage } from '../support/stage.ts';

// The fixture is a whole table as the first release wrote it, with what that release answered. It never changes.
describe('a table of format 1', () => {
  const stage = useStage();
  const players = fixture.tokens.map(stage.caller);
  const [ada, zoe] = players;

  beforeEach(async () => {
    await stage.emptyTable();
    const { client, table } = stage.database;
    for (const { data, ...item } of fixture.items) {
      const Item = { ...item, ...(data && { data: { B: Buffer.from(data.B, 'base64') } }) };
      await client.send(new PutItemCommand({ TableName: table.name, Item }));
    }
    stage.freezeTime();
    stage.wait(fixture.now - Date.now());
  });

  test('gives the same answers, to the same tokens', async () => {
    for (const [path, answer] of Object.entries(fixture.answers)) expect(ok(await ada.get(path))).toMatchObject(answer);
  });

  test('has games that play on, and verify', async () => {
    const active = Object.values(fixture.answers).filter(({ status }) => status === 'active');
    expect(new Set(active.map(({ rules }) => rules))).toEqual(new Set(['pig', 'rummy', 'basic-rummy']));
    for (const game of active) {
      const later = await playOn(players, game, { moves: 20 });
      if (later.status === 'active') await players[later.turn].post(at(game, '/resign'));
      expect(verifyRecord(ok(await ada.get(at(game, '/record'))), findRules).verdict).toBe('verified');
    }
  });

  test('still knows its idempotency keys, its rematch and its queue', async () => {
    const [first] = Object.values(fixture.answers);
    const body = { rules: 'pig', options: { target: 50 }, nonce: 'north' };
    expect(ok(await ada.post('/v1/games', body, { 'idempotency-key': 'first' })).id).toBe(first.id);
    expect(ok(await ada.post(at(first, '/rematch')))).toMatchObject({ id: first.rematchId, status: 'active' });
    expect(ok(await zoe.post('/v1/quick-match', { rules: 'pig' })).status).toBe('active');
  });
});
