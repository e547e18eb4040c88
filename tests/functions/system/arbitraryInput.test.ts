import fc from 'fast-check';
import { routes } from '../../../lib/api/routes.ts';
import { REFUSAL_CODES } from '../../../lib/service/refusal.ts';
import { SHAPES } from '../../support/gatewayEvents.ts';
import { seatedGame } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const NAMED = REFUSAL_CODES.filter((code) => code !== 'internal' && code !== 'unavailable');
const FIELDS =
  `name rules players options target dice bots nonce visibility turnSeconds hints level seat version move rank
  card cards meld since limit cursor status action gameId token __proto__ constructor toString`.split(/\s+/);
const WORDS = 'pig rummy basic-rummy easy public active waiting,active watch ping roll -1 0 3 1e400 __proto__'.split(
  ' ',
);

const text = fc.oneof(fc.constantFrom(...WORDS), fc.string({ unit: 'binary' }));
const value = fc.oneof(text, fc.integer({ min: -2, max: 60 }), fc.double(), fc.array(fc.nat(60)), fc.jsonValue());
const fields = (of) => fc.dictionary(fc.constantFrom(...FIELDS), of, { maxKeys: 2 });
const json = (...bases) =>
  fc
    .tuple(fc.constantFrom(...bases), fields(fc.oneof(value, fields(value))))
    .map(([base, changes]) => JSON.stringify({ ...base, ...changes }));
const junk = fc.oneof(
  fc.json(),
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.constantFrom('['.repeat(8000) + ']'.repeat(8000), `{"rules":${'['.repeat(8000)}${']'.repeat(8000)}}`),
);

const segment = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
const tokenLike = fc
  .record({ alg: fc.oneof(fc.constant('HS256'), value), kid: value, crit: value, b64: value }, { requiredKeys: [] })
  .map((header) => `Bearer ${segment(header)}.${segment({})}.AAAA`);
const headers = fc.dictionary(
  fc.constantFrom('authorization', 'content-type', 'idempotency-key', 'if-none-match', 'origin', 'host'),
  fc.oneof(text, tokenLike),
  { maxKeys: 1 },
);

describe.each(SHAPES)('with events as %s sends them', (shape) => {
  const stage = useStage({ shape });
  let player;
  let ids;

  beforeEach(async () => {
    const { players, game } = await seatedGame(stage, { rules: 'rummy' });
    [player] = players;
    const others = [
      { rules: 'pig', players: 4 },
      { rules: 'basic-rummy', bots: ['easy'] },
    ];
    ids = [game.id];
    for (const settings of others) ids.push(ok(await player.post('/v1/games', settings)).id);
  });

  test.each(Object.keys(routes))('%s answers anything with success or a named refusal', async (name) => {
    const { method, path } = routes[name];
    const request = fc.record({
      id: fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...ids) }, text),
      query: fields(text),
      raw: fc.oneof({ weight: 4, arbitrary: json({}, { rules: 'pig' }, { level: 'easy' }, { card: 1 }) }, junk),
      headers,
    });
    await fc.assert(
      fc.asyncProperty(request, async ({ id, query, raw, headers }) => {
        const target = `${path.replace('{id}', encodeURIComponent(id))}?${new URLSearchParams(query)}`;
        const { status, body } = await stage.request(method, target, { token: player.token, raw, headers });
        if (status >= 400) expect(NAMED).toContain(body.code);
        else expect([200, 201, 304]).toContain(status);
      }),
      { numRuns: 60 },
    );
  });

  test('a socket answers every message, once', async () => {
    const message = fc.oneof(junk, json({}, { action: 'ping' }, { action: 'watch', gameId: ids[1] }));
    await fc.assert(
      fc.asyncProperty(message, async (sent) => {
        const socket = stage.openSocket();
        await socket.send(sent.toString());
        expect(socket.messages).toHaveLength(1);
        expect([...NAMED, 'game', 'pong']).toContain(socket.messages[0].problem?.code ?? socket.messages[0].type);
      }),
      { numRuns: 200 },
    );
  });
});
