import fc from 'fast-check';
import { REFUSAL_CODES } from '../../../lib/service/refusals.ts';
import { MOVE_NAMES, routes } from '../../support/games.ts';
import { SHAPES } from '../../support/gatewayEvents.ts';
import { at, seatedGame, send } from '../../support/play.ts';
import { startProvider } from '../../support/provider.ts';
import { isMove, reach } from '../../support/shortcuts.ts';
import { ok, useStage } from '../../support/stage.ts';
import { VALID_BODIES } from '../../support/validBodies.ts';

const NAMED = REFUSAL_CODES.filter((code) => code !== 'internal' && code !== 'unavailable');
const FIELDS =
  `name rules players options target dice bots nonce visibility turnSeconds hints level seat version move rank
  card cards meld since limit cursor etag status action gameId token invite rated text code after turn signature chat
  bankSeconds incrementSeconds missesAllowed botSeconds queue reason presence list __proto__ constructor toString`.split(
    /\s+/,
  );
const WORDS =
  'pig rummy basic-rummy easy public active waiting,active watch watchMe unwatch ping roll -1 0 3 1e400 __proto__'.split(
    ' ',
  );

const OTHER_GAMES = [
  { rules: 'pig', players: 4 },
  { rules: 'rummy', bots: ['easy'] },
  { rules: 'basic-rummy', bots: ['easy'] },
];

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

/** A player, a game and a body with which that route must succeed. */
async function readyFor(stage, name) {
  if (MOVE_NAMES.includes(name)) {
    const { id: rules, players } = stage.games.contracts().find(({ moves }) => name in moves);
    const { player, game, move } = await reach(stage, { rules, players: players.min }, isMove(name));
    return { player, game, body: move };
  }
  if (name === 'undoLastMove') {
    const { player, game, move } = await reach(stage, { rules: 'basic-rummy' }, (step) => step.position.undoable);
    return { player, game, body: { version: ok(await send(player, game, move)).version } };
  }
  const [host, guest] = await stage.signUpMany(2);
  if (name === 'claimIdentity') {
    stage.configure({ OIDC_ISSUER: provider.issuer, OIDC_AUDIENCE: 'parlour' });
    const token = await (await provider.addKey('ES256'))({ sub: host.id });
    return { player: host, game: host, body: { token } };
  }
  const waits = ['joinGame', 'addBot', 'startPlay', 'leaveGame', 'unseatPlayer'].includes(name);
  const game = ok(await host.post('/v1/games', { rules: 'pig', ...(waits ? { players: 4 } : { bots: ['easy'] }) }));
  if (name === 'startPlay') ok(await guest.post(at(game, '/join')));
  if (routes[name].refusals?.includes('game-not-finished')) ok(await host.post(at(game, '/resign')));
  const body = name === 'redeemLink' ? { code: ok(await guest.post('/v1/players/me/link')).code } : VALID_BODIES[name];
  const id = routes[name].path.startsWith('/v1/players') ? guest.id : name === 'getLeaderboard' ? 'pig' : game.id;
  return { player: name === 'joinGame' ? guest : host, game: { ...game, id }, body: body ?? {} };
}

const stage = useStage();
let provider;
beforeEach(async () => (provider = await startProvider(Date.now())));
afterEach(() => provider.close());

describe.each(SHAPES)('with events as %s sends them', (shape) => {
  beforeAll(() => (stage.shape = shape));

  test.each(Object.keys(routes))(
    '%s answers anything with success or a named refusal, and accepts something',
    async (name) => {
      const { method, path } = routes[name];
      const { player, game, body: valid } = await readyFor(stage, name);
      const ids = [game.id];
      for (const settings of OTHER_GAMES) ids.push(ok(await player.post('/v1/games', settings)).id);
      const request = fc.record({
        id: fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...ids) }, text),
        query: fields(text),
        raw: fc.oneof(
          { weight: 4, arbitrary: json(valid, {}, { rules: 'pig' }, { level: 'easy' }, { card: 1 }) },
          junk,
        ),
        headers,
      });
      let accepted = 0;

      async function ask({ id, query, raw, headers, sourceIp }) {
        const target = `${path.replace(/\{\w+\}/, () => encodeURIComponent(id))}?${new URLSearchParams(query)}`;
        const { status, body } = await stage.request(method, target, { token: player.token, raw, headers, sourceIp });
        if (status >= 400) return void expect(NAMED).toContain(body.code);
        expect([200, 201, 204, 304]).toContain(status);
        accepted++;
      }

      // With one seed, every shape would get the same requests.
      const seed = fc.readConfigureGlobal().seed + SHAPES.indexOf(shape);
      await fc.assert(fc.asyncProperty(request, ask), { numRuns: 30, seed });
      // A refusal changes nothing, so unless an arbitrary request was accepted, the right one still must be.
      await ask({ id: game.id, query: {}, raw: JSON.stringify(valid), headers: {}, sourceIp: '192.0.2.2' });
      expect(accepted).toBeGreaterThan(0);
    },
  );
});

test('a socket answers every message once, and a good one with what it asks for', async () => {
  const { game } = await seatedGame(stage, { rules: 'rummy', visibility: 'public' });
  const good = [{ action: 'ping' }, { action: 'watch', gameId: game.id }];

  async function answerTo(sent) {
    const socket = stage.openSocket();
    await socket.send(sent.toString());
    expect(socket.messages).toHaveLength(1);
    await socket.close();
    return socket.messages[0].problem?.code ?? socket.messages[0].type;
  }

  await fc.assert(
    fc.asyncProperty(fc.oneof(junk, json({}, ...good)), async (sent) => {
      expect([...NAMED, 'game', 'pong']).toContain(await answerTo(sent));
    }),
    { numRuns: 200 },
  );
  expect(await Promise.all(good.map((message) => answerTo(JSON.stringify(message))))).toEqual(['pong', 'game']);
});
