import * as v from 'valibot';
import type { Contract, Fields, Move } from '../engine/contract.ts';
import { legalMovesOf, type Match } from '../engine/match.ts';
import { pick, shuffle, type Random } from '../engine/random.ts';
import type { Seat } from '../engine/rules.ts';
import { moveOf, type Playthrough } from './attempts.ts';
import type { Suite } from './options.ts';

const GENERATED_PER_MOVE = 40;
const BORROWED = 12;
const ALTERED = 12;
/** Numbers stay this close to their least value, where a game's cards and indexes are. */
const WIDEST_RANGE = 64;

/** The parts of valibot's schemas and actions that say which values they take. */
interface Shape {
  readonly type: string;
  readonly wrapped?: Shape;
  readonly item?: Shape;
  readonly items?: readonly Shape[];
  readonly entries?: Fields;
  readonly options?: readonly unknown[];
  readonly literal?: unknown;
  readonly pipe?: readonly Shape[];
  readonly requirement?: unknown;
}

/** Moves that may or may not be legal here: generated from the contract, made elsewhere in the game, or nearly legal. */
export function candidatesAt(suite: Suite, match: Match, seat: Seat, game: Playthrough, random: Random): Move[] {
  const { moves } = suite.rules.contract;
  const generated = Object.entries(moves).flatMap(([move, { takes }]) =>
    Array.from({ length: GENERATED_PER_MOVE }, () => ({ move, ...randomFields(takes, random) })),
  );
  const borrowed = Array.from({ length: BORROWED }, () => pick(game.snapshots, random).step).flatMap(
    (step) => (step && moveOf(step)) ?? [],
  );
  const nearlyLegal = shuffle(legalMovesOf(match, seat), random)
    .slice(0, ALTERED)
    .flatMap((legal) => alterations(legal, moves[legal.move]?.takes ?? {}, random));
  return asPosted([...generated, ...borrowed, ...nearlyLegal, ...(suite.candidates?.(match.position.state) ?? [])]);
}

/** Each once, and through JSON as a request would come, which also drops the arguments that are left out. */
export function asPosted(moves: readonly Move[]): Move[] {
  return [...new Set(moves.map((move) => JSON.stringify(move)))].map((text) => JSON.parse(text) as Move);
}

export function alterations(legal: Move, takes: Fields, random: Random): Move[] {
  return Object.entries(takes).flatMap(([name, schema]) => {
    const others = [undefined, randomValue(schema, random), ...neighbours(legal[name])];
    return others.map((other) => ({ ...legal, [name]: other }));
  });
}

function neighbours(value: unknown): unknown[] {
  if (typeof value === 'number') return [value - 1, value + 1];
  if (!Array.isArray(value)) return [];
  const [first, ...rest] = value as unknown[];
  const swapped = neighbours(first).map((other) => [other, ...rest]);
  return [rest, value.slice(0, -1), value.toReversed(), [first, ...value], ...swapped];
}

/** Seat options that fit the contract. The defaults stand in for any that miss a finer constraint. */
export function someSeatOptions({ seatOptions = {} }: Contract, count: number, random: Random): object[] {
  return Array.from({ length: count }, () => JSON.parse(JSON.stringify(randomFields(seatOptions, random)))).map(
    (each) => (v.is(v.object(seatOptions), each) ? each : {}),
  );
}

function randomFields(fields: Fields, random: Random): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, randomValue(schema, random)]));
}

/** A value of the right kind. One that misses a finer constraint is simply refused by the engine. */
function randomValue(schema: v.GenericSchema | Shape, random: Random): unknown {
  const { type, wrapped, item, items, entries, options, literal } = schema as Shape;
  if (wrapped) return random.below(4) > 0 ? randomValue(wrapped, random) : type === 'nullable' ? null : undefined;
  if (item) return Array.from({ length: random.below(6) }, () => randomValue(item, random));
  if (items) return items.map((part) => randomValue(part, random));
  if (entries) return randomFields(entries, random);
  if (options) {
    const option = pick(options, random);
    return typeof option === 'object' ? randomValue(option as Shape, random) : option;
  }
  if (type === 'boolean') return random.below(2) === 0;
  if (type === 'string') return pick(['', 'a', 'word'], random);
  if (type !== 'number') return literal;
  const least = bound(schema, 'min_value') ?? 0;
  return least + random.below(Math.min((bound(schema, 'max_value') ?? Infinity) - least + 1, WIDEST_RANGE));
}

function bound({ type, requirement, pipe = [] }: Shape, action: string): number | undefined {
  if (type === action) return Number(requirement);
  return pipe.map((part) => bound(part, action)).findLast((found) => found !== undefined);
}
