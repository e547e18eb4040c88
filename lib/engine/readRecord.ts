import * as v from 'valibot';
import { wholeNumber, type Contract } from './contract.ts';
import { withDefaults } from './defaults.ts';
import { accept, refuse, type Outcome } from './outcome.ts';
import { fairnessSchema, RECORD_FORMAT, seatHolderSchema, type SeatHolder } from './record.ts';
import type { FindRules } from './rules.ts';
import { isOpenTable, type Occupant, type Setup } from './setup.ts';

/** Events and the ending are left loose: a wrong one makes a Record false, not unreadable. */
const recordSchema = v.object({
  format: wholeNumber(1, RECORD_FORMAT),
  id: v.string(),
  rules: v.string(),
  rulesVersion: wholeNumber(1),
  options: v.unknown(),
  seats: v.array(v.nullable(v.object({ ...seatHolderSchema.entries, seatOptions: v.optional(v.unknown()) }))),
  fairness: fairnessSchema,
  events: v.array(v.unknown()),
  result: v.unknown(),
  winners: v.optional(v.unknown()),
  ranks: v.optional(v.unknown()),
  teams: v.optional(v.unknown()),
  oldEndings: v.optional(v.unknown()),
});

export interface ReadRecord {
  readonly record: v.InferOutput<typeof recordSchema>;
  readonly setup: Setup;
}

/** Checks only that the data is a Record that this version knows how to replay. */
export function readRecord(data: unknown, findRules: FindRules): Outcome<ReadRecord> {
  if (v.is(v.object({ format: wholeNumber(RECORD_FORMAT + 1) }), data)) {
    return refuse(`This Record is of format ${data.format}, newer than ${RECORD_FORMAT}. Upgrade Parlour to check it.`);
  }
  if (v.is(v.object({ legalMoves: v.unknown() }), data)) {
    return refuse('This is a Game, not a Record. A finished game has its Record at /v1/games/{id}/record.');
  }
  const parsed = v.safeParse(recordSchema, data, { abortEarly: true });
  if (!parsed.success) return refuse(`This is not a Record: ${fault(parsed.issues[0])}.`);

  const record = parsed.output;
  const found = findRules(record.rules, record.rulesVersion);
  if (!found) {
    const name = `version ${record.rulesVersion} of ${JSON.stringify(record.rules.slice(0, 40))}`;
    return refuse(`This Record was played under ${name}, which this Parlour does not have. Upgrade it to check.`);
  }
  const rules = withDefaults(found);
  const options = v.safeParse(v.strictObject(rules.contract.options), record.options);
  if (!options.success) return refuse(`This is not a Record: its options are not those of ${rules.contract.name}.`);

  const { nonces, seed } = record.fairness;
  const seats = record.seats.map((holder, seat) => holder && readOccupant(rules.contract, holder, nonces[seat]));
  if (!seats.every((each) => each !== undefined)) {
    return refuse(`This is not a Record: its seat options are not those of ${rules.contract.name}.`);
  }
  const setup = { id: record.id, rules, options: options.output, seed: seed ?? '', seats };
  return accept({ record, setup: isOpenTable(rules) ? { ...setup, nonces } : setup });
}

/** From a Record's seat, or the `join` of an open table. Undefined if the game does not take those seat options. */
export function readOccupant(
  contract: Contract,
  { bot, playerId = '', name, seatOptions = {} }: SeatHolder & { seatOptions?: unknown },
  nonce = '',
): Occupant | undefined {
  const parsed = v.safeParse(v.strictObject(contract.seatOptions ?? {}), seatOptions);
  return parsed.success ? { ...(bot ? { bot } : { playerId, name, nonce }), seatOptions: parsed.output } : undefined;
}

function fault(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  if (field === null) return 'it is not a JSON object';
  return issue.input === undefined ? `it has no "${field}"` : `its "${field}" is not valid`;
}
