// In a written client, each of these takes the place of the type of the same name. This file is never run.

// There a schema is the type of its values already, as plain.ts makes it.
export type GenericSchema = unknown;
export type InferInput<Schema> = Schema;
export type InferOutput<Schema> = Schema;
export type Values<Fields> = Fields;

export interface Contract {
  id: string;
  options: object;
  seatOptions: object;
  view: object;
  moves: Record<string, { takes: object; shows: object }>;
  timers: Record<string, { shows: object }>;
}

// These suit React 18 and 19 alike, and a project that has neither.
export type ReactNode = unknown;
export type ReactElement = { type: string; props: object; key: null };
