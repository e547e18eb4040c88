// What this browser keeps about chat: who is muted, how far each game was read, and what is half typed.
import type { ChatMessage, Summary } from 'parlour/client';
import { createStore, mutedPlayers, readMarks, useStore, type Store } from '../state/store.ts';

const MAX_READ_MARKS = 100;

/** Whether the viewer is seated with a person, or with a seat that one may take. */
export function hasChat({ seats, you }: Pick<Summary, 'seats' | 'you'>): boolean {
  return you !== null && !seats[you]?.reserved && seats.some((holder, seat) => seat !== you && !holder?.bot);
}

/** A player's own message comes twice, as an answer and as a push, and the answer can overtake others' messages. */
export function withMessage(messages: readonly ChatMessage[], message: ChatMessage): readonly ChatMessage[] {
  if (messages.some(({ id }) => id === message.id)) return messages;
  return [...messages, message].sort((a, b) => a.id - b.id);
}

function itemsIn(list: string): string[] {
  return list.split(' ').filter(Boolean);
}

/** The ids of the muted players. */
export function useMuted(): string[] {
  return itemsIn(useStore(mutedPlayers));
}

export function setMuted(playerId: string, isMuted: boolean): void {
  const others = itemsIn(mutedPlayers.get()).filter((each) => each !== playerId);
  mutedPlayers.set([...others, ...(isMuted ? [playerId] : [])].join(' '));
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
  readonly text: string;
  /** The last try that was not confirmed. The same text goes again under the same key, in case it did arrive. */
  readonly tried?: { readonly text: string; readonly key: string };
}

const drafts = new Map<string, Store<Draft>>();

/** Outlives the field, which is made anew when play starts. */
export function draftFor(gameId: string): Store<Draft> {
  const draft = drafts.get(gameId) ?? createStore<Draft>({ text: '' });
  drafts.set(gameId, draft);
  return draft;
}
