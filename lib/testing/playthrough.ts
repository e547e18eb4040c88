import assert from 'node:assert';
import { botRandomOf, sightOf, type Bots } from '../engine/bots.ts';
import { awaitingOf, decisionOf, moversOf } from '../engine/decisions.ts';
import { remainingOf } from '../engine/endings.ts';
import { legalMovesOf, startMatch, undoMove, type Match } from '../engine/match.ts';
import { instantEntry } from '../engine/openTable.ts';
import { unwrap } from '../engine/outcome.ts';
import { timeoutOf, type LifeEntry, type Step, type Timer } from '../engine/position.ts';
import { pick, seededRandom, shuffle, type Random } from '../engine/random.ts';
import type { Seat } from '../engine/rules.ts';
import { isOpenTable, LEVELS, type Level } from '../engine/setup.ts';
import { timersOf } from '../engine/timers.ts';
import { canUndo } from '../engine/undo.ts';
import { after, attempt, isOpen, playListed, type Playthrough, type Snapshot } from './attempts.ts';
import { someSeatOptions } from './candidates.ts';
import { stepOf, withLocation } from './failures.ts';
import { acceptedForms } from './forms.ts';
import { playersOf, type Setting, type Suite } from './options.ts';
import { seatingStep, TRAFFIC, type Traffic } from './seating.ts';
import { fireSoonest, instantSteps, missedSteps, timedOf } from './time.ts';

/** An open table seldom waits out a longer timer. Such a one often unseats somebody, and the table would soon close. */
const LONG_MS = 60_000;
/** At an orderly table, one step in this many is taken as at any other. */
const DISORDER = 10;
/** One move in this many is made out of turn, where a seat can. */
const OUT_OF_TURN = 5;
/** Likewise for turns that are missed, and for moves that are taken back. */
const MISSED = 10;
const UNDONE = 4;
/** The games take these in turn. Without a patient one, a timer that ends the game would cut every game short. */
const PATIENCE = [8, 1000, 2];
/** The longest that a seat thinks while a timer runs. */
const THINKING_MS = 2000;
/** A short timer may fire again and again before a long one. The wait for the long one ends at this many events. */
const LONGEST_WAIT = 1000;

interface Style {
  readonly seatsLeave: boolean;
  /** One time in this many, nobody moves until the next timer has fired. */
  readonly patience: number;
  /** Nobody moves while this timer runs, until it has fired once. */
  readonly waitsFor?: string;
  /** Only at an open table. */
  readonly traffic?: Traffic;
}

export function playAll(suite: Suite): Playthrough[] {
  return suite.settings.flatMap((setting, settingIndex) => {
    const players = playersOf(suite, setting);
    const comeAndGo = isOpenTable(suite.rules);
    const withLeavers = !comeAndGo && canSpareOne(suite, players) ? Math.ceil(suite.games / 2) : 0;
    const play = (game: number, waitsFor?: string): Playthrough => {
      const random = seededRandom(`${suite.seed}:${settingIndex}:${game}`);
      const seed = Array.from({ length: 64 }, () => random.below(16).toString(16)).join('');
      const patience = PATIENCE[game % PATIENCE.length] as number;
      const traffic = comeAndGo ? TRAFFIC[game % TRAFFIC.length] : undefined;
      const style = { seatsLeave: !waitsFor && game >= suite.games, patience, waitsFor, traffic };
      const seatOptions = setting.seatOptions ?? (game % 2 === 1 ? madeUp(suite, players, random) : undefined);
      return playThrough(suite, { ...setting, players, seed, ...(seatOptions && { seatOptions }) }, style, random);
    };
    const games = Array.from({ length: suite.games + withLeavers }, (_, game) => play(game));
    const unfired = Object.keys(suite.rules.contract.timers ?? {}).filter(
      (name) => !games.some(({ snapshots }) => hasFired(snapshots, name)) && (!comeAndGo || hasRun(games, name)),
    );
    return [...games, ...unfired.map((name, index) => play(games.length + index, name))];
  });
}

/** At an open table the defaults are among them, since `admit` may refuse all the others. */
function madeUp({ rules }: Suite, players: number, random: Random): Setting['seatOptions'] {
  if (!rules.contract.seatOptions) return undefined;
  return [...someSeatOptions(rules.contract, players, random), ...(isOpenTable(rules) ? [{}] : [])];
}

function playThrough(suite: Suite, settings: Playthrough['settings'], style: Style, random: Random): Playthrough {
  const snapshots: Snapshot[] = [];
  const game = { settings, snapshots };
  let now: Snapshot = withLocation(game, 0, () => startMatch(suite.rules, settings));
  snapshots.push(now);
  while (!now.position.result) {
    const waited = timersOf(now).find(({ name }) => name === style.waitsFor);
    const waits = waited && snapshots.length < LONGEST_WAIT && !hasFired(snapshots, waited.name);
    const steps = withLocation(game, snapshots.length - 1, () => {
      const seating = style.traffic && !waits && seatingStep(game, style.traffic, random);
      return seating ? [seating] : nextSteps(suite, now, waits ? { ...style, patience: 1 } : style, random);
    });
    for (const step of steps) snapshots.push((now = after(now, step)));
  }
  return game;
}

/** An open table may have a timer for each seat, and some of those for seats that this one lacks. */
function hasRun(games: readonly Playthrough[], name: string): boolean {
  return games.some(({ snapshots }) => snapshots.some((match) => timersOf(match).some((timer) => timer.name === name)));
}

function hasFired(snapshots: readonly Snapshot[], name: string): boolean {
  return snapshots.some(({ step }) => step?.entry.type === 'timer' && step.entry.name === name);
}

/** What happens next in random play: one step, or several that a server would store together. */
export function nextSteps(suite: Suite, from: Match, style: Style, random: Random): Step[] {
  const { seatsLeave, patience, traffic } = style;
  if (instantEntry(from)) return instantSteps(from);
  assertPlayable(from);
  const [timer] = timersOf(from);
  const at = from.position.at + (timer ? random.below(THINKING_MS) : 0);
  const inTurn = traffic?.isOrderly === true && random.below(DISORDER) > 0;
  const waitsOut = ({ ms }: Timer): boolean =>
    (!traffic || ms <= LONG_MS || patience === 1 || random.below(DISORDER) === 0) &&
    (random.below(patience) === 0 || (inTurn && awaitingOf(from).length === 0));
  if (timer && (at >= timer.since + timer.ms || waitsOut(timer) || moversOf(from).length === 0)) {
    return [fireSoonest(from)];
  }
  const match = { setup: from.setup, position: { ...from.position, at } };
  const step = (seatsLeave && leave(suite, match, random)) || undo(match, random);
  return step ? [step] : (miss(match, random) ?? [move(suite, match, nextMover(match, inTurn, random), random)]);
}

function undo(match: Match, random: Random): Step | null {
  const seat = timedOf(match).find((each) => canUndo(match, each));
  return seat !== undefined && random.below(UNDONE) === 0 ? unwrap(undoMove(match, seat)).step : null;
}

function miss(match: Match, random: Random): Step[] | null {
  const timed = match.setup.rules.defaultMove ? timedOf(match) : [];
  const steps = timed.length > 0 && random.below(MISSED) === 0 ? missedSteps(match, pick(timed, random)) : [];
  return steps.length > 0 ? steps : null;
}

/** A person who is awaited and cannot move would lose on time, and a bot would have nothing to choose from. */
export function assertPlayable(match: Match): void {
  for (const seat of awaitingOf(match)) {
    assert.ok(legalMovesOf(match, seat).length > 0, `The game waits for seat ${seat}, which has no legal move.`);
  }
}

/** Picks the kind of move first, or a kind with many arguments would crowd out the others. */
function move(suite: Suite, match: Match, seat: Seat, random: Random): Step {
  const asksBot = suite.bots?.outOfTurn && !decisionOf(match.position, seat) && random.below(4) === 0;
  const byBot = asksBot && outOfTurnStep(suite.bots, pick(LEVELS, random), match, seat);
  if (byBot) return byBot;
  const legal = legalMovesOf(match, seat);
  const kind = pick([...new Set(legal.map(({ move: name }) => name))], random);
  const ofKind = legal.filter(({ move: name }) => name === kind);
  const listed = pick(ofKind, random);
  const step = playListed(match, seat, listed);
  if (!isOpen(match, listed) || random.below(3) === 0) return step;
  const [other] = acceptedForms(suite, match, seat, listed, random);
  return other ?? step;
}

/** Null if the bot lets the chance go. */
export function outOfTurnStep(bots: Bots, level: Level, match: Match, seat: Seat): Step | null {
  const chosen = bots.outOfTurn?.(sightOf(match, seat), botRandomOf(match, seat) as Random, level);
  if (!chosen) return null;
  const outcome = attempt(match, seat, chosen);
  if (outcome.ok) return outcome.value;
  assert.fail(
    `outOfTurn() chose ${JSON.stringify(chosen)} for the ${level} bot in seat ${seat}, which is refused: ${outcome.reason}`,
  );
}

function nextMover(match: Match, inTurn: boolean, random: Random): Seat {
  const awaited = awaitingOf(match);
  if (awaited.length === 0) return pick(moversOf(match), random);
  if (!match.setup.rules.awaiting) return awaited[0] as Seat;
  const others =
    !inTurn && random.below(OUT_OF_TURN) === 0 ? moversOf(match).filter((seat) => !awaited.includes(seat)) : [];
  return pick(others.length > 0 ? others : awaited, random);
}

/** Whether a game with this many seats in it might go on without one of them. */
function canSpareOne({ rules }: Suite, present: number): boolean {
  return present > (rules.teams ? 1 : 2);
}

/** The first seat leaves early, so that even a short game has one. */
function leave(suite: Suite, match: Match, random: Random): Step | null {
  const present = remainingOf(match);
  if (!canSpareOne(suite, present.length) || random.below(match.position.out.length === 0 ? 6 : 30) > 0) return null;
  const timed = timedOf(match);
  const { at } = match.position;
  const entry: LifeEntry =
    random.below(2) === 0 || timed.length === 0
      ? { type: 'resign', seat: pick(present, random), at }
      : timeoutOf(someOf(timed, random), at);
  const step = stepOf(match, entry);
  // The check on leavers tries those that end a game. Here they would keep a long game from ever reaching its end.
  return step.position.result ? null : step;
}

function someOf(seats: readonly Seat[], random: Random): readonly Seat[] {
  return seats.length === 1 ? seats : shuffle(seats, random).slice(random.below(seats.length));
}
