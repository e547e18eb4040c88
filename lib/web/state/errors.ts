import { ParlourError, type Game } from 'parlour/client';
import { inPlayersWords } from '../ui/refusals.ts';
import { createStore } from './store.ts';

export interface Refusal {
  readonly text: string;
  /** Stays when the page changes, since what caused it also leads to another page. */
  readonly outlastsPage?: boolean;
  /** The game as it stood. Once it has moved on, the refusal no longer applies. */
  readonly about?: { id: string; version: number };
  /** Whether it applies in that later state all the same. */
  holdsIn?(game: Game): boolean;
}

/** Why the last thing that the player asked for did not happen. */
export const refusal = createStore<Refusal | null>(null);

/** Says what became of a press that leaves nothing to see. It goes as a refusal does. */
export const confirmation = createStore<string | null>(null);

/** Stands for a failure's reason when there was no answer to give one. */
export const NO_ANSWER = '';

/** What cannot be loaded just now, such as "your games", and why. Whoever reports a failure also clears it. */
export const failures = createStore<ReadonlyMap<string, string>>(new Map());

export function reportFailure(what: string, reason: string | undefined): void {
  if (failures.get().get(what) === reason) return;
  const next = new Map(failures.get());
  if (reason === undefined) next.delete(what);
  else next.set(what, reason);
  failures.set(next);
}

export function reasonOf(error: unknown): string {
  return hasCode(error, 'network') ? NO_ANSWER : inPlayersWords(error);
}

export function hasCode(error: unknown, ...codes: ParlourError['code'][]): error is ParlourError {
  return error instanceof ParlourError && codes.includes(error.code);
}

/** Whether the request should be sent again later. A 429 with no request id is from a busy gateway, not a quota. */
export function isOutage(error: unknown): boolean {
  return hasCode(error, 'network', 'unavailable') || (hasCode(error, 'rate-limited') && !error.problem.requestId);
}

/** Whether asking again would only be refused again. */
export function isFinal(error: unknown): boolean {
  return error instanceof ParlourError && error.status >= 400 && error.status < 429;
}
