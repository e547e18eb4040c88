// Who held which seat of an open table, and when. Its events are all that says so, since it ends with every seat empty.
import type { GameEvent } from '../engine/event.ts';
import type { LifeEvent } from '../engine/position.ts';
import type { Seat, Why } from '../engine/rules.ts';

type SeatEvent = Extract<GameEvent, { type: LifeEvent }>;

/** One holder's time in one seat. */
export interface Stay {
  readonly seat: Seat;
  readonly name: string;
  /** Absent for a bot. */
  readonly playerId?: string;
  /** The versions of the `join` and the `leave`. */
  readonly from: number;
  to: number | null;
  /** Null while they play on. `vacant` is a seat that the rules freed unasked, and `ended` one that the table's end did. */
  why: Why | 'vacant' | 'ended' | null;
  score: number | null;
}

const GOINGS: Record<NonNullable<Stay['why']>, string> = {
  left: 'left',
  resigned: 'resigned',
  timeout: 'ran out of time',
  removed: 'was removed',
  vacant: 'was put out by the rules',
  ended: 'stayed to the end',
};

/** In the order in which they began. */
export function staysIn(all: readonly GameEvent[]): Stay[] {
  const events = all as readonly SeatEvent[];
  const last = events.at(-1);
  const lastInPlay =
    last?.type === 'abandon'
      ? events.findLastIndex((event) => event !== last && (event.type !== 'leave' || event.at !== last.at))
      : Infinity;
  const stays: Stay[] = [];
  const bySeat = new Map<Seat | null, Stay>();
  for (const [index, { type, seat, seats, version, name, playerId, why, score }] of events.entries()) {
    if (type === 'join' && seat !== null && name !== undefined) {
      const stay = { seat, name, playerId, from: version, to: null, why: null, score: null };
      stays.push(stay);
      bySeat.set(seat, stay);
    }
    if (type !== 'resign' && type !== 'timeout' && type !== 'leave') continue;
    for (const stay of (seats ?? [seat]).flatMap((each) => bySeat.get(each) ?? [])) {
      if (type !== 'leave') stay.why = why ?? 'timeout';
      else Object.assign(stay, { to: version, score, why: stay.why ?? (index > lastInPlay ? 'ended' : 'vacant') });
    }
  }
  return stays;
}

/** As in "Ada (ID) had seat 0 for events 2 to 9, and left with a score of 12." */
export function describeStay({ seat, name, playerId, from, to, why, score }: Stay): string {
  const who = playerId === undefined ? name : `${name} (${playerId})`;
  const held =
    to === null ? `has had seat ${seat} since event ${from}` : `had seat ${seat} for events ${from} to ${to}`;
  if (why === null) return `${who} ${held}.`;
  if (to === null) return `${who} ${held}, and ${GOINGS[why]}. The seat is not free yet.`;
  return `${who} ${held}, and ${GOINGS[why]}${score === null ? '' : ` with a score of ${score}`}.`;
}
