import * as v from 'valibot';
import { described, type Contract, type FactsOf, type MoveOf, type OptionsOf, type SeatOptionsOf } from './contract.ts';
import { outOf } from './decisions.ts';
import { standingsOf } from './endings.ts';
import { eventOf, type GameEvent } from './event.ts';
import type { Match, Step } from './position.ts';
import type { Result, Seat } from './rules.ts';
import { introduce, LEVELS, noncesOf, seatOptionsOf, teamsOf, type Setup } from './setup.ts';
import { commitmentOf } from './stream.ts';

export const RECORD_FORMAT = 3;

const flag = v.optional(v.literal(true));

/** A seat as others are told of it. */
export const seatHolderSchema = v.object({
  playerId: v.optional(v.string()),
  bot: v.optional(v.picklist(LEVELS)),
  name: v.string(),
  reserved: flag,
  out: flag,
});

export const fairnessSchema = v.object({
  commitment: described('SHA-256 of the seed, in hex.', v.string()),
  nonces: described('One for each seat.', v.array(v.string())),
  seed: described('Null until the game is finished, and for good without `reveal`.', v.nullable(v.string())),
});

export type SeatHolder = v.InferOutput<typeof seatHolderSchema>;
export type Fairness = v.InferOutput<typeof fairnessSchema>;

/**
 * The Record states the nonces and a move's arguments a second time. Without that, an edit that no later event
 * depends on would pass for another legal game.
 */
export type RecordEvent<C extends Contract = Contract> = GameEvent<C> & {
  nonces?: string[];
  played?: MoveOf<C>;
  secretsFor?: Record<Seat, Partial<FactsOf<C>>>;
};

/** A finished game with nothing hidden: all that is needed to check it. */
export interface GameRecord<C extends Contract = Contract> {
  format: number;
  id: string;
  rules: C['id'];
  rulesVersion: number;
  options: OptionsOf<C>;
  /** All null at an open table, whose `join` events say who sat where. */
  seats: ((SeatHolder & { seatOptions?: SeatOptionsOf<C> }) | null)[];
  fairness: Fairness;
  events: RecordEvent<C>[];
  result: Result;
  /** Only a Record of format 1 lacks these two. */
  winners?: Seat[];
  ranks?: number[] | null;
  teams?: number[];
  oldEndings?: true;
}

export type EndingFields = Pick<GameRecord, 'winners' | 'ranks' | 'teams' | 'oldEndings'>;

export function seatHoldersOf(match: Match): (SeatHolder | null)[] {
  const out = outOf(match);
  return match.setup.seats.map(
    (occupant, seat) => occupant && { ...introduce(occupant), ...(out.includes(seat) && { out: true }) },
  );
}

export function fairnessOf({ setup, position }: Match, reveal = true): Fairness {
  const seed = position.result && reveal ? setup.seed : null;
  return { commitment: commitmentOf(setup.seed), nonces: noncesOf(setup), seed };
}

export function recordEventOf(setup: Setup, step: Step): RecordEvent {
  const { entry } = step;
  const event: RecordEvent = eventOf(step, 'record');
  if (entry.type === 'start') event.nonces = noncesOf(setup);
  if (entry.type === 'move' && Object.keys(entry.move).length > 1) event.played = entry.move;
  return event;
}

/** `steps` is the whole history, from the first join. */
export function recordOf(match: Match, steps: readonly Step[]): GameRecord {
  const { setup, position } = match;
  if (!position.result) throw new Error('Only a finished game has a Record.');
  return {
    format: RECORD_FORMAT,
    id: setup.id,
    rules: setup.rules.contract.id,
    rulesVersion: setup.rules.version,
    options: setup.options,
    seats: seatHoldersOf(match).map((holder, seat) =>
      holder && setup.rules.contract.seatOptions ? { ...holder, seatOptions: seatOptionsOf(setup, seat) } : holder,
    ),
    fairness: fairnessOf(match),
    events: steps.filter((step) => step.entry.type !== 'rematch').map((step) => recordEventOf(setup, step)),
    result: position.result,
    ...endingFieldsOf(match),
  };
}

export function endingFieldsOf(match: Match): EndingFields {
  const teams = teamsOf(match.setup);
  return { ...standingsOf(match), ...(teams && { teams }), ...(match.setup.oldEndings && { oldEndings: true }) };
}
