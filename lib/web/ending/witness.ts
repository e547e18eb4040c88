import type { Game } from 'parlour/client';
import { recall, remember } from '../state/storage.ts';

/** A commitment proves something only to one who saw it before the end, so the tab keeps the first that it sees. */
export function witness({ id, status, fairness }: Game): void {
  if (status !== 'finished' && !witnessed(id)) remember(`commitment.${id}`, fairness.commitment, 'sessionStorage');
}

export function witnessed(id: string): string | undefined {
  return recall(`commitment.${id}`, 'sessionStorage');
}
