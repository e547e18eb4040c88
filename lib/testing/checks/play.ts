import assert from 'node:assert';
import { advance, replay } from '../../engine/advance.ts';
import { startMatch, type Match } from '../../engine/match.ts';
import { matchAfter, vacantOf } from '../../engine/openTable.ts';
import { unwrap } from '../../engine/outcome.ts';
import { firstPosition, type LifeEntry } from '../../engine/position.ts';
import { recordOf } from '../../engine/record.ts';
import { verifyRecord } from '../../engine/verify.ts';
import type { Playthrough } from '../attempts.ts';
import { assertSame, withLocation } from '../failures.ts';
import { forEachPosition, sortedTexts, type TestRun } from '../testRun.ts';

/** Seats bring pieces and take them away, so the count starts again whenever one is removed, freed or taken. */
export function piecesAreConserved(run: TestRun): void {
  let before = { pieces: '', seats: '' };
  let countedAny = false;
  forEachPosition(run, (match) => {
    const { state, out, holders } = match.position;
    const removed = run.rules.remove ? out : [];
    const now = {
      pieces: sortedTexts(run.pieces?.(state) ?? []).join(),
      seats: JSON.stringify([removed, vacantOf(match)]),
    };
    if (match.step && now.seats === before.seats && removed.length === 0) {
      const though = holders ? ', though nobody came or went' : '';
      assertSame(now.pieces, before.pieces, `A piece appeared or went missing${though}.`);
    }
    countedAny ||= now.pieces !== '';
    before = now;
  });
  assert.ok(countedAny, 'pieces() found nothing to count.');
}

export function replaysAgree(run: TestRun): void {
  let again: Match;
  forEachPosition(run, ({ position, step }, game) => {
    if (step) {
      const repeated = unwrap(advance(again.setup, again.position, step.entry));
      assertSame(repeated, step, 'The same move from the same position went differently the second time.');
      again = matchAfter(again, repeated);
    } else {
      again = startMatch(run.rules, game.settings);
      assertSame(again.position, position, 'The same seed started a different game the second time.');
    }
  });
  for (const game of run.played) assertRecordVerifies(game);
}

function assertRecordVerifies(game: Playthrough): void {
  const { snapshots } = game;
  const end = snapshots.at(-1) as Match;
  const { setup } = snapshots[0] as Match;
  const joins = setup.seats.flatMap((occupant, seat): LifeEntry[] => (occupant ? [{ type: 'join', seat, at: 0 }] : []));
  const opening = replay(setup, firstPosition(0), [...joins, { type: 'start', seat: null, at: 0 }]);
  const checked = withLocation(game, snapshots.length - 1, () => {
    const record = recordOf(end, [...opening, ...snapshots.flatMap(({ step }) => step ?? [])]);
    return verifyRecord(JSON.parse(JSON.stringify(record)), () => setup.rules);
  });
  if (checked.verdict === 'verified') return;
  const event = checked.verdict === 'mismatch' ? checked.event : null;
  withLocation(game, event === null ? snapshots.length - 1 : event - opening.length, () =>
    assert.fail(`The game's Record does not verify once it has been saved as JSON. ${checked.reason}`),
  );
}
