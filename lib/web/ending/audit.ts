// Loaded only when a game ends, because it brings the engine with it.
import type { Game, GameEvent, GameRecord } from 'parlour/client';
import { commitmentOf, eventOf, replay, seatHeldBy, standingsOf, verifyRecord, type Entry } from 'parlour/engine';
import { undoableMoves } from '../../engine/contract.ts';
import { firstPosition, LIFE_EVENTS, type LifeEntry } from '../../engine/position.ts';
import { readOccupant } from '../../engine/readRecord.ts';
import type { RecordEvent, SeatHolder } from '../../engine/record.ts';
import type { FindRules, Rules } from '../../engine/rules.ts';
import { isSeed } from '../../engine/stream.ts';

export interface Audit {
  /** `committed` says only that the seed fits the commitment. */
  readonly verdict: 'verified' | 'committed' | 'mismatch' | 'unreadable';
  readonly reason?: string;
}

interface Seen {
  readonly game: Pick<Game, 'you' | 'winners' | 'ranks'>;
  readonly events: readonly GameEvent[];
  /** The player's id. At an open table it says which secrets were theirs. */
  readonly viewer?: string;
}

/** All that can be checked without the rules. `shown` is the commitment that this page saw. */
export function auditSeed({ fairness: { seed, commitment } }: GameRecord, shown = commitment): Audit {
  if (shown !== commitment) {
    return { verdict: 'mismatch', reason: 'The commitment is not the one that was shown during the game.' };
  }
  if (seed !== null && isSeed(seed) && commitmentOf(seed) === commitment) return { verdict: 'committed' };
  return { verdict: 'mismatch', reason: 'The seed does not match the commitment.' };
}

/** A valid Record could still be of another game, so it is also compared with what this page saw. */
export function audit(
  record: GameRecord,
  { game, events, viewer }: Seen,
  commitment: string | undefined,
  findRules: FindRules,
): Audit {
  const replayed = verifyRecord(record, findRules);
  if (replayed.verdict !== 'verified') return replayed;
  const seed = auditSeed(record, commitment);
  if (seed.verdict === 'mismatch') return seed;
  // In the Record a secret has taken the place of whatever the others were told, so their events are made again.
  const { setup } = replayed.match;
  const entries = replayed.record.events.map((event) => entryOf(event, setup.rules));
  const steps = replay(setup, firstPosition(0), entries);
  const told = steps.map((step) => eventOf(step, step.position.holders ? seatHeldBy(step.position, viewer) : game.you));
  const altered = events.find(
    (event) => event.type !== 'rematch' && !isPartOf(unnamed(event), told[event.version - 1]),
  );
  if (altered) return { verdict: 'mismatch', reason: `Event ${altered.version} is not the one that was played here.` };
  const { winners, ranks } = standingsOf(replayed.match) ?? {};
  if (JSON.stringify([winners, ranks]) !== JSON.stringify([game.winners, game.ranks])) {
    return { verdict: 'mismatch', reason: 'The winners or the ranks are not those that were shown here.' };
  }
  return { verdict: 'verified' };
}

function entryOf(event: RecordEvent, { contract, defaultMove }: Rules): Entry {
  const { type, seat, played = { move: type } } = event;
  const at = Date.parse(event.at) || 0;
  const lifeEvent = LIFE_EVENTS.find((name) => name === type);
  if (lifeEvent) {
    const { seats, why, name } = event as Pick<LifeEntry, 'seats' | 'why'> & Partial<SeatHolder>;
    const occupant = type === 'join' && name !== undefined && readOccupant(contract, event as unknown as SeatHolder);
    return { type: lifeEvent, seat, at, ...(seats && { seats }), ...(why && { why }), ...(occupant && { occupant }) };
  }
  if (seat === null) return { type: 'timer', seat, at, name: type };
  if (type === 'undo' && undoableMoves(contract).length > 0) return { type, seat, at };
  return { type: 'move', seat, at, move: played, ...(defaultMove && 'timedOut' in event && { timedOut: true }) };
}

/** The page adds names to `leave` events, and a name may have been erased since its `join` was seen. */
function unnamed(event: GameEvent): object {
  if (event.type !== 'join' && event.type !== 'leave') return event;
  return Object.fromEntries(Object.entries(event).filter(([field]) => !['playerId', 'bot', 'name'].includes(field)));
}

/** A page that opened before its player signed in was told less than that seat. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (typeof part !== 'object' || part === null) return part === whole;
  return Object.entries(part).every(([key, value]) =>
    isPartOf(value, (whole as Record<string, unknown> | null)?.[key]),
  );
}
