import { verifyRecord } from '../../../lib/engine/index.ts';
import { mailboxId } from '../../../lib/store/keys.ts';
import { readMailbox } from '../../../lib/store/mailboxes.ts';
import { claimWatcherCheck } from '../../../lib/store/watchers.ts';
import inPlay from '../../fixtures/table-3-games.json';
import withPlayers from '../../fixtures/table-3-players.json';
import ofStudio from '../../fixtures/table-3-studio.json';
import upgraded from '../../fixtures/table-3-upgraded.json';
import { restoreTable } from '../../support/fixtures.ts';
import { at, pass, send } from '../../support/play.ts';
import { startProvider } from '../../support/provider.ts';
import { SECRET, startReceiver } from '../../support/receiver.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';
import { gamesOfFormat3 } from './config.ts';

const told = [];
const stage = useStage({ games: gamesOfFormat3({ onEvent: (notice) => void told.push(notice) }) });
afterEach(() => expect(stage.errors).toEqual([]));

/** Restores a fixture before each test, and checks that it gives the answers that it gave when it was written. */
function useFixture(fixture) {
  const players = Object.entries(fixture.players).map(([name, { id, token }]) => [
    name,
    { id, ...stage.caller(token) },
  ]);
  const people = Object.fromEntries(players);
  const path = (name, rest = '') => at({ id: fixture.games[name] }, rest);
  beforeEach(() => {
    told.length = 0;
    return restoreTable(stage, fixture);
  });

  test('gives the same answers, to the same tokens', async () => {
    for (const [request, answer] of Object.entries(fixture.answers)) {
      const [name, asked] = request.split(' ');
      expect({ [request]: ok(await people[name].get(asked)) }).toMatchObject({ [request]: answer });
    }
  });

  /** Makes that many moves, ends the game, and gives its Record once that has verified. */
  async function playAndVerify(name, moves) {
    const id = fixture.games[name];
    for (let made = 0; made < moves;) {
      const { seats, awaiting, dueAt } = await stage.server.getGame(id);
      const player = Object.values(people).find(({ id }) => awaiting.some((seat) => seats[seat].playerId === id));
      if (player) {
        const game = ok(await player.get(path(name)));
        ok(await send(player, game, game.legalMoves.find(({ move }) => move === 'check') ?? game.legalMoves[0]));
        made++;
      } else stage.wait(Date.parse(dueAt) - stage.now());
    }
    await stage.server.endGame(id);
    const record = await stage.server.record(id);
    expect({ [name]: verifyRecord(record, stage.games.findRules) }).toMatchObject({ [name]: { verdict: 'verified' } });
    return record;
  }
  return { ...people, ids: fixture.games, path, playAndVerify };
}

describe('games in play', () => {
  const { ada, bo, cy, eve, ids, path, playAndVerify } = useFixture(inPlay);
  const eventsSince = async (name, { version }) => ok(await ada.get(path(name, `?since=${version}`))).events;

  test('play on, and verify', async () => {
    for (const name of Object.keys(ids)) await playAndVerify(name, 2);
  });

  test('keep an undo that reaches into a page, and the timer that ran before it', async () => {
    const { version, scores, dueAt } = ok(await ada.get(path('undo')));
    stage.wait(1000);
    let game = { version };
    for (let left = scores[0]; left > 0; left--)
      game = ok(await ada.post(path('undo', '/undo'), { version: game.version }));
    expect(game).toMatchObject({ scores: [0, 0], dueAt });
  });

  test('keep a window open until its time, and a missed turn and a bank', async () => {
    const [window, bank] = [ok(await ada.get(path('window'))), ok(await ada.get(path('bank')))];
    expect(ok(await bo.post(path('bank', '/moves/pass'), {}, { 'idempotency-key': 'bo passes' })).version).toBe(7);
    stage.wait(10_999);
    expect(await eventsSince('bank', bank)).toEqual([]);
    stage.wait(1);
    expect(await eventsSince('bank', bank)).toMatchObject([{ type: 'timeout', seat: 0 }]);
    stage.wait(17_999);
    expect(await eventsSince('window', window)).toEqual([]);
    stage.wait(1);
    expect((await eventsSince('window', window))[0].type).toBe('closeWindow');
  });

  test('keep who has sat at an open table, and what each of them may see', async () => {
    // Anyone may look at a table that has room.
    ok(await ada.post(path('table', '/bots'), { level: 'easy' }));
    const cardsOf = async (player) =>
      ok(await player.get(path('table', '?since=0'))).events.flatMap(({ version, card }) => (card ? version : []));
    expect((await cardsOf(cy)).at(-1)).toBe(4);
    expect((await cardsOf(bo))[0]).toBe(14);
    expect(outcome(await eve.get(path('table')))).toBe('403 not-a-player');
  });
});

describe('players and their lobby', () => {
  const { ada, bo, cy, di, eve, fay, gus, hal, ivy, jo, kit, lee, ids, path } = useFixture(withPlayers);
  const create = async (player) => outcome(await player.post('/v1/games', { rules: 'pig' }));
  const quick = (player, more?) => player.post('/v1/quick-match', { rules: 'pig', ...more });

  test('keep their queues, invitations, blocks and keys', async () => {
    expect(ok(await quick(ivy, { rules: 'rummy' }))).toMatchObject({ id: ids.pair, you: 0 });
    expect(ok(await quick(jo, { rules: 'rummy' }))).toMatchObject({ id: ids.pair, status: 'active' });
    expect(ok(await quick(jo, { queue: 'trio' }))).toMatchObject({ id: ids.trio, status: 'active' });

    const room = { rules: 'pig', players: 4, invite: [bo.id, cy.id], visibility: 'public' };
    expect(ok(await ada.post('/v1/games', room, { 'idempotency-key': 'room' })).id).toBe(ids.room);
    expect(ok(await bo.post(path('room', '/join'))).you).toBe(1);
    expect(outcome(await di.post(path('room', '/join')))).toBe('403 not-allowed');

    expect(ok(await di.get(path('blocked'))).rematchId).toBe(ids.unwanted);
    expect(ok(await cy.get(path('blocked'))).rematchId).toBeNull();
  });

  test('keep their quotas, link codes and sign-in', async () => {
    const redeem = async (code, headers?) => outcome(await stage.caller().post('/v1/players/link', { code }, headers));
    const { used, unused, outdated } = withPlayers.codes;
    expect([await redeem(used), await redeem(outdated)]).toEqual(['401 unauthenticated', '401 unauthenticated']);
    expect(await redeem(unused)).toBe('201');
    expect(await redeem(used, { 'idempotency-key': 'the key of one phone, and of no other' })).toBe('201');

    expect(outcome(await quick(hal))).toBe('429 rate-limited');
    // Ivy has had four games, and three refunds.
    stage.configure({ QUOTAS: 'on', GAMES_PER_HOUR: 2 });
    expect([await create(ivy), await create(ivy)]).toEqual(['201', '429 rate-limited']);

    const [provider, iss] = [await startProvider(stage.now()), 'https://id.cards.example/'];
    stage.configure({ OIDC_ISSUER: iss, OIDC_AUDIENCE: 'parlour', OIDC_JWKS_URL: `${provider.url}/keys` });
    const sign = await provider.addKey('ES256');
    const me = await stage.caller(await sign({ iss, sub: 'gus' })).get('/v1/players/me');
    await provider.close();
    expect(ok(me).player.id).toBe(gus.id);
    expect(await create(gus)).toBe('401 unauthenticated');
  });

  test('keep their chat and sockets, and what an operator has done', async () => {
    const said = await ada.post(path('rated', '/chat'), { text: 'Oh darn' }, { 'idempotency-key': 'oh' });
    expect(ok(said).message).toMatchObject({ id: 1, text: 'Oh ****' });
    expect(outcome(await bo.post(path('rated', '/chat'), { text: 'Hello' }))).toBe('403 not-allowed');
    expect([await create(kit), await create(lee)]).toEqual(['403 not-allowed', '401 unauthenticated']);
    expect((await stage.server.findPlayers('ren')).players).toMatchObject([{ id: di.id, nameLocked: true }]);
    const reports = async () => [await stage.server.reports(), await stage.server.reports({ closed: true })];
    expect(await reports()).toMatchObject(withPlayers.reports);
    await stage.server.erase(di.id);
    expect((await reports())[1].reports).toEqual([]);

    // The first sockets of a test file have the ids that are stored.
    const [watcher, listener] = [stage.openSocket(), stage.openSocket()];
    expect(await claimWatcherCheck(stage.database.table, ids.watched, stage.now())).toBe(false);
    ok(await ada.post(path('watched', '/chat'), { text: 'Again' }));
    const invited = ok(await ada.post('/v1/games', { rules: 'pig', invite: [cy.id] }));
    expect(watcher.messages).toMatchObject([{ type: 'chat', message: { text: 'Again' } }]);
    expect(listener.messages).toMatchObject([{ game: { id: invited.id } }]);
    await Promise.all([watcher.close(), listener.close()]);
    ok(await send(cy, ok(await cy.get(path('watched'))), pass()));
    expect([watcher.posts, listener.posts]).toEqual([1, 1]);
  });

  test('lose nothing to an outage, and have a rated game counted once, whichever shard it is in', async () => {
    expect(ok(await jo.get(path('outage'))).status).toBe('active');
    await stage.sweep();
    expect(ok(await eve.get(path('halfRated'))).ratingChanges).toEqual(withPlayers.ratingChanges);
    for (const { id } of [eve, fay]) expect(ok(await ada.get(`/v1/players/${id}`)).ratings.pig.games).toBe(1);
  });
});

describe("a studio's stage", () => {
  const { ada, bo, eve, ids, playAndVerify } = useFixture(ofStudio);
  const names = (notices) => notices.map(({ id, type }) => `${type} ${id}`).sort();

  test('delivers every job and letter, and releases every stake', async () => {
    const receiver = await startReceiver();
    stage.configure({ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: SECRET });
    stage.wait(61_000);
    await stage.sweep();
    await stage.deliver();
    expect({ onEvent: names(told), webhook: names(receiver.taken) }).toEqual(ofStudio.notices);
    expect(ok(await ada.get(at({ id: ids.cup }))).ratingChanges).toHaveLength(2);
    expect((await readMailbox(stage.table, mailboxId(eve.id, ids.table))).claims).toEqual([]);

    await playAndVerify('table', 1);
    await stage.deliver().finally(receiver.close);
    const releases = receiver.taken.filter(({ type }) => type === 'seat.released');
    const scores = Object.fromEntries(releases.map(({ data }) => [data.seatId, data.score]));
    const byName = Object.entries(ofStudio.seatIds).map(([name, seatId]) => [name, scores[seatId]]);
    expect(Object.fromEntries(byName)).toEqual({ ada: 40, bo: 30, cy: 20, di: 10, eve: null });
  });

  test('keeps its values, and the key of a game that it made', async () => {
    const { storage } = stage.server;
    expect(await storage.get(null, 'cup')).toEqual({ round: 1, entrants: ['Zoë', null] });
    expect(await storage.update(ada.id, 'wallet', ({ coins }) => coins + 1)).toBe(401);
    expect(await storage.get(bo.id, 'wallet')).toBeUndefined();
    const cup = { rules: 'pig', seats: [ada.id, bo.id], rated: true, allowBots: false, metadata: { round: 1 } };
    expect((await stage.server.createGame({ ...cup, key: 'final' })).id).toBe(ids.cup);
  });
});

describe('a table of format 1 that is half way through its upgrade', () => {
  const { ada, ids, playAndVerify } = useFixture(upgraded);

  test('finishes its migrations, and plays on a game with pages of both formats', async () => {
    stage.wait(600_000);
    await stage.sweep();
    expect(ok(await ada.get('/v1/players/me/games?status=active')).games).toMatchObject([{ id: ids.rummy }]);
    expect((await stage.server.findPlayers('Player')).players).toHaveLength(1);
    expect(await playAndVerify('rummy', 2)).toMatchObject({ format: 3, oldEndings: true });
  });
});
