import { readFileSync } from 'node:fs';
import { audit } from './audit.ts';

const record = JSON.parse(readFileSync('tests/fixtures/record-1-basic-rummy.json', 'utf8'));

function trueLedger() {
  const moves = record.events
    .filter(({ type, seat }) => !['join', 'start'].includes(type) && !record.seats[seat].bot)
    .map(({ type, seat, version, played = { move: type } }) => ({
      seat,
      version: version - 1,
      move: played,
      acknowledged: true,
    }));
  return { id: 'game', people: [], moves, shown: structuredClone(record.events) };
}

test('the audit finds nothing in a ledger that is true', () => {
  expect(audit(trueLedger(), record)).toEqual([]);
});

test.each([
  ['lost', ({ moves }) => moves.push({ ...moves[0], move: { move: 'drawCardFromDiscard' } })],
  ['refused but stored', ({ moves }) => (moves[1].acknowledged = false)],
  ['never sent', ({ moves }) => moves.pop()],
  ['rewritten', ({ shown }) => (shown[4].card = [0, 0, 0])],
  ['wrong seat', ({ people }) => people.push({ player: { id: record.seats[1].playerId }, seat: null })],
  ['wrong nonce or commitment', ({ people }) => people.push({ player: { id: record.seats[1].playerId }, seat: 1 })],
  ['unverified', (_, { result }) => (result.reason = 'timeout')],
])('the audit reports "%s"', (fault, falsify) => {
  const [ledger, copy] = [trueLedger(), structuredClone(record)];
  falsify(ledger, copy);
  expect(audit(ledger, copy)).toEqual([expect.stringContaining(`game ${fault}: `)]);
});
