// Rules and bots as `serve --dev` and the conformance suite run them. What one of their functions does wrong is a
// Mistake at once, since the engine would trip over it only later, in code that the author never saw.
import * as v from 'valibot';
import type { Bots } from '../bots.ts';
import { moveContract, type Fields, type Move } from '../contract.ts';
import { withDefaults } from '../defaults.ts';
import type { Outcome } from '../outcome.ts';
import type { Step } from '../position.ts';
import type { CompleteRules, Rules } from '../rules.ts';
import { isMistake, Mistake, placeInStack, placeOfFunction } from './mistake.ts';
import { BOTS, RULES, SOLUTION, STORAGE, wrapMethods, type Expected } from './returns.ts';

type Inspect = (name: string, args: readonly unknown[], given: unknown) => string | undefined;
type EventParts = Pick<Step, 'facts' | 'secrets' | 'secretsFor'>;
type OnMisfit = (mistake: Mistake) => void;

const MAX_QUOTED = 120;

const lastCalled = new Map<string, string | undefined>();

/** A view or facts that break the contract go to `onMisfit`, since a game can be played on with them. */
export function guardRules(given: Rules, onMisfit?: OnMisfit): CompleteRules {
  const rules = withDefaults(given);
  const { contract } = rules;
  const inspect: Inspect = (name, [, asked], returned) => {
    if (name === 'view') return misfitOf(contract.view, returned, 'view');
    if (name === 'onTimer') return misfitOfEvent(contract.timers?.[asked as string], returned as EventParts);
    const played = returned as Outcome<EventParts>;
    if (name !== 'play' || !played.ok) return undefined;
    return misfitOfEvent(moveContract(contract, (asked as Move).move), played.value);
  };
  const storage = rules.storage && guard(rules.storage, STORAGE);
  return Object.defineProperty(guard(rules, RULES, onMisfit && inspect, onMisfit), 'storage', { value: storage });
}

export function guardBots(bots: Bots): Bots {
  const solution = bots.solution && guard(bots.solution, SOLUTION);
  return Object.defineProperty(guard(bots, BOTS), 'solution', { value: solution });
}

/** The place of the guarded function of that name which was called last. */
export function placeOfLast(name: string): string | undefined {
  return lastCalled.get(name);
}

/** The engine has checks of its own, which begin "The turn() of" or "The hard bot of". */
export function placeOfComplaint(thrown: unknown): string | undefined {
  return placeOfLast(/^Error: The (\w+)(\(\)| bot) of /.exec(String(thrown))?.[1] ?? '');
}

export function guard<T extends object>(
  target: T,
  expected: Record<string, Expected>,
  inspect?: Inspect,
  onMisfit?: OnMisfit,
): T {
  return wrapMethods(target, Object.keys(expected), (name, method) => {
    const { gives, shape, asked } = expected[name] as Expected;
    const place = placeOfFunction(Reflect.get(target, name));
    return (...args) => {
      const call = (): string => `${name}()${asked?.(args) ?? ''}`;
      let given: unknown;
      lastCalled.set(name, place);
      try {
        given = method(...args);
      } catch (cause) {
        if (isMistake(cause)) throw cause;
        const at = placeInStack((Object(cause) as Partial<Error>).stack) ?? place;
        throw new Mistake(`${call()} threw ${cause instanceof Error ? cause : quoted(cause)}`, at, cause);
      }
      if (given instanceof Promise || !v.is(shape, given)) {
        throw new Mistake(`${call()} returned ${quoted(given)}. It should return ${gives}.`, place);
      }
      const misfit = inspect?.(name, args, given);
      if (misfit) onMisfit?.(new Mistake(`${call()} breaks the contract: ${misfit}.`, place));
      return given;
    };
  });
}

/** Why the event of a move or a timer does not fit its part of the contract for some viewer, if it does not. */
export function misfitOfEvent({ shows = {} }: { shows?: Fields } = {}, event: EventParts): string | undefined {
  const { facts, secrets, secretsFor = {} } = event;
  const parts = Object.entries(secretsFor).map(([seat, fields]) => [`secretsFor.${seat}`, fields] as const);
  return [['facts', {}] as const, ['secrets', secrets] as const, ...parts]
    .map(([part, fields]) => fields && misfitOf(shows, { ...facts, ...fields }, part))
    .find(Boolean);
}

/** Why a value does not fit those fields, if it does not. `name` stands for the value. */
export function misfitOf(fields: Fields, value: unknown, name: string): string | undefined {
  const { issues: [issue] = [], output } = v.safeParse(v.object(fields), value, { abortEarly: true });
  if (!issue) {
    const dropped = droppedField(value, output, name);
    return dropped && `${dropped} is not in the contract`;
  }
  const path = [name, ...(issue.path ?? []).map(({ key }) => key)].join('.');
  if (issue.input === undefined) return `${path} is missing`;
  const measure = issue.type.endsWith('length') ? 'a length of ' : '';
  return `${path} is ${quoted(issue.input)}, where the contract wants ${measure}${issue.expected ?? issue.type}`;
}

/** Parsing drops the fields that a schema does not name, at any depth. A frontend would still be sent them. */
function droppedField(value: unknown, parsed: unknown, path: string): string | undefined {
  if (typeof value !== 'object' || value === null || value === parsed) return undefined;
  for (const [key, item] of Object.entries(value)) {
    const kept = (parsed as Record<string, unknown>)[key];
    const dropped =
      item !== undefined && kept === undefined ? `${path}.${key}` : droppedField(item, kept, `${path}.${key}`);
    if (dropped) return dropped;
  }
  return undefined;
}

function quoted(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (value instanceof Promise) return 'a promise';
  if (typeof value === 'number') return String(value);
  try {
    // A state would crowd out the rest.
    const text =
      JSON.stringify(value, (key, field: unknown) => (key === 'state' && field ? '…' : field)) ?? `a ${typeof value}`;
    return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
  } catch {
    return 'something that is not plain data';
  }
}
