// A check that cannot fail proves nothing, so each fault that the audit can report is planted here in a true history.
import { readFileSync } from 'node:fs';
import { auditGame, auditPlayer } from './audit.ts';
import { History } from './history.ts';

const kindsOf = (faults) => [...new Set(faults.map((fault) => /^\S+ ([^:]+):/.exec(fault)[1]))];

/** A stored Record's game as its one person would have known it, with a message, a rematch and a notice added. */
function trueHistory() {
  const record = JSON.parse(readFileSync('tests/fixtures/record-1-gin-rummy.json', 'utf8'));
  const { id, seats, events, fairness, result } = record;
  const playerId = (seats[0].playerId = fairness.nonces[0]);
  const game = { id, version: events.length, you: 0, fairness, rated: false, ratingChanges: null, rematchId: 'NEXT' };
  const history = new History();
  history.witness({ ...game, events });

  const ledger = history.seat({ id: playerId }, game);
  ledger.moves = events
    .filter(({ type, seat }) => type !== 'join' && seat === 0)
    .map(({ type, seat, version, played = { move: type } }) => ({
      seat,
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
  ['rewritten', 'an event', ({ history, game }) => history.witness({ ...game, events: [{ version: 4, seat: 9 }] })],
  ['seed shown', 'a live game', ({ history, game }) => history.witness({ ...game, version: game.version - 1 })],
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
  ['unverified', 'a changed nonce', ({ record }) => (record.fairness.nonces[1] = 'loaded')],
])('the audit reports "%s" for %s', (kind, _, plant) => {
  const { ledger, ...stored } = trueHistory();
  plant({ ledger, ...stored });
  expect(kindsOf(auditGame(ledger, stored))).toEqual([kind]);
});

test('the audit reports a seat that was taken twice', () => {
  const { ledger, ...stored } = trueHistory();
  stored.record.events.push(stored.record.events[0]);
  expect(kindsOf(auditGame(ledger, stored))).toContain('wrong joins');
});

test.each([
  [-1, true],
  [0, false],
])('a timeout %d ms after the deadline that was shown is early: %s', (lateMs, isEarly) => {
  const { history, ledger, ...stored } = trueHistory();
  const last = Object.assign(stored.record.events.at(-1), { type: 'timeout', seat: 0 });
  const deadline = new Date(Date.parse(last.at) - lateMs).toISOString();
  history.witness({ id: ledger.id, version: last.version - 1, turn: 0, deadline });
  expect(kindsOf(auditGame(ledger, stored)).includes('timed out early')).toBe(isEarly);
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
