import { reapply } from '../../../lib/engine/advance.ts';
import { playDefaultMove } from '../../../lib/engine/match.ts';
import { matchAfter } from '../../../lib/engine/openTable.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import { firstPosition, LIFE_EVENTS } from '../../../lib/engine/position.ts';
import { readOccupant, readRecord } from '../../../lib/engine/readRecord.ts';
import { findRules } from '../../../lib/rules/games.ts';
import { sealed } from '../../support/sealed.ts';
import { timed } from '../../support/timed.ts';

export const findSoakRules = (id, version?) => ({ sealed, timed })[id] ?? findRules(id, version);

/**
 * The match at each version of a Record that has verified, with the `step` that led there. `holders` are read off the
 * Record and not the position: by seat, who has it and since which version.
 */
export function replayRecord(record) {
  const { setup } = unwrap(readRecord(record, findSoakRules));
  const moments = [{ setup, position: firstPosition(0), holders: record.seats.map((it) => it && { ...it, since: 0 }) }];
  for (const event of record.events) {
    const before = moments.at(-1);
    const { type, seat, version, playerId } = event;
    const step = unwrap(reapply(before.setup, before.position, entryOf(before, event)));
    const changesHands = setup.rules.admit && (type === 'join' || type === 'leave');
    const holders = changesHands
      ? before.holders.with(seat, playerId ? { playerId, since: version } : null)
      : before.holders;
    moments.push({ ...matchAfter(before, step), step, holders });
  }
  return moments;
}

function entryOf(match, event) {
  const { type, seat, seats, why, timedOut, played = { move: type } } = event;
  const at = Date.parse(event.at);
  if (type === 'join' && event.name)
    return { type, seat, at, occupant: readOccupant(match.setup.rules.contract, event) };
  if (type === 'undo' || LIFE_EVENTS.includes(type))
    return { type, seat, at, ...(seats && { seats }), ...(why && { why }) };
  if (seat === null) return { type: 'timer', seat, at, name: type };
  return timedOut ? unwrap(playDefaultMove(match, seat, at)).step.entry : { type: 'move', seat, at, move: played };
}
