import { ParlourError } from 'parlour/client';
import { createStore } from './store.ts';

/** Why the last thing that the player asked for did not happen. */
export const refusal = createStore<string | null>(null);

/** Whether the server is out of reach. Whatever asks it on a timer keeps this true to the facts. */
export const offline = createStore(false);

export function isUnanswered(error: unknown): boolean {
  return error instanceof ParlourError && error.code === 'network';
}

/** Whether asking again would only be refused again. */
export function isFinal(error: unknown): boolean {
  return error instanceof ParlourError && error.status >= 400 && error.status < 429;
}
