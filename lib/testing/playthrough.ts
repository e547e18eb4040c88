import assert from 'node:assert';
import { advance } from '../engine/advance.ts';
import type { Contract, Move } from '../engine/contract.ts';
import { legalMovesOf, startMatch, tryMove, type Match, type MatchSettings } from '../engine/match.ts';
import { unwrap } from '../engine/outcome.ts';
import type { Step } from '../engine/position.ts';
import { pick, seededRandom, type Random } from '../engine/random.ts';
import type { Rules } from '../engine/rules.ts';
import { playersOf, type Plan } from './plan.ts';

/** A game at one point of random play. */
export interface Moment extends Match {
  /** What led here; nothing at the start. */
  readonly step?: Step;
}

export interface Playthrough {
  readonly settings: MatchSettings<Contract>;
  /** From the start to the end, so that the index counts the moves. */
  readonly moments: readonly Moment[];
}

export function playAll(plan: Plan): Playthrough[] {
  return plan.settings.flatMap((setting, table) => {
    const players = playersOf(plan, setting);
    const withLeavers = players > 2 ? Math.ceil(plan.games / 2) : 0;
    return Array.from({ length: plan.games + withLeavers }, (_, game) => {
      const random = seededRandom(`${plan.seed}:${table}:${game}`);
      const seed = Array.from({ length: 64 }, () => random.below(16).toString(16)).join('');
      return playThrough(plan.rules, { ...setting, players, seed }, game >= plan.games, random);
    });
  });
}

/** Runs a check, and adds to its failure what is needed to find the position again. */
export function locate<T>({ settings, moments }: Playthrough, index: number, check: () => T): T {
  try {
    return check();
  } catch (cause) {
    const { seed, players, options = {} } = settings;
    const entry = moments[index]?.step?.entry;
    const last = entry?.type === 'move' ? JSON.stringify(entry.move) : entry?.type;
    const when = entry ? `after move ${index} (seat ${entry.seat}: ${last})` : 'before move 1';
    const where = `With seed ${seed}, ${players} players and options ${JSON.stringify(options)}, ${when}`;
    throw new Error(`${where}: ${(cause as Partial<Error> | null)?.message ?? String(cause)}`, { cause });
  }
}

function playThrough(
  rules: Rules,
  settings: Playthrough['settings'],
  seatsLeave: boolean,
  random: Random,
): Playthrough {
  const moments: Moment[] = [];
  const game = { settings, moments };
  let now: Moment = locate(game, 0, () => startMatch(rules, settings));
  moments.push(now);
  while (!now.position.result) {
    const step = locate(game, moments.length - 1, () => (seatsLeave && leave(now, random)) || move(now, random));
    now = { setup: now.setup, position: step.position, step };
    moments.push(now);
  }
  return game;
}

/** Picks the kind of move first, or a kind with many arguments would crowd out the others. */
function move(match: Match, random: Random): Step {
  const legal = legalMovesOf(match);
  assert.ok(legal.length > 0, 'The game is not over, but the seat on turn has no legal move.');
  const kind = pick([...new Set(legal.map(({ move: name }) => name))], random);
  const ofKind = legal.filter(({ move: name }) => name === kind);
  return playListed(match, pick(ofKind, random));
}

/** The first seat leaves early, so that even a short game has one; two always stay. */
function leave({ setup, position }: Match, random: Random): Step | null {
  const present = [...setup.seats.keys()].filter((seat) => !position.out.includes(seat));
  if (present.length < 3 || random.below(position.out.length === 0 ? 6 : 30) > 0) return null;
  const entry =
    random.below(2) === 0
      ? ({ type: 'resign', seat: pick(present, random), at: 0 } as const)
      : ({ type: 'timeout', seat: position.turn, at: 0 } as const);
  return unwrap(advance(setup, position, entry));
}

export function attempt(match: Match, candidate: Move): ReturnType<typeof tryMove> {
  return tryMove(match, match.position.turn ?? 0, candidate, 0);
}

export function playListed(match: Match, listed: Move): Step {
  const outcome = attempt(match, listed);
  if (!outcome.ok) assert.fail(`${JSON.stringify(listed)} is listed as legal, but is refused: ${outcome.reason}`);
  return outcome.value;
}
