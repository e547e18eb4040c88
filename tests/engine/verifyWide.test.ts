import { verifyRecord } from '../../lib/engine/index.ts';
import record from '../fixtures/record-2-sealed.json';
import { inPairs, sealed, sealedAs } from '../support/sealed.ts';

function verifyChanged(change, changedRules = {}) {
  const copy = JSON.parse(JSON.stringify(record));
  change(copy, (type) => copy.events.find((event) => event.type === type));
  return verifyRecord(copy, () => sealedAs('pairs', { ...inPairs, ...changedRules }).rules);
}

const numberOf = (type) => record.events.find((event) => event.type === type).version;

test('a stored Record of format 2 verifies, with free text that no list of legal moves holds', () => {
  expect(record.events[numberOf('whisper') - 1]).toMatchObject({ secretsFor: { 1: { text: 'over here' } } });
  expect(verifyChanged(() => {}).verdict).toBe('verified');
});

test.each([
  ['what was played', 'whisper', (event) => (event.played.text = 'other')],
  ['an open move that is not stated', 'whisper', (event) => delete event.played],
  ['a secret', 'whisper', (event) => (event.secretsFor[1].text = 'other')],
  ['who was told a secret', 'whisper', (event) => (event.secretsFor = { 2: event.secretsFor[1] })],
  ['a move that its schema refuses', 'bid', (event) => (event.amount = event.played.amount = -5)],
  ['an argument that the move lacks', 'whisper', (event) => (event.played.extra = 1)],
  ['who moved out of turn', 'knock', (event) => (event.seat = 2)],
  ['a seat that is not there', 'knock', (event) => (event.seat = 200)],
  ['who ran out of time', 'timeout', (event) => (event.seats = [2, 4])],
  ['a seat that ran out of time twice', 'timeout', (event) => (event.seats = [2, 2, 3])],
])('a change to %s fails at that event', (_, type, change) => {
  const verdict = verifyChanged((_copy, first) => change(first(type)));
  expect(verdict).toMatchObject({ verdict: 'mismatch', event: numberOf(type) });
});

test.each([
  ['winners', (copy) => copy.winners.push(1)],
  ['winners', (copy) => delete copy.winners],
  ['ranks', (copy) => copy.ranks.reverse()],
  ['teams', (copy) => copy.teams.reverse()],
  ['format', (copy) => (copy.format = 1)],
])('a change to the %s fails', (field, change) => {
  expect(verifyChanged(change)).toMatchObject({ verdict: 'mismatch', reason: expect.stringContaining(field) });
});

test('a move on which the rules throw is a mismatch, and no crash', () => {
  const play = (state, move, ...rest) =>
    move.move === 'whisper' ? JSON.parse('{') : sealed.play(state, move, ...rest);
  expect(verifyChanged(() => {}, { play })).toMatchObject({ verdict: 'mismatch', event: numberOf('whisper') });
});
