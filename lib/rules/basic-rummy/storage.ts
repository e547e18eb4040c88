import type { Table } from './table.ts';

/** Stored games name fields by their place here, so it cannot change while these rules keep their version. */
const FIELDS = [
  'target',
  'scores',
  'out',
  'deal',
  'starter',
  'deck',
  'discard',
  'hands',
  'melds',
  'pickedUp',
  'opened',
  'turnovers',
  'idle',
  'turn',
  'phase',
  'taken',
  'laid',
  'result',
] as const satisfies readonly (keyof Table)[];

/** Leaves out the names of the fields, which would take more room than their values. */
export function pack(table: Table): unknown[] {
  const { result } = table;
  const values = { ...table, result: result && [result.winner, result.reason] };
  return FIELDS.map((field) => values[field]);
}

export function unpack(packed: unknown): Table {
  const values = Object.fromEntries(FIELDS.map((field, place) => [field, (packed as unknown[])[place]]));
  const result = values.result as [unknown, unknown] | null;
  return { ...values, result: result && { winner: result[0], reason: result[1] } } as Table;
}
