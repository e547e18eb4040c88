import { eventOf, replay, startMatch } from 'parlour/engine';
import { findRules } from 'parlour/rules';
import { firstPosition } from '../../lib/engine/position.ts';
import { recordOf } from '../../lib/engine/record.ts';
import { audit } from '../../lib/web/ending/audit.ts';

/** Seat 0 rolls once and resigns. */
function play(seedDigit) {
  const { setup } = startMatch(findRules('pig'), { seed: seedDigit.repeat(64), id: '7G2K9QXM4TRB' });
  const entries = [
    { type: 'join', seat: 0 },
    { type: 'join', seat: 1 },
    { type: 'start', seat: null },
    { type: 'move', seat: 0, move: { move: 'roll' } },
    { type: 'resign', seat: 0 },
  ];
  const steps = replay(
    setup,
    firstPosition(0),
    entries.map((entry) => ({ ...entry, at: 0 })),
  );
  const record = recordOf({ setup, position: steps.at(-1).position }, steps);
  return { record, seen: steps.map((step) => eventOf(step, 0)), commitment: record.fairness.commitment };
}

const played = play('1');
const other = [...'23456789'].map(play).find(({ seen }) => seen[3].dice[0] !== played.seen[3].dice[0]);

test('the Record of the game that was seen passes', () => {
  expect(audit(played.record, played.seen, played.commitment, findRules)).toEqual({ verdict: 'verified' });
});

test('a sound Record under another seed fails on the commitment that was seen', () => {
  expect(audit(other.record, [], played.commitment, findRules)).toEqual({
    verdict: 'mismatch',
    reason: expect.stringContaining('commitment'),
  });
});

test('a sound Record of other dice fails on the events that were seen', () => {
  const reason = expect.stringContaining('Event 4 ');
  expect(audit(other.record, played.seen, undefined, findRules)).toEqual({ verdict: 'mismatch', reason });
});
