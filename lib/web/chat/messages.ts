// What this browser keeps about chat: how far each game was read, and what is half typed.
import type { Summary } from 'parlour/client';
import { ownDraft } from '../state/session.ts';
import { useStore, type Store } from '../state/store.ts';
import { readMarks } from '../state/stored.ts';

const MAX_READ_MARKS = 100;

/** Whether the viewer is seated with a person, or with a seat that one may take. */
export function hasChat({ seats, you }: Pick<Summary, 'seats' | 'you'>): boolean {
  return you !== null && !seats[you]?.reserved && seats.some((holder, seat) => seat !== you && !holder?.bot);
}

function itemsIn(list: string): string[] {
  return list.split(' ').filter(Boolean);
}

/** The id of the last message that was seen in that game. */
export function useLastRead(gameId: string): number {
  return markIn(useStore(readMarks), gameId);
}

function markIn(marks: string, gameId: string): number {
  const mark = itemsIn(marks).find((each) => each.startsWith(`${gameId}:`));
  return Number(mark?.split(':')[1] ?? 0);
}

export function markRead(gameId: string, messageId: number): void {
  if (messageId <= markIn(readMarks.get(), gameId)) return;
  const others = itemsIn(readMarks.get()).filter((each) => !each.startsWith(`${gameId}:`));
  readMarks.set([`${gameId}:${messageId}`, ...others].slice(0, MAX_READ_MARKS).join(' '));
}

export interface Draft {
  /** What is in the field. */
  readonly text: string;
  /** The messages that the server does not have yet, in order. Each goes under one key, however often it is sent. */
  readonly unsent: readonly { readonly text: string; readonly key: string }[];
  /** The first of them was refused, so they wait for the player. */
  readonly isHeld?: boolean;
}

const drafts = new Map<string, Store<Draft>>();

/** Outlives the field, which is made anew when play starts. */
export function draftFor(gameId: string): Store<Draft> {
  const store = drafts.get(gameId) ?? ownDraft<Draft>(`chat.${gameId}`, { text: '', unsent: [] });
  drafts.set(gameId, store);
  return store;
}
