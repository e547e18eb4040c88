/** A refusal is a value, not an exception, and its reason is a sentence that a player can read. */
export type Outcome<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly reason: string };

export function accept<T>(value: T): Outcome<T> {
  return { ok: true, value };
}

export function refuse(reason: string): Outcome<never> {
  return { ok: false, reason };
}

/** For steps that can be refused only through a bug or damaged data. */
export function unwrap<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Error(outcome.reason);
  return outcome.value;
}
