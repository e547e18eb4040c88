// How the operator's commands lay out what they print.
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
