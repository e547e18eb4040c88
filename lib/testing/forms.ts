// An open move lists one form of many. Others are made from it, with what the seat sees and what a player might type.
import { moveContract, type Move } from '../engine/contract.ts';
import { viewOf, type Match } from '../engine/match.ts';
import type { Step } from '../engine/position.ts';
import { pick, shuffle, type Random } from '../engine/random.ts';
import type { Seat } from '../engine/rules.ts';
import { argumentBytes, MAX_ARGUMENT_BYTES } from '../store/storable.ts';
import { moveOf, post } from './attempts.ts';
import { alterations, asPosted } from './candidates.ts';
import type { Suite } from './options.ts';

const VARIED = 24;
const PLAIN_TEXTS = ['zebra', 'Zebra', 'two words', ' padded '];
const AWKWARD_TEXTS = ['', ' ', '__proto__', 'constructor', '(*[\\', 'é🎲', 'a\nb', '0', 'x'.repeat(200)];

/** Forms of the same move as `listed`, legal or not. The author's own come first. */
export function formsOf(suite: Suite, match: Match, seat: Seat, listed: Move, random: Random): Move[] {
  const { state } = match.position;
  const own = [...(suite.forms?.(state, seat, random) ?? []), ...(suite.candidates?.(state) ?? [])];
  const seen = partsOf(viewOf(match, seat));
  const { move, ...args } = listed;
  const varied = Array.from({ length: VARIED }, () => ({ move, ...varyFields(args, seen, random) }));
  const awkward = Object.keys(args)
    .filter((name) => typeof args[name] === 'string')
    .flatMap((name) => AWKWARD_TEXTS.map((text) => ({ ...listed, [name]: text })));
  const altered = alterations(listed, moveContract(suite.rules.contract, move)?.takes ?? {}, random);
  const forms = [...shuffle(own, random), ...shuffle([...varied, ...awkward, ...altered], random)];
  return asPosted(forms.filter((form) => form.move === move));
}

/** The steps of those forms that the server would take, each tried only when it is asked for. */
export function* acceptedForms(suite: Suite, match: Match, seat: Seat, listed: Move, random: Random): Generator<Step> {
  for (const form of formsOf(suite, match, seat, listed, random)) {
    const outcome = post(match, seat, form);
    if (!outcome.ok) continue;
    if (argumentBytes(suite.rules.contract, moveOf(outcome.value) as Move) <= MAX_ARGUMENT_BYTES) yield outcome.value;
  }
}

/** Every list, object and value within a value. */
function partsOf(value: unknown): unknown[] {
  return isComposite(value) ? [value, ...Object.values(value).flatMap(partsOf)] : [value];
}

function varyFields(fields: object, seen: readonly unknown[], random: Random): Record<string, unknown> {
  const vary = (value: unknown): unknown => (random.below(3) === 0 ? value : another(value, seen, random));
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, vary(value)]));
}

/** A value like this one. A list is drawn from a list in the view that has its items, as cards are from a hand. */
function another(value: unknown, seen: readonly unknown[], random: Random): unknown {
  if (Array.isArray(value)) {
    const sources = seen.filter(Array.isArray).filter((list) => holds(list, value[0]));
    if (sources.length > 0) return shuffle(pick(sources, random), random).slice(0, value.length);
    return value.map((item) => another(item, seen, random));
  }
  const alike = seen.filter((part) => kindOf(part) === kindOf(value));
  if (alike.length > 0 && random.below(2) === 0) return pick(alike, random);
  if (typeof value === 'string') return pick(PLAIN_TEXTS, random);
  if (typeof value === 'number') return value + random.below(7) - 2;
  if (typeof value === 'boolean') return !value;
  return isComposite(value) ? varyFields(value, seen, random) : value;
}

function holds(list: readonly unknown[], item: unknown): boolean {
  return list.some((each) => JSON.stringify(each) === JSON.stringify(item));
}

/** Objects are of one kind if they have the same fields. */
function kindOf(value: unknown): string {
  return isComposite(value) ? `{${Object.keys(value).sort().join()}}` : typeof value;
}

function isComposite(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
