import { useState } from 'preact/hooks';
import { readJson, writeStored } from '../../state/stored.ts';
import type { Story } from '../board.ts';
import { plainInterlude } from './interlude.tsx';
import type { Fields } from './schema.ts';

/** What the player has chosen and typed towards their next move. */
interface Entries {
  readonly cards?: readonly number[];
  /** By the move's name. */
  readonly drafts?: Readonly<Record<string, Fields>>;
}

/** Entries belong to one decision. Within it they outlast a refusal, others' moves and a reload. */
export function useEntries(story: Story): [decision: string, entries: Entries, enter: (more: Entries) => void] {
  const { id, you, fairness } = story.game;
  const key = `entries.${id}.${you}`;
  // In the sandbox every deal has the same id, but not the same commitment.
  const decision = `${fairness.commitment} ${decisionSince(story)}`;
  const [kept, keep] = useState(() => readJson<[string?, Entries?]>(key, [], 'sessionStorage'));
  const entries = (kept[0] === decision && kept[1]) || {};
  const enter = (more: Entries): void => {
    const next: [string, Entries] = [decision, { ...entries, ...more }];
    keep(next);
    writeStored(key, JSON.stringify(next), 'sessionStorage');
  };
  return [decision, entries, enter];
}

/** A decision is over when the player moves, when the turn passes from them, and when a round ends. */
function decisionSince({ game, events }: Story): number | undefined {
  const { you } = game;
  return events.findLast(
    (event, place) =>
      event.seat === you ||
      (events[place - 1]?.turn === you && event.turn !== you) ||
      plainInterlude.follows(event, game),
  )?.version;
}
