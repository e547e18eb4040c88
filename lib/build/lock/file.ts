// parlour.lock, as it lies on the disk.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { wholeNumber } from '../../engine/contract.ts';
import { causeOf, StartFailure } from '../../local/startup.ts';
import { shown } from '../compile.ts';

const FORMAT = 1;

/** In place of a version that the package's own lock holds, so that an upgrade has nothing to disagree with. */
export const BUILT_IN = 'built in';

const valuesSchema = v.record(v.string(), v.unknown());

const gameSchema = v.object({
  seed: wholeNumber(),
  players: wholeNumber(1),
  options: valuesSchema,
  /** By seat. At an open table they are in the steps instead. */
  seatOptions: v.optional(v.array(valuesSchema)),
  /** Of all that the rules gave, from the start to the last step. */
  digest: v.string(),
  /** As steps.ts writes them. */
  steps: v.string(),
});

const versionSchema = v.object({
  /** Each with its arguments, in the contract's order. */
  moves: v.record(v.string(), v.array(v.string())),
  /** Their names, sorted. Each is left out if there is none. */
  timers: v.optional(v.array(v.string())),
  undoable: v.optional(v.array(v.string())),
  hasDefaultMove: v.optional(v.boolean()),
  /** Their defaults, which a stored game leaves to the rules. */
  seatOptions: v.optional(valuesSchema),
  games: v.pipe(v.array(gameSchema), v.nonEmpty()),
});

const lockSchema = v.object({
  format: v.literal(FORMAT),
  versions: v.record(v.string(), v.union([v.literal(BUILT_IN), versionSchema])),
});

export type LockedGame = v.InferOutput<typeof gameSchema>;
export type LockedVersion = v.InferOutput<typeof versionSchema>;

/** By names such as `ferry@1`. */
export type Lock = Map<string, LockedVersion | typeof BUILT_IN>;

/** Empty if there is no such file. */
export function readLock(file: string): Lock {
  if (!existsSync(file)) return new Map();
  const text = atFile(file, () => readFileSync(file, 'utf8'));
  const { success, output } = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson(), lockSchema), text);
  if (success) return new Map(Object.entries(output.versions));
  throw new StartFailure(
    `${shown(file)} is damaged, has a merge conflict, or is from a newer Parlour. Restore it from version control.`,
  );
}

export function writeLock(file: string, lock: Lock): void {
  const versions = Object.fromEntries([...lock].sort(([a], [b]) => (a < b ? -1 : 1)));
  atFile(file, () => writeFileSync(file, `${JSON.stringify({ format: FORMAT, versions }, null, 2)}\n`));
}

function atFile<T>(file: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw new StartFailure(`cannot use ${shown(file)} (${causeOf(error)}).`);
  }
}
