import { LIFE_EVENTS } from '../../../lib/engine/position.ts';
import { verifyRecord } from '../../../lib/engine/verify.ts';
import { findRules } from '../../../lib/rules/games.ts';

/** One game as its clients know it. Every request in it was sent again until it was accepted or refused. */
export interface Ledger {
  id: string;
  /** The seat is null for someone who was turned away. A player's nonce is their id. */
  people: { player: { id: string }; seat: number | null; commitment?: string }[];
  /** `version` is the one that the move was sent with. */
  moves: { seat: number; version: number; move: object; acknowledged: boolean }[];
  /** The events of every answer. */
  shown: { version: number }[];
}

const json = JSON.stringify;
const describeMove = ({ seat, version, move }) => `${json(move, Object.keys(move).sort())} by ${seat} on ${version}`;

/** Every way in which a Record is not the game that its clients played. */
export function audit(ledger: Ledger, record): string[] {
  const verdict = verifyRecord(record, findRules);
  return [
    ...(verdict.verdict === 'verified' ? [] : [`unverified: ${verdict.reason}`]),
    ...auditMoves(ledger, record),
    ...auditSeats(ledger, record),
    ...auditShown(ledger, record),
  ].map((fault) => `${ledger.id} ${fault}`);
}

/** A doubled move is in the Record on a version that it was never sent with. */
function auditMoves({ moves }, { events, seats }) {
  const stored = events
    .filter(({ type, seat }) => !LIFE_EVENTS.includes(type) && !seats[seat].bot)
    .map(({ type, seat, version, played }) =>
      describeMove({ seat, version: version - 1, move: played ?? { move: type } }),
    );
  const sent = moves.map(describeMove);
  return [
    ...sent.flatMap((move, index) => {
      if (moves[index].acknowledged === stored.includes(move)) return [];
      return moves[index].acknowledged ? `lost: ${move}` : `refused but stored: ${move}`;
    }),
    ...stored.filter((move) => !sent.includes(move)).map((move) => `never sent: ${move}`),
  ];
}

function auditSeats({ people }, { events, seats, fairness }) {
  const faults = people.flatMap(({ player: { id }, seat, commitment }) => {
    const stored = seats.findIndex(({ playerId }) => playerId === id);
    if (stored !== (seat ?? -1)) return `wrong seat: ${id} was given ${seat}`;
    const kept = seat === null || (fairness.nonces[seat] === id && fairness.commitment === commitment);
    return kept ? [] : `wrong nonce or commitment: seat ${seat}`;
  });
  const joins = events.filter(({ type }) => type === 'join').length;
  return joins === seats.length ? faults : [...faults, `wrong joins: ${joins} for ${seats.length} seats`];
}

/** The Record adds what was hidden, so only the fields that were shown are compared. The time is one of them. */
function auditShown({ shown }, { events }) {
  return shown
    .filter((event) =>
      Object.keys(event).some((field) => json(event[field]) !== json(events[event.version - 1]?.[field])),
    )
    .map((event) => `rewritten: ${json(event)}`);
}
