// Loaded only when a game ends, because it brings the engine with it.
import type { GameEvent, GameRecord } from 'parlour/client';
import { verifyRecord } from 'parlour/engine';
import type { FindRules } from '../../engine/rules.ts';

export interface Audit {
  readonly verdict: 'verified' | 'mismatch' | 'unreadable';
  readonly reason?: string;
}

/** A valid Record could still be of another game, so it is also compared with what this page saw. */
export function audit(
  record: GameRecord,
  seen: readonly GameEvent[],
  commitment: string | undefined,
  findRules: FindRules,
): Audit {
  const replayed = verifyRecord(record, findRules);
  if (replayed.verdict !== 'verified') return replayed;
  if (commitment && commitment !== record.fairness.commitment) {
    return { verdict: 'mismatch', reason: 'The commitment is not the one that was shown during the game.' };
  }
  const altered = seen.find((event) => event.type !== 'rematch' && !isPartOf(event, record.events[event.version - 1]));
  if (altered) return { verdict: 'mismatch', reason: `Event ${altered.version} is not the one that was played here.` };
  return { verdict: 'verified' };
}

/** The Record adds what was secret, so it may say more than was seen. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (typeof part !== 'object' || part === null) return part === whole;
  return Object.entries(part).every(([key, value]) =>
    isPartOf(value, (whole as Record<string, unknown> | null)?.[key]),
  );
}
