// How people come to an open table and go, in the games that the suite plays.
import assert from 'node:assert';
import { moversOf } from '../engine/decisions.ts';
import { remainingOf } from '../engine/endings.ts';
import { sitDown, type Match } from '../engine/match.ts';
import { closingEntry, emptySeatsOf, pendingEntry } from '../engine/openTable.ts';
import { refuse, type Outcome } from '../engine/outcome.ts';
import type { Step } from '../engine/position.ts';
import { pick, shuffle, type Random } from '../engine/random.ts';
import { WHYS, type Seat } from '../engine/rules.ts';
import { botAt, LEVELS, type Level } from '../engine/setup.ts';
import { instantTimer } from '../engine/timers.ts';
import type { Playthrough, Snapshot } from './attempts.ts';
import { stepOf, withContext } from './failures.ts';
import { afterAll, timedOf, withInstants } from './time.ts';

/** A table need not end by itself, so it is closed after this many events. */
const LENGTH = 250;
/** The events that it may then take to free the seats of those who have got up. */
const LONGEST_GOODBYE = 5000;
/** One newcomer in this many is a bot. */
const BOTS = 5;

export const GIVE_OTHERS = 'If that is right, give others to try, as in settings: [{ seatOptions: [{ … }, { … }] }].';

export interface Traffic {
  /** Every seat is taken before anything else happens. */
  readonly startsFull: boolean;
  /** Somebody comes or goes at one step in this many. */
  readonly every: number;
  /** Seats seldom move out of turn. Where they may always sit out, few rounds would be played otherwise. */
  readonly isOrderly?: boolean;
  /** It is ended from outside in the middle of play, and not by everyone getting up. */
  readonly isAbandoned?: boolean;
}

/** The games take these in turn. */
export const TRAFFIC: readonly Traffic[] = [
  { startsFull: true, every: 12, isOrderly: true },
  { startsFull: false, every: 3 },
  { startsFull: true, every: 100, isOrderly: true },
  { startsFull: false, every: 12, isAbandoned: true },
];

/** Null if play goes on instead. */
export function seatingStep(game: Playthrough, traffic: Traffic, random: Random): Step | null {
  const now = game.snapshots.at(-1) as Snapshot;
  const { version, out } = now.position;
  if (pendingEntry(now)) return null;
  const isOpening = version === remainingOf(now).length + 1 && (traffic.startsFull || random.below(2) === 0);
  const opener = isOpening && arrival(game, now, random);
  if (opener && opener.ok) return opener.value;
  if (instantTimer(now.position)) return null;

  const isStuck = isAtRest(now);
  if (out.length > 0 && (isStuck || version > LENGTH + LONGEST_GOODBYE)) {
    const when = isStuck ? 'nobody can move and no timer runs' : `the others have played on for thousands of events`;
    assert.fail(`remove() has run for seat ${out[0]}, but vacant() does not name it, though ${when}.`);
  }
  if (version > LENGTH) return goodbye(now, traffic, isStuck, random);

  const freed = game.snapshots.slice(-2).find(({ step }) => step?.entry.type === 'leave')?.step?.entry.seat;
  const isWanted = freed !== undefined || isIdle(now);
  if (!isStuck && random.below(isWanted ? 2 : traffic.every) > 0) return null;
  if (!isStuck && !isWanted && random.below(2) === 0) return departure(now, random);
  const admitted = arrival(game, now, random, freed);
  if (admitted.ok) return admitted.value;
  if (!isStuck) return null;
  assert.ok(emptySeatsOf(now).length > 0, 'Every seat is taken, but nobody can move and no timer runs.');
  assert.fail(`The table waits for players, but admit() refuses ${triedIn(game)}: ${admitted.reason}\n${GIVE_OTHERS}`);
}

/** Nobody is awaited and no timer runs. A seat may still have a move, such as one to sit out. */
export function isIdle(match: Match): boolean {
  const { turn, timers, result } = match.position;
  return turn === null && !timers && !result && !pendingEntry(match);
}

/** Nothing happens there unless somebody comes or goes. */
export function isAtRest(match: Match): boolean {
  return isIdle(match) && moversOf(match).length === 0;
}

/** What newcomers may bring to that table. */
export function broughtTo({ settings: { seatOptions = [] } }: Playthrough): object[] {
  return seatOptions.length > 0 ? seatOptions.map((each) => each ?? {}) : [{}];
}

export function triedIn({ settings }: Playthrough): string {
  return settings.seatOptions?.length ? 'all of these seat options' : 'the default seat options';
}

export function tryToSit(match: Match, seat: Seat, seatOptions: object, bot?: Level): Outcome<Step> {
  const sat = withContext(
    () => sitDown(match, seat, { seatOptions, bot }),
    () => `and then (seat ${seat}: join with ${JSON.stringify(seatOptions)})`,
  );
  return sat.ok ? { ok: true, value: sat.value.step } : sat;
}

/** The first newcomer whom the rules admit. The first at a table is a person, as its creator is. */
function arrival(game: Playthrough, match: Match, random: Random, favourite?: Seat | null): Outcome<Step> {
  const bot = match.position.version > 1 && random.below(BOTS) === 0 ? pick(LEVELS, random) : undefined;
  const seats = shuffle(emptySeatsOf(match), random).sort((a, b) => Number(b === favourite) - Number(a === favourite));
  let outcome: Outcome<Step> = refuse('The table is full.');
  for (const seat of seats) {
    for (const seatOptions of shuffle(broughtTo(game), random)) {
      outcome = tryToSit(match, seat, seatOptions, bot);
      if (outcome.ok) return outcome;
    }
  }
  return outcome;
}

/** Only one after which the table stays open. That may be the last person's, whose seat is held for a while. */
function departure(match: Match, random: Random): Step | null {
  const present = remainingOf(match);
  const step = present.length > 0 && getUp(match, pick(present, random), random);
  return step && !afterAll(match, withInstants(match, step)).position.result ? step : null;
}

function goodbye(match: Match, { isAbandoned }: Traffic, isStuck: boolean, random: Random): Step | null {
  if (isAbandoned) return stepOf(match, closingEntry(match));
  const people = remainingOf(match).filter((seat) => !botAt(match.setup, seat));
  return people.length > 0 && (isStuck || random.below(2) === 0) ? getUp(match, pick(people, random), random) : null;
}

/** For any reason that a server could give. */
export function getUp(match: Match, seat: Seat, random: Random): Step {
  const { at } = match.position;
  const whys = WHYS.filter((why) => why !== 'timeout' || timedOf(match).includes(seat));
  const why = botAt(match.setup, seat) ? 'removed' : pick(whys, random);
  return stepOf(match, why === 'timeout' ? { type: why, seat, at } : { type: 'resign', seat, at, why });
}
