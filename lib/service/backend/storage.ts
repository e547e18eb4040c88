// A studio's own values, each changed exactly once through races and lost answers.
import { keys, type Key } from '../../store/keys.ts';
import { readProfile } from '../../store/players.ts';
import { readValue, replaceValue, WRITES_KEPT } from '../../store/storage.ts';
import { newRevision, TableUnavailable } from '../../store/table.ts';
import type { Context } from '../context.ts';
import { readPlayerId } from '../ids.ts';
import { retryOnConflict } from '../play/change.ts';
import { Refusal } from '../refusals.ts';

const MAX_VALUE_BYTES = 64 * 1024;
const MAX_KEY_LENGTH = 200;

type Change<T> = (value: T | undefined) => T;

export async function getValue<T>({ table }: Context, owner: string | null, key: string): Promise<T | undefined> {
  return valueOf<T>((await readValue(table, keyOf(owner, key))).json);
}

/** A `change` that gives undefined deletes the value. */
export async function updateValue<T>(
  context: Context,
  owner: string | null,
  name: string,
  change: Change<T>,
): Promise<T> {
  const { table } = context;
  const key = keyOf(owner, name);
  // An erasure's second pass deletes what a call that got past this check writes.
  const isErased = owner !== null && (await readProfile(table, idOf(owner)))?.erasedAt !== undefined;
  if (isErased) return valueOf<T>(changed(undefined, change)) as T;

  const { json } = await retryOnConflict(context, async () => {
    const before = await readValue(table, key);
    const revision = newRevision();
    const write = { json: changed(before.json, change), revision, now: context.now() };
    if (write.json === before.json) return write;
    for (;;) {
      if (await replaceValue(table, key, before, write).catch(unlessUnavailable)) return write;
      const after = await retryOnConflict(context, () => readValue(table, key).catch(unlessUnavailable));
      if (after.writes.includes(revision)) return write;
      if (after.count > before.count + WRITES_KEPT) {
        throw new Refusal('unavailable', `"${name}" changes too fast to tell whether this update was stored.`);
      }
      // Until the item moves on, a write that had no answer may yet arrive, so only that same write is safe to send.
      if (after.count !== before.count) return null;
    }
  });
  return valueOf<T>(json) as T;
}

function unlessUnavailable(error: unknown): null {
  if (error instanceof TableUnavailable) return null;
  throw error;
}

function changed<T>(json: string | undefined, change: Change<T>): string | undefined {
  const value = change(valueOf<T>(json));
  if (typeof Object(value).then === 'function')
    throw new Refusal('invalid-request', 'The function of `storage.update` must be pure, and so cannot be async.');
  const next: string | undefined = JSON.stringify(value, requireFinite);
  const bytes = Buffer.byteLength(next ?? '');
  if (bytes <= MAX_VALUE_BYTES) return next;
  throw new Refusal('too-large', `The value is ${bytes} bytes as JSON, and the limit is ${MAX_VALUE_BYTES}.`);
}

/** JSON would turn a sum that went wrong into null, and the coins would be gone. */
function requireFinite(field: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw new Refusal('invalid-request', `${field ? `"${field}"` : 'The value'} is ${value}, which JSON cannot hold.`);
}

function valueOf<T>(json: string | undefined): T | undefined {
  return json === undefined ? undefined : (JSON.parse(json) as T);
}

function keyOf(owner: string | null, key: string): Key {
  if (typeof key !== 'string' || key.length < 1 || key.length > MAX_KEY_LENGTH || /\p{Cs}/u.test(key))
    throw new Refusal('invalid-request', `A storage key is text of 1 to ${MAX_KEY_LENGTH} characters.`);
  return keys.value(owner === null ? null : idOf(owner), key);
}

function idOf(owner: string): string {
  const id = typeof owner === 'string' && readPlayerId(owner);
  if (id) return id;
  throw new Refusal('invalid-request', "The owner of a value is a player's id, or null for the stage.");
}
