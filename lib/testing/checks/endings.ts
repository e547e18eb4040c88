import assert from 'node:assert';
import { advance, MAX_EVENTS } from '../../engine/advance.ts';
import { eliminatedOf } from '../../engine/decisions.ts';
import { remainingOf, winnersIn } from '../../engine/endings.ts';
import type { Match } from '../../engine/match.ts';
import { instantEntry } from '../../engine/openTable.ts';
import { unwrap } from '../../engine/outcome.ts';
import { timeoutOf, type LifeEntry } from '../../engine/position.ts';
import { pick, type Random } from '../../engine/random.ts';
import { REASONS, WHYS, type Ending, type Seat } from '../../engine/rules.ts';
import { teamsOf } from '../../engine/setup.ts';
import { assertSame, supposing } from '../failures.ts';
import { assertPlayable } from '../playthrough.ts';
import { forEachPosition, forSampledPositions, type TestRun } from '../testRun.ts';
import { afterAll, missedSteps, timedOf, withInstants } from '../time.ts';
import { assertViewsFit } from './data.ts';

export function gamesEnd(run: TestRun): void {
  forEachPosition(run, (match) => {
    const { result } = match.position;
    if (!result) return;
    const { winner, reason } = result;
    assert.ok(winner === null || winner in match.setup.seats, `There is no seat ${winner} to win.`);
    assert.ok(
      reason !== 'move-limit' || run.mayReachMoveLimit,
      `The game was still going after ${MAX_EVENTS} events. If that is to be expected, set mayReachMoveLimit.`,
    );
    assertEndingIsSound(match);
  });
}

/** Of what the rules say, before the engine takes leavers out of it. */
function assertEndingIsSound(match: Match): void {
  const teams = teamsOf(match.setup);
  const given = match.setup.rules.result(match.position.state);
  // An open table has no winners.
  if (!given || match.position.holders) return;
  const fault = (what: string): string => `result() gave ${JSON.stringify(given)}, ${what}.`;
  const winners = winnersIn(given);
  const { ranks, reason } = given as Partial<Ending>;
  const isKnown = reason === undefined ? 'winners' in given : REASONS.includes(reason);
  assert.ok(isKnown, fault(`whose reason should be one of ${REASONS.join(', ')}`));
  assert.ok(new Set(winners).size === winners.length, fault('which names a winner twice'));
  assert.ok(reason !== (winners.length > 0 ? 'lost' : 'won'), fault('whose reason does not go with its winners'));
  assert.ok(!ranks || ranks.includes(1), fault('whose ranks should count from 1'));

  // Leavers are the engine's to place, and the rules may leave out a partner whom they knocked out.
  const losers = remainingOf(match).filter((seat) => !winners.includes(seat));
  for (const winner of winners.filter((seat) => !match.position.out.includes(seat))) {
    const ahead = ranks && losers.find((seat) => (ranks[seat] as number) < (ranks[winner] as number));
    assert.ok(ahead === undefined, fault(`which ranks seat ${ahead} ahead of a winner`));
    const partner = teams && losers.find((seat) => teams[seat] === teams[winner]);
    assert.ok(partner === undefined, fault(`in which seat ${winner} wins without seat ${partner} of its team`));
  }
}

export function eliminationsLast(run: TestRun): void {
  let before: readonly Seat[] = [];
  forEachPosition(run, (match) => {
    const now = eliminatedOf(match);
    const isSound = now.every((seat, index) => seat in match.setup.seats && now.indexOf(seat) === index);
    assert.ok(isSound, `eliminated() gave ${JSON.stringify(now)}. It should name seats of this game, each once.`);
    const message = 'eliminated() should keep the seats that it named before, in that order, and add to the end.';
    if (match.step && match.step.entry.type !== 'undo')
      assertSame(now.slice(0, before.length).join(), before.join(), message);
    before = now;
  });
}

/** At every position, since a default move tends to fail only in a rare one, such as with an empty deck. */
export function missedTurnsEnd(run: TestRun): void {
  forEachPosition(run, (match) => timedOf(match).forEach((seat) => missedSteps(match, seat)));
}

export function leaversAreSkipped(run: TestRun): void {
  forSampledPositions(run, assertAnyoneCanLeave, { share: 0.5, where: (match) => !instantEntry(match) });
}

function assertAnyoneCanLeave(match: Match, _: unknown, random: Random): void {
  const { at, holders } = match.position;
  const whys = WHYS.filter((why) => why !== 'timeout');
  const timed = timedOf(match);
  const groups = timed.flatMap((seat, index) => (index === 0 ? [[seat]] : [[seat], timed.slice(0, index + 1)]));
  const entries: LifeEntry[] = [
    ...remainingOf(match).map((seat) => ({
      type: 'resign' as const,
      seat,
      at,
      ...(holders && { why: pick(whys, random) }),
    })),
    ...groups.map((seats) => timeoutOf(seats, at)),
  ];
  for (const entry of entries) {
    supposing(entry, () => {
      const left = afterAll(match, withInstants(match, unwrap(advance(match.setup, match.position, entry))));
      if (left.position.result) assertEndingIsSound(left);
      else assertPlayable(left);
      assertViewsFit(left);
    });
  }
}
