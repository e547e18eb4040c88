import { spaced } from '../../ui/words.ts';
import type { Who } from '../board.ts';

const IN_EVERY_EVENT = ['version', 'type', 'at', 'seat', 'turn', 'result'];

export function describeEvent(event: { type: string; seat: number | null }, who: Who): string {
  const facts = Object.entries(event).filter(([name]) => !IN_EVERY_EVENT.includes(name));
  return `${who(event.seat)}: ${phrase(event.type, facts)}.`;
}

export function describeMove({ move, ...choices }: { move: string }): string {
  return phrase(move, Object.entries(choices));
}

/** Whether a value reads well on one line. */
export function isFlat(value: unknown): boolean {
  return (Array.isArray(value) ? value : [value]).every((item) => typeof item !== 'object' || item === null);
}

export function textOf(value: unknown): string {
  if (value === null || value === undefined) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return String(value);
  if (!Array.isArray(value)) return `(${fieldsText(Object.entries(value))})`;
  return value.map((item) => (Array.isArray(item) ? `(${textOf(item)})` : textOf(item))).join(', ') || 'none';
}

function phrase(name: string, fields: [string, unknown][]): string {
  return fields.length ? `${spaced(name)} (${fieldsText(fields)})` : spaced(name);
}

function fieldsText(fields: [string, unknown][]): string {
  return fields.map(([name, value]) => `${spaced(name)} ${textOf(value)}`).join('; ');
}
