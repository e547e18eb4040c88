// A secret belongs to a person and not to a seat. Rules do not say what is secret, so a game is played beside a twin that
// only one player can tell from it. That player gets up in both, and a newcomer must not be shown the same difference.
import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { eventOf } from '../../engine/event.ts';
import { legalMovesOf, playEntry, viewOf, type Match } from '../../engine/match.ts';
import { instantEntry, isEmptySeat, pendingEntry } from '../../engine/openTable.ts';
import type { Step } from '../../engine/position.ts';
import { pick, seededRandom, shuffle, type Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { after, type Playthrough, type Snapshot } from '../attempts.ts';
import { withLocation } from '../failures.ts';
import { nextSteps } from '../playthrough.ts';
import { broughtTo, getUp, isAtRest, tryToSit } from '../seating.ts';
import { viewersOf, type TestRun } from '../testRun.ts';
import { otherDraws, otherSecrets, type Fork } from './forks.ts';
import { shownTo } from './secrecy.ts';

/** The two games are followed this far. */
const MOST_STEPS = 200;
/** The newcomer is watched for this many, since a later event may tell them. */
const NEWCOMER_STEPS = 12;
/** A card that was given back may be dealt to the newcomer by chance, but not with this many other shuffles too. */
const SHUFFLES = 30;

/** A game and its twin. */
type Pair = readonly [Snapshot, Snapshot];

interface Handover {
  readonly seat: Seat;
  /** Where the newcomer is shown what the last holder alone knew, if anywhere. */
  readonly leak?: string;
}

export function secretsLeaveWithTheirHolder(run: TestRun): void {
  for (const game of run.played) {
    const random = seededRandom(`holders:${game.settings.seed}`);
    const forks = [...otherDraws(run, game, random), ...otherSecrets(run, game, random)];
    for (const [count, fork] of [...forks, ...otherSeatOptions(run, game, random)].entries()) {
      withLocation(game, fork.index, () => {
        const attempt = (skip: number): Handover | undefined =>
          handOver(run, game, fork, skip, seededRandom(`${game.settings.seed}:${count}`));
        const { seat, leak } = attempt(0) ?? {};
        if (!leak) return;
        for (let again = 1; again <= SHUFFLES; again++) {
          const other = attempt(again * 1000);
          if (other && !other.leak) return;
        }
        assert.fail(
          `If the player in seat ${seat} then leaves, the next one there is shown their secret in ${leak}. ` +
            'admit() must clear all that the state holds for the seat.',
        );
      });
    }
  }
}

/** In each, somebody brought other seat options, which the others are not told. */
function otherSeatOptions(run: TestRun, game: Playthrough, random: Random): Fork[] {
  const joins = [...game.snapshots.keys()].filter((index) => game.snapshots[index]?.step?.entry.type === 'join');
  return shuffle(joins, random)
    .slice(0, broughtTo(game).length > 1 ? run.samples : 0)
    .flatMap((index) => {
      const [before, { step }] = game.snapshots.slice(index - 1) as [Snapshot, Snapshot];
      const seatOptions = pick(broughtTo(game), random);
      const sat = withLocation(game, index - 1, () => tryToSit(before, step?.entry.seat as Seat, seatOptions));
      return sat.ok ? { index, twin: after(before, sat.value) } : [];
    });
}

/** Nothing if others can tell the games apart, or the seat does not change hands. `skip` changes all later chance. */
function handOver(run: TestRun, game: Playthrough, fork: Fork, skip: number, random: Random): Handover | undefined {
  const skipped = (match: Snapshot): Snapshot => ({
    ...match,
    position: { ...match.position, drawn: match.position.drawn + skip },
  });
  let pair: Pair = [skipped(game.snapshots[fork.index] as Snapshot), skipped(fork.twin)];
  let holder: Seat | undefined;
  const known = new Set<string>();
  for (let count = 0; count < MOST_STEPS && canGoOn(pair); count++) {
    const [real, twin] = pair;
    for (const viewer of viewersOf(real).toReversed()) {
      if (seenBy(viewer, real) === seenBy(viewer, twin)) continue;
      if (viewer === null || viewer !== (holder ??= viewer)) return undefined;
      for (const each of differences(pair, viewer)) known.add(each);
    }
    const next = inBoth(pair, nextStep(run, game, real, holder, random));
    if (!next) return undefined;
    pair = next;
    if (holder !== undefined && pair[0].step?.entry.type === 'join') {
      return { seat: holder, leak: leakTo(run, game, pair, holder, known, random) };
    }
  }
  return undefined;
}

/** The first thing that the newcomer is shown differently in the two games, if the last holder was shown just that. */
function leakTo(
  run: TestRun,
  game: Playthrough,
  from: Pair,
  seat: Seat,
  known: ReadonlySet<string>,
  random: Random,
): string | undefined {
  let pair: Pair | undefined = from;
  for (let count = 0; count < NEWCOMER_STEPS && pair && canGoOn(pair); count++) {
    const [real, twin]: Pair = pair;
    // What the rules turn up for everyone is no secret any more.
    if (!viewersOf(real).includes(seat) || seenBy(null, real) !== seenBy(null, twin)) return undefined;
    const shown = differences(pair, seat);
    // A difference that the last holder never saw means that the newcomer was dealt from a hidden pile.
    if (shown.length > 0) return shown.every((each) => known.has(each)) ? shown[0] : undefined;
    pair = inBoth(pair, nextStep(run, game, real, undefined, random));
  }
  return undefined;
}

/** Neither table is closing, and something still tells them apart. */
function canGoOn([{ position: real }, { position: twin }]: Pair): boolean {
  return !(real.closing ?? twin.closing ?? real.result ?? twin.result) && !isDeepStrictEqual(real.state, twin.state);
}

function inBoth([real, twin]: Pair, step: Step | undefined): Pair | undefined {
  const inTwin = step && playEntry(twin, step.entry);
  return step && inTwin?.ok ? [after(real, step), after(twin, inTwin.value.step)] : undefined;
}

/** Play goes on, until that seat's holder gets up and somebody else takes it. */
function nextStep(
  run: TestRun,
  game: Playthrough,
  match: Match,
  seat: Seat | undefined,
  random: Random,
): Step | undefined {
  if (seat !== undefined && !instantEntry(match)) {
    const sat = isEmptySeat(match.position, seat) && tryToSit(match, seat, pick(broughtTo(game), random));
    if (sat && sat.ok) return sat.value;
    const isDue = isAtRest(match) || random.below(2) === 0;
    if (!sat && isDue && !match.position.out.includes(seat)) return getUp(match, seat, random);
  }
  return isAtRest(match) ? undefined : nextSteps(run, match, { seatsLeave: false, patience: 2 }, random)[0];
}

/** Nobody is shown the game between an event and those that follow it at once. */
function seenBy(viewer: Seat | null, now: Snapshot): string {
  const shown = instantEntry(now) ? [pendingEntry(now)] : shownTo(now, viewer);
  return JSON.stringify([now.step && eventOf(now.step, viewer), shown]);
}

/** Such as `view.hand.0, which is 7 here and 31 in a game that only the leaver could tell from this one`. */
function differences(pair: Pair, seat: Seat): string[] {
  const [real, twin] = pair.map((match) => {
    const sight = !instantEntry(match) && {
      view: viewOf(match, seat),
      memory: match.setup.rules.memory?.(match.position.state, seat),
      legalMoves: legalMovesOf(match, seat),
    };
    const event = match.step && eventOf(match.step, seat);
    return new Map(Object.entries({ ...sight, event }).flatMap(([name, part]) => valuesIn(part, name)));
  }) as [Map<string, string>, Map<string, string>];
  return [...new Set([...real.keys(), ...twin.keys()])]
    .filter((path) => real.get(path) !== twin.get(path))
    .map(
      (path) =>
        `${path}, which is ${real.get(path) ?? 'missing'} here and ${twin.get(path) ?? 'missing'} ` +
        'in a game that only the leaver could tell from this one',
    );
}

function valuesIn(value: unknown, path: string): [path: string, value: string][] {
  if (typeof value !== 'object' || value === null) return [[path, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, item]) => valuesIn(item, `${path}.${key}`));
}
