import assert from 'node:assert';
import { advance } from '../engine/advance.ts';
import { isOpenMove, type Contract, type Move } from '../engine/contract.ts';
import { parseMove, tryMove, type Match, type MatchSettings } from '../engine/match.ts';
import { matchAfter } from '../engine/openTable.ts';
import type { Outcome } from '../engine/outcome.ts';
import type { Step } from '../engine/position.ts';
import type { Seat } from '../engine/rules.ts';

/** A game at one point of play. */
export interface Snapshot extends Match {
  /** What led here; nothing at the start. */
  readonly step?: Step;
}

export interface Playthrough {
  readonly settings: MatchSettings<Contract>;
  /** From the start to the end, so that the index counts the moves. */
  readonly snapshots: readonly Snapshot[];
}

export function after(match: Match, step: Step): Snapshot {
  return { setup: matchAfter(match, step).setup, position: step.position, step };
}

/** As a bot's move is made: unless it is an open one, its arguments reach the rules as they are. */
export function attempt(match: Match, seat: Seat, move: Move): Outcome<Step> {
  return tryMove(match, seat, move, match.position.at);
}

/** As a player's move is made: its arguments reach the rules as the schemas give them. */
export function post({ setup, position }: Match, seat: Seat, move: Move): Outcome<Step> {
  const parsed = parseMove(setup.rules.contract, move);
  return parsed.ok ? advance(setup, position, { type: 'move', seat, at: position.at, move: parsed.value }) : parsed;
}

export function playListed(match: Match, seat: Seat, listed: Move): Step {
  const outcome = attempt(match, seat, listed);
  if (outcome.ok) return outcome.value;
  assert.fail(`${JSON.stringify(listed)} is listed as legal, but is refused to seat ${seat}: ${outcome.reason}`);
}

export function isOpen({ setup }: Match, { move }: Move): boolean {
  return isOpenMove(setup.rules.contract, move);
}

/** The move as it is stored. */
export function moveOf({ entry }: Step): Move | undefined {
  return entry.type === 'move' ? entry.move : undefined;
}

/** All that follows from a move. */
export function effectOf({ position, facts, secrets, secretsFor }: Step): unknown[] {
  return [position, facts, secrets, secretsFor];
}
