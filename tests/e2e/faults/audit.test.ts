// A check that cannot fail proves nothing, so each fault that the audit can report is planted here in a true history.
import { readFileSync } from 'node:fs';
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { cardName, cardOf } from '../../../lib/rules/cards.ts';
import { testStage } from '../../../lib/testing/stage/testStage.ts';
import { openBooks } from '../coins/books.ts';
import { startDatabase } from '../../support/database.ts';
import { indexedItem, indexFaults } from '../../support/indexes.ts';
import { at } from '../../support/play.ts';
import { ok } from '../../support/stage.ts';
import { auditErasure, auditGame, auditPlayer } from './audit.ts';
import { auditBan, auditBlock, auditErasedToken, auditInvitation, auditLink, auditNotes } from './auditErrands.ts';
import { auditRefusal, auditSummary } from './auditViews.ts';
import { History } from './history.ts';
import config from './parlour.config.ts';
import { replayRecord } from './replay.ts';
import { WriteLog } from './writeLog.ts';

const kindsOf = (faults) => [...new Set(faults.map((fault) => /^\S+ ([^:]+):/.exec(fault)[1]))];

/** A stored Record's game as its one person would have known it, with a message, a rematch and a notice added. */
function trueHistory() {
  const record = JSON.parse(readFileSync('tests/fixtures/record-1-gin-rummy.json', 'utf8'));
  const { id, seats, events, fairness, result } = record;
  const playerId = (seats[0].playerId = fairness.nonces[0]);
  const settings = { metadata: {}, reveal: true, rated: false };
  const game = { id, version: events.length, you: 0, fairness, ...settings, ratingChanges: null, rematchId: 'NEXT' };
  const history = new History(() => {});
  const ledger = history.seat({ id: playerId }, game);
  history.witness({ ...game, you: null });
  ledger.moves = events
    .filter(({ type, seat }) => type !== 'join' && seat === 0)
    .map(({ type, version, played = { move: type } }) => ({
      playerId,
      version: version - 1,
      move: played,
      acknowledged: true,
    }));
  const messages = [{ id: 1, playerId, text: 'Hello' }];
  ledger.messages.push(...messages);
  ledger.rematches.add('NEXT');
  ledger.endings.push({ id: 'notice', result }, { id: 'notice', result });
  return { history, ledger, game, record, messages };
}

test('the audit finds nothing in a history that is true', () => {
  const { ledger, ...stored } = trueHistory();
  expect(auditGame(ledger, stored)).toEqual([]);
});

test.each([
  ['lost', 'a move', ({ ledger: { moves } }) => moves.push({ ...moves[0], move: { move: 'knock', card: 1 } })],
  ['lost', 'a resignation', ({ ledger }) => ledger.resigned.push(0)],
  ['refused but stored', 'a move', ({ ledger }) => (ledger.moves[1].acknowledged = false)],
  ['never sent', 'a doubled move', ({ ledger }) => ledger.moves.pop()],
  [
    'seed shown',
    'a live game',
    ({ history, game }) => history.witness({ ...game, you: null, version: game.version - 1 }),
  ],
  ['seed shown', 'a game that keeps it', ({ game }) => (game.reveal = false)],
  ['wrong terms', 'a hook that was passed over', ({ game }) => (game.metadata = null)],
  ['wrong terms', 'another queue', ({ ledger }) => (ledger.terms = { queue: 'long' })],
  ['wrong seat', 'someone turned away', ({ ledger }) => (ledger.people[0].seat = null)],
  ['wrong nonce or commitment', 'a new seed', ({ ledger }) => (ledger.people[0].commitment = 'another')],
  ['seated unawares', 'a second seat', ({ ledger }) => ledger.people.pop()],
  ['in two quick matches', 'a second seat', ({ ledger }) => ledger.alsoIn.push('OTHER')],
  ['wrong rematch', 'two rematches', ({ ledger }) => ledger.rematches.add('OTHER')],
  ['message lost', 'one that was acknowledged', ({ messages }) => messages.pop()],
  ['message lost', 'one that was pushed', ({ ledger, messages }) => ledger.heard.push({ ...messages[0], id: 2 })],
  ['message never sent', 'a doubled one', ({ messages }) => messages.push({ ...messages[0], id: 2 })],
  ['ending not told', 'silence', ({ ledger }) => (ledger.endings = [])],
  ['ending mistold', 'two ids', ({ ledger }) => (ledger.endings[1].id = 'another')],
  ['ending mistold', 'another result', ({ ledger }) => (ledger.endings = [{ id: 'notice', result: {} }])],
  ['wrongly counted', 'a rated game with no changes', ({ game }) => (game.rated = true)],
  ['wrongly counted', 'an unrated game with changes', ({ game }) => (game.ratingChanges = [1, -1])],
  ['unverified', 'a seat that was taken twice', ({ record }) => record.events.unshift(record.events[0])],
  ['unverified', 'a changed nonce', ({ record }) => (record.fairness.nonces[1] = 'loaded')],
])('the audit reports "%s" for %s', (kind, _, plant) => {
  const { ledger, ...stored } = trueHistory();
  plant({ ledger, ...stored });
  expect(kindsOf(auditGame(ledger, stored))).toEqual([kind]);
});

describe('a game that was played on a stage', () => {
  let database, stage, history;
  const NOW = Date.parse('2030-01-01T00:00:00Z');
  beforeAll(async () => {
    database = await startDatabase();
    // Its hook fails at random.
    const games = catalogueOf({ ...config, hooks: { beforeCreate: config.hooks.beforeCreate } });
    stage = testStage(games, {}, { table: database.table, now: () => NOW });
  });
  afterAll(() => database.stop());

  /** Plays `script` with three people, of whom the first two sit down. Gives the true history, and ids for planting. */
  async function played(settings, script) {
    history = new History(() => {});
    const people = await Promise.all([0, 1, 2].map(async () => ok(await stage.request('POST', '/v1/players'))));
    let id = null;
    async function ask(who, method, rest, body?) {
      const { token, player } = people[who];
      const game = ok(await stage.request(method, id ? at({ id }, rest) : '/v1/games', { token, body }));
      history.witness(game, player.id);
      return game;
    }
    async function sit(who, body = {}) {
      const { player } = people[who];
      const game = await ask(who, 'POST', '/join', { ...body, nonce: player.id });
      history.seat(player, game);
      return game;
    }
    const look = (who) => ask(who, 'GET', '?since=0');
    async function play(who, move) {
      const { version } = await look(who);
      await ask(who, 'POST', move === 'undo' ? '/undo' : `/moves/${move}`, { version });
      history.of({ id }).moves.push({ playerId: people[who].player.id, version, move: { move }, acknowledged: true });
    }
    ({ id } = await sit(0, { ...settings, visibility: 'public' }));
    await sit(1);
    await script({ play, look, sit, ask });
    for (const who of [2, 1, 0]) await look(who);
    const game = await stage.server.endGame(id);
    const ledger = history.of(game);
    ledger.endings.push({ id: 'notice', result: game.result });
    const record = await stage.server.record(id);
    const lastShown = (who) => ledger.shown.findLast(({ playerId }) => playerId === people[who].player.id).game;
    const faults = () => kindsOf(auditGame(ledger, { game, record, messages: [] }));
    expect(faults()).toEqual([]);
    const { state } = replayRecord(record)[lastShown(0).version].position;
    return { ledger, game, record, lastShown, state, faults };
  }

  const eventOf = ({ events }, type) => events.findLast((event) => event.type === type);

  test.each([
    [
      'card shown',
      'the other hand in a view',
      ({ lastShown, state }) => lastShown(0).view.hand.push(cardOf(state.hands[1][0])),
    ],
    ['card shown', 'the stock in a new field', ({ lastShown, state }) => (lastShown(0).next = state.deck[0])],
    ['card shown', 'the stock in place of its count', ({ lastShown, state }) => (lastShown(0).view.deck = state.deck)],
    [
      'card shown',
      'a card by its name',
      ({ lastShown, state }) => (lastShown(2).tip = `Keep the ${cardName(state.hands[0][0])}`),
    ],
    [
      'card shown',
      "another's draw",
      ({ lastShown }) => (eventOf(lastShown(1), 'drawCard').card = eventOf(lastShown(0), 'drawCard').card),
    ],
    ['wrong view', 'a count that is off', ({ lastShown }) => lastShown(1).view.deck++],
    ['wrong view', "another's seat", ({ lastShown }) => (lastShown(2).you = 0)],
    ['rewritten', 'an event', ({ lastShown }) => (eventOf(lastShown(1), 'pass').seat = 0)],
  ])('of Gin Rummy has "%s" for %s', async (kind, _, plant) => {
    const truth = await played({ rules: 'gin-rummy' }, async ({ play }) => {
      for (const [who, move] of [
        [0, 'pass'],
        [1, 'pass'],
        [0, 'drawCard'],
      ])
        await play(who, move);
    });
    plant(truth);
    expect(truth.faults()).toEqual([kind]);
  });

  test.each([
    ['card shown', 'the board to come', ({ lastShown, state }) => lastShown(0).view.board.push(state.stub[0])],
    [
      'card shown',
      "a newcomer who sees the last holder's cards",
      ({ lastShown, record }) => (eventOf(lastShown(2), 'join').hand = eventOf(record, 'deal').secretsFor[1].hand),
    ],
    ['wrong seat', 'a join that is missing', ({ ledger }) => ledger.people.push({ id: 'ghost', seat: 0 })],
    ['never sent', "a newcomer's move", ({ ledger }) => ledger.moves.pop()],
  ])('of Hold\'em has "%s" for %s', async (kind, _, plant) => {
    const truth = await played({ rules: 'holdem', players: 2 }, async ({ play, look, sit, ask }) => {
      await play((await look(0)).turn, 'fold');
      await ask(1, 'POST', '/leave');
      await sit(2);
      stage.wait(4000);
      const { turn } = await look(0);
      await play(turn === 0 ? 0 : 2, 'call');
    });
    plant(truth);
    expect(truth.faults()).toEqual([kind]);
  });

  const early = (event) => (event.at = new Date(Date.parse(event.at) - 1).toISOString());
  test.each([
    ['lost', 'an undo', ({ ledger: { moves } }) => moves.push({ ...moves[1], version: moves[2].version })],
    ['never sent', 'an undo', ({ ledger }) => ledger.moves.splice(1, 1)],
    ['timer fired early', 'a window', ({ record }) => early(eventOf(record, 'closeWindow'))],
    ['timed out early', 'a default move', ({ record }) => early(eventOf(record, 'draw'))],
    ['wrong bank', 'one that paid too much', ({ lastShown }) => (lastShown(0).banks[0] -= 0.001)],
    ['wrong bank', 'one that grew', ({ lastShown }) => (lastShown(0).banks[0] = 11)],
  ])('on a clock has "%s" for %s', async (kind, _, plant) => {
    const truth = await played({ rules: 'timed', turnSeconds: 5, bankSeconds: 10 }, async ({ play, look }) => {
      await play(0, 'step');
      await play(0, 'undo');
      stage.wait(7000);
      await play(0, 'ring');
      stage.wait(3000);
      await look(1);
      stage.wait(15_000);
    });
    plant(truth);
    expect(truth.faults()).toContain(kind);
  });

  test('has "not erased" until a player is', async () => {
    const { ledger, game, record } = await played({ rules: 'pig' }, () => null);
    const [{ playerId: id, name }] = game.seats;
    ledger.erased.push({ id, name });
    await stage.server.erase(id);
    const erased = {
      game: await stage.server.getGame(game.id),
      record: await stage.server.record(game.id),
      messages: [],
      wallets: [],
    };
    const remains = [{}, { record }, { messages: [{ playerId: id }] }, { wallets: [{ coins: 1 }] }];
    expect(remains.map((left) => kindsOf(auditErasure(ledger, { ...erased, ...left })))).toEqual([
      [],
      ...Array(3).fill(['not erased']),
    ]);
  });

  test('has a summary that holds no card and is for its reader', async () => {
    const game = (await played({ rules: 'holdem' }, () => null)).lastShown(0);
    const summary = { ...game, view: undefined, legalMoves: undefined, events: undefined };
    const [ada, bo] = summary.seats.map((seat) => seat?.playerId);
    expect(auditSummary(summary, ada)).toEqual([]);
    expect(kindsOf(auditSummary({ ...summary, hand: game.view.hand }, ada))).toEqual(['card shown']);
    expect(kindsOf(auditSummary(summary, bo))).toEqual(['wrong view']);
  });
});

test('the books are told of each stake, and report one that never came back', async () => {
  const [history, books] = [new History(() => {}), openBooks({ note: () => null })];
  history.books.set('ada', books);
  let wallet;
  const store = (value) =>
    history.stored({
      pk: { S: 'player#ada' },
      sk: { S: 'value#wallet' },
      json: { S: JSON.stringify((wallet = { lastBonus: 'today', ...value })) },
    });
  const wrong = async () => (await books.audit({ storage: { get: async () => wallet } })).wrong;

  store({ coins: 400, stakes: { seat: 100 } });
  store({ coins: 400, stakes: {} });
  expect(await wrong()).toEqual(['100 coins were lost.', 'seat was never released.']);
  history.told({ type: 'seat.released', data: { playerId: 'ada', seatId: 'seat' } });
  store({ coins: 500, stakes: {} });
  expect(await wrong()).toEqual([]);
});

const answer = (status, body = {}) => ({ status, body });
const session = (id) => answer(201, { player: { id } });
const [full, banned] = [answer(409, { code: 'game-full' }), answer(403, { code: 'not-allowed' })];

describe.each([
  [
    'an invitation',
    (seen) => auditInvitation({ id: 'G' }, seen),
    { barged: full, listed: [{ id: 'G' }] },
    [
      ['kept seat given away', { barged: answer(200) }],
      ['invitation lost', { listed: [] }],
    ],
  ],
  [
    'a link code',
    ({ first, second }) => auditLink({ id: 'ada' }, [first, second]),
    { first: [session('ada'), session('ada')], second: [answer(401)] },
    [
      ['link code used twice', { second: [session('ada')] }],
      ['wrong link', { first: [session('bo')] }],
    ],
  ],
  [
    'a ban',
    (seen) => auditBan({ id: 'ada' }, seen),
    { banned, lifted: answer(200) },
    [
      ['ban ignored', { banned: answer(200) }],
      ['ban not lifted', { lifted: banned }],
    ],
  ],
  [
    'an erasure',
    (seen) => auditErasedToken({ id: 'ada' }, seen),
    answer(401),
    [['token outlived its player', answer(200)]],
  ],
  [
    'a block',
    (seen) => auditBlock({ id: 'ada' }, seen),
    { joined: full, invitation: 'G', known: ['H'], queued: ['A', 'B'] },
    [
      ['block ignored', { joined: answer(200) }],
      ['block ignored', { known: ['G'] }],
      ['block ignored', { queued: ['A', 'A'] }],
    ],
  ],
  [
    'a stored value',
    (seen) => auditNotes('key', seen),
    { acknowledged: ['a'], stored: ['a', 'b'] },
    [
      ['update lost', { stored: ['b'] }],
      ['update doubled', { stored: ['a', 'b', 'b'] }],
    ],
  ],
  [
    'a refusal',
    (seen) => auditRefusal('/path', seen),
    { status: 409, version: 7, detail: 'Look again.' },
    [['card shown', { detail: `Bo holds the ${cardName(7)}.` }]],
  ],
])('%s', (_, audit, truth, plants) => {
  test('passes as it should be', () => expect(audit(truth)).toEqual([]));
  test.each(plants)('is reported as "%s"', (kind, change) =>
    expect(kindsOf(audit({ ...truth, ...change }))).toEqual([kind]),
  );
});

describe('a database that was killed', () => {
  const item = (round) => ({ pk: { S: 'a' }, sk: { S: 'b' }, round: { N: String(round) } });

  test.each([
    ['the last acknowledged write', item(2), []],
    ['the write that had no answer', item(4), []],
    ['an earlier write', item(1), ['database write lost: a b']],
    ['a write that it refused', item(3), ['database write lost: a b']],
    ['nothing', undefined, ['database write lost: a b']],
  ])('is audited for %s', async (_, stored, faults) => {
    const log = new WriteLog();
    const [first, second, refused] = [1, 2, 3, 4].map((round) =>
      log.sent('PutItem', JSON.stringify({ Item: item(round) })),
    );
    for (const write of [first, second, refused]) log.answered(write, write !== refused);
    expect((await log.audit(async () => stored)).faults).toEqual(faults);
  });

  test('is audited for an index that is behind', async () => {
    const send = async (_, { IndexName }) => ({ Items: [indexedItem(1, IndexName === 'due' ? 1 : 2)] });
    expect(await indexFaults(send)).toEqual([
      expect.stringMatching(/^due lacks/),
      expect.stringMatching(/^due still has/),
    ]);
  });
});

describe('a player', () => {
  const seats = [{ playerId: 'ada' }, { playerId: 'bo' }];
  const games = [
    { id: 'A', rules: 'pig', seats, ratingChanges: [30, -30] },
    { id: 'B', rules: 'pig', seats: seats.toReversed(), ratingChanges: [20, -10] },
    { id: 'C', rules: 'rummy', seats, ratingChanges: null },
  ];
  const truth = { listed: ['C', 'B', 'A'], ratings: { pig: { rating: 1520, games: 2 } } };

  test.each([
    ['the truth', {}, []],
    ['a game that counted twice', { ratings: { pig: { rating: 1550, games: 3 } } }, ['wrong rating']],
    ['a change that was overwritten', { ratings: { pig: { rating: 1490, games: 2 } } }, ['wrong rating']],
    ['no rating', { ratings: {} }, ['wrong rating']],
    ['a game that was created twice', { listed: ['D', ...truth.listed] }, ['wrong list']],
  ])('is audited for %s', (_, change, kinds) => {
    expect(kindsOf(auditPlayer('ada', games, { ...truth, ...change }))).toEqual(kinds);
  });
});
