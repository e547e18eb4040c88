// Plays a game of the lock as a stored game is played, and sums up what the rules did in it.
import { createHash } from 'node:crypto';
import { advance } from '../../engine/advance.ts';
import { awaitingOf, eliminatedOf } from '../../engine/decisions.ts';
import { playDefaultMove, sitDown, startMatch, type Match } from '../../engine/match.ts';
import { matchAfter, vacantOf } from '../../engine/openTable.ts';
import { unwrap } from '../../engine/outcome.ts';
import { firstPosition, type Entry, type Step } from '../../engine/position.ts';
import type { Rules, Seat } from '../../engine/rules.ts';
import { teamsOf } from '../../engine/setup.ts';
import { instantTimer } from '../../engine/timers.ts';
import { canonicalJson } from '../../store/values.ts';
import type { LockedGame } from './file.ts';

export type Deal = Pick<LockedGame, 'seed' | 'players' | 'options' | 'seatOptions'>;

/** A match, with the step that led to it. */
export type Moment = Match & Step;

/** Throws if the rules do not take that table. */
export function start(rules: Rules, { seed, players, options, seatOptions }: Deal): Moment {
  const { setup } = startMatch(rules, { seed: seed.toString(16).padStart(64, '0'), players, options, seatOptions });
  // A stored game has no value for an option that was added later, not even its default.
  const waiting = { setup: { ...setup, options }, position: { ...firstPosition(0), version: players } };
  return after(waiting, { type: 'start', seat: null, at: 0 });
}

/** Any state may become a checkpoint, so each goes through `storage`. Throws if the entry is refused. */
export function after({ setup, position }: Match, entry: Entry): Moment {
  const { storage } = setup.rules;
  const state = storage && position.state !== null ? storage.unpack(storage.pack(position.state)) : position.state;
  const before = { ...position, state };
  // `verify` asks the rules for a default move again, so that must not change either.
  if ('timedOut' in entry) return { setup, ...unwrap(playDefaultMove({ setup, position: before }, entry.seat)).step };
  // `sitDown` parses what a newcomer brings, as `verify` does.
  const step =
    entry.type === 'join'
      ? unwrap(sitDown({ setup, position: before }, entry.seat as Seat, entry.occupant)).step
      : unwrap(advance(setup, before, entry));
  return { ...matchAfter({ setup, position }, step), ...step };
}

export function* replay(rules: Rules, deal: Deal, entries: readonly Entry[]): Generator<Moment> {
  let moment = start(rules, deal);
  yield moment;
  for (const entry of entries) yield (moment = after(moment, entry));
}

/** It takes in only what the rules give, so that it stays the same when Parlour is upgraded. */
export function digestOf(moments: Iterable<Moment>): string {
  const hash = createHash('sha256');
  for (const moment of moments) {
    const { setup, position, entry, facts, secrets, secretsFor } = moment;
    const { rules } = setup;
    const given = {
      state: rules.storage ? rules.storage.pack(position.state) : position.state,
      drawn: position.drawn,
      // The engine writes these two events itself.
      event: entry.type === 'join' || entry.type === 'leave' ? null : [facts ?? {}, secrets ?? {}, secretsFor ?? {}],
      awaited: awaitingOf(moment),
      // How long a timer runs decides nothing in a replay, unless it is 0 seconds.
      timers: position.timers?.map(({ name }) => name).sort(),
      instant: instantTimer(position)?.name,
      eliminated: eliminatedOf(moment),
      vacant: rules.vacant && vacantOf(moment),
      teams: teamsOf(setup),
      scores: rules.scores?.(position.state),
      result: rules.result(position.state),
    };
    hash.update(canonicalJson(given));
  }
  return hash.digest('hex').slice(0, 16);
}
