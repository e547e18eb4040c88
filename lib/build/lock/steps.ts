// A game's steps as one line of text, such as `0/1/7 1/0 2/resign`: the seat, the move's place, and its arguments.
// An undo is `0/undo`, a default move is `0/timedOut`, and a timer is `/timer/"deal"`. At an open table
// there are also `0/join/{"chips":50}`, `0/resign/left` and `0/leave`.
import type { Move } from '../../engine/contract.ts';
import type { Entry } from '../../engine/position.ts';
import type { Seat, Why } from '../../engine/rules.ts';
import type { LockedVersion } from './file.ts';

type Moves = LockedVersion['moves'];

export function writeSteps(entries: readonly Entry[], moves: Moves): string {
  const fieldsOf = (entry: Entry): (string | number)[] => {
    if (entry.type === 'timer') return [entry.type, writeArgument(entry.name)];
    if (entry.type === 'join') return [entry.type, writeArgument(entry.occupant?.seatOptions)];
    if (entry.type !== 'move') return 'why' in entry ? [entry.type, entry.why as Why] : [entry.type];
    if (entry.timedOut) return ['timedOut'];
    const { move } = entry;
    return [
      Object.keys(moves).indexOf(move.move),
      ...(moves[move.move] ?? []).map((name) => writeArgument(move[name])),
    ];
  };
  return entries.map((entry) => [entry.seat, ...fieldsOf(entry)].join('/')).join(' ');
}

export function readSteps(text: string, moves: Moves): Entry[] {
  return (text.match(/[^ ]+/g) ?? []).map((step): Entry => {
    const [seat, kind, ...values] = step.split('/');
    if (kind === 'join') return arrivalAt(Number(seat), JSON.parse(values[0] ?? ''));
    if (kind === 'resign' && values[0]) return { type: kind, seat: Number(seat), at: 0, why: values[0] as Why };
    if (kind === 'resign' || kind === 'timeout' || kind === 'leave' || kind === 'undo')
      return { type: kind, seat: Number(seat), at: 0 };
    if (kind === 'abandon') return { type: kind, seat: null, at: 0 };
    if (kind === 'timer') return { type: kind, seat: null, at: 0, name: JSON.parse(values[0] ?? '') };
    if (kind === 'timedOut') return { type: 'move', seat: Number(seat), at: 0, move: { move: '' }, timedOut: true };
    const [name = '', takes = []] = Object.entries(moves)[Number(kind)] ?? [];
    const move: Move = { move: name };
    for (const [index, argument] of takes.entries()) if (values[index]) move[argument] = JSON.parse(values[index]);
    return { type: 'move', seat: Number(seat), at: 0, move };
  });
}

/** Rules never learn who sits down, so the lock keeps only what they bring. */
export function arrivalAt(seat: Seat, seatOptions: Record<string, unknown>): Entry {
  return { type: 'join', seat, at: 0, occupant: { playerId: String(seat), name: '', nonce: '', seatOptions } };
}

/** In JSON the two separators can stand only inside a text, where they have escapes. */
function writeArgument(value: unknown): string {
  return (JSON.stringify(value) ?? '').replaceAll(' ', '\\u0020').replaceAll('/', '\\u002f');
}
