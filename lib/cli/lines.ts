// How the commands lay out what they print.
import type { ChatMessage } from '../service/answers.ts';

/** On one line, so that a player's text cannot pass for ours. `operate` escapes whatever else a terminal would obey. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

export function describePlayer({ id, name }: { id: string; name?: string }): string {
  return name === undefined ? id : `${quoted(name)} (${id})`;
}

export function describeMessage({ id, at, playerId, name, text }: Omit<ChatMessage, 'seat'>): string {
  return `${id}  ${at}  ${describePlayer({ id: playerId, name })}  ${quoted(text)}`;
}

/** A label with no lines is left out. */
export function labelled(rows: [label: string, ...lines: string[]][]): string {
  return rows.flatMap(([label, ...lines]) => lines.map((line, at) => (at ? '' : label).padEnd(10) + line)).join('\n');
}

/** Players' text must not be able to give a terminal orders. The escapes are JSON's, so JSON stays what it was. */
export function escapeControls(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/[^\P{Cc}\n]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escaped);
}

/** For one line of somebody else's text, such as a Record's or a stage's, which must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
