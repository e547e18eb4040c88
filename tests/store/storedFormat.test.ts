import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { verifyRecord } from '../../lib/engine/index.ts';
import fixture from '../fixtures/table-1.json';
import extended from '../fixtures/table-2.json';
import wide from '../fixtures/table-2-wide.json';
import { gamesWith } from '../support/games.ts';
import { at, playOn, send } from '../support/play.ts';
import { scribe } from '../support/scribe.ts';
import { bid, inPairs, removing, sealedAs } from '../support/sealed.ts';
import { ok, useStage } from '../support/stage.ts';

const stage = useStage({ games: gamesWith(scribe, sealedAs('pairs', inPairs), sealedAs('removing', removing)) });

/** A fixture is a whole table as a release wrote it, with what that release answered. It never changes. */
async function restore({ items, now }) {
  await stage.emptyTable();
  const { client, table } = stage.database;
  for (const { data, ...item } of items) {
    const Item = { ...item, ...(data && { data: { B: Buffer.from(data.B, 'base64') } }) };
    await client.send(new PutItemCommand({ TableName: table.name, Item }));
  }
  stage.freezeTime();
  stage.wait(now - stage.now());
}

describe('a table of format 1', () => {
  const players = fixture.tokens.map(stage.caller);
  const [ada, zoe] = players;

  beforeEach(() => restore(fixture));

  test('gives the same answers, to the same tokens', async () => {
    for (const [path, answer] of Object.entries(fixture.answers)) expect(ok(await ada.get(path))).toMatchObject(answer);
  });

  test('has games that play on, and verify', async () => {
    const active = Object.values(fixture.answers).filter(({ status }) => status === 'active');
    expect(new Set(active.map(({ rules }) => rules))).toEqual(new Set(['pig', 'rummy', 'basic-rummy']));
    for (const game of active) {
      const later = await playOn(players, game, { moves: 20 });
      if (later.status === 'active') await players[later.turn].post(at(game, '/resign'));
      expect(verifyRecord(ok(await ada.get(at(game, '/record'))), stage.games.findRules).verdict).toBe('verified');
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

test('a table of format 2 gives the same answer, knows each move that it holds, and plays on', async () => {
  await restore(extended);
  const { answer, sent, tokens } = extended;
  const ada = stage.caller(tokens[0]);
  expect(ok(await ada.get(at(answer, '?since=0')))).toMatchObject(answer);
  for (const [index, move] of sent.entries()) {
    const version = answer.version - sent.length + index;
    expect(ok(await send(ada, { ...answer, version }, move)).version).toBe(answer.version);
  }
  expect(ok(await send(ada, answer, { move: 'hold' })).version).toBe(answer.version + 1);
});

test('wide games in a table of format 2 give the same answers, keep their open decisions, and verify', async () => {
  await restore(wide);
  for (const { tokens, answer } of wide.games) {
    expect(ok(await stage.caller(tokens[1]).get(at(answer, '?since=0')))).toMatchObject(answer);
  }
  const { tokens, answer, openedAt } = wide.games[1];
  const [ada, bo, , , eve] = tokens.map(stage.caller);
  const opened = { ...answer, version: openedAt };
  expect(ok(await send(ada, opened, bid(42))).version).toBe(answer.version);
  expect(ok(await send(bo, opened, bid(1))).version).toBe(answer.version + 1);
  for (const player of [bo, eve, ada]) await player.post(at(answer, '/resign'));
  const record = ok(await ada.get(at(answer, '/record')));
  expect(verifyRecord(record, stage.games.findRules)).toMatchObject({ record: { ranks: [2, 4, 5, 5, 3, 1] } });
});
