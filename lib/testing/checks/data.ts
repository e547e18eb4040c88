import assert from 'node:assert';
import { inspect, types } from 'node:util';
import * as v from 'valibot';
import type { Fields } from '../../engine/contract.ts';
import { viewOf } from '../../engine/match.ts';
import { assertSame, everyMoment, someMoments, viewersOf, type Trial } from '../trial.ts';

/** What the engine puts in every event. */
const EVENT_FIELDS = ['version', 'type', 'at', 'seat', 'turn', 'result'];

export function stateSurvivesStorage(trial: Trial): void {
  const { storage } = trial.rules;
  everyMoment(trial, ({ position: { state } }) => {
    const restored = storage ? storage.unpack(stored(storage.pack(state), 'pack(state)')) : stored(state, 'state');
    assertSame(restored, state, 'The state came back from storage changed.');
  });
}

export function answersFitTheContract(trial: Trial): void {
  const { view, moves } = trial.rules.contract;
  const assertViewsFit: Parameters<typeof someMoments>[1] = (match) => {
    for (const viewer of viewersOf(match)) assertFits(view, viewOf(match, viewer), 'view');
  };
  someMoments(trial, assertViewsFit);
  everyMoment(trial, (match, game, random) => {
    if (match.position.result) assertViewsFit(match, game, random);
    if (match.step?.entry.type !== 'move') return;
    const { entry, facts, secrets } = match.step;
    const shows = moves[entry.move.move]?.shows ?? {};
    const taken = EVENT_FIELDS.find((name) => name in shows);
    assert.ok(!taken, `Every event has "${taken}", so ${entry.move.move} cannot show a field of that name.`);
    assertFits(shows, facts, 'facts');
    if (secrets) assertFits(shows, { ...facts, ...secrets }, 'secrets');
  });
}

/** Copies as the table does, which keeps JSON's values and bytes and nothing else. */
function stored(value: unknown, path: string): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (types.isUint8Array(value)) return Uint8Array.from(value);
  if (Array.isArray(value)) return Array.from(value, (item, index) => stored(item, `${path}[${index}]`));
  if (!isPlainObject(value)) assert.fail(`${path} is ${inspect(value)}, which cannot be stored.`);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, stored(item, `${path}.${key}`)]));
}

function isPlainObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value)?.constructor?.name === 'Object';
}

function assertFits(fields: Fields, value: unknown, name: string): void {
  const parsed = v.safeParse(v.object(fields), value);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    assert.fail(`${[name, v.getDotPath(issue) ?? []].flat().join('.')} does not fit the contract. ${issue.message}`);
  }
  assertNothingDropped(value, parsed.output, name);
}

/** Parsing drops the fields that a schema does not name, at any depth. A frontend would still be sent them. */
function assertNothingDropped(value: unknown, parsed: unknown, path: string): void {
  if (typeof value !== 'object' || value === null || value === parsed) return;
  for (const [key, item] of Object.entries(value)) {
    const kept = (parsed as Record<string, unknown>)[key];
    assert.ok(item === undefined || kept !== undefined, `${path}.${key} is not in the contract.`);
    assertNothingDropped(item, kept, `${path}.${key}`);
  }
}
