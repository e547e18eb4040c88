// Players who take a seat and then never move. The others' quota is refunded, and a habit bars quick matches.
import { peopleAwaited } from '../../engine/decisions.ts';
import { seatsIn, type Entry, type Match } from '../../engine/position.ts';
import type { Seat } from '../../engine/rules.ts';
import { isPerson, seatOf, type Person } from '../../engine/setup.ts';
import { hasJustEnded, hasStarted, stepsAfter, type Game } from '../../game/game.ts';
import { isQuickMatch } from '../../game/lobby.ts';
import { HOUR_MS, LAPSE_PENALTY_MS, putLapse, readLapses } from '../../store/quotas.ts';
import type { Caller, Context } from '../context.ts';
import { rateLimited, refundGame } from './quotas.ts';

const MAX_LAPSES = 3;
const LEAVING = ['resign', 'timeout', 'abandon'];

/** Those who have not moved yet, and whom the entry is about. A player gives up only on those who were awaited first. */
function absenteesAt(before: Match, entry: Entry): Seat[] {
  const hasNotMoved = (seat: Seat): boolean => !before.position.moved.includes(seat);
  if (entry.type !== 'abandon') return seatsIn(entry).filter(hasNotMoved);
  const waits = peopleAwaited(before).filter(({ seat }) => hasNotMoved(seat));
  return waits.filter(({ since }) => waits.every((other) => since <= other.since)).map(({ seat }) => seat);
}

/** Whether it blames its absentees. A resignation is a loss already, and an abandonment with no seat is an operator's. */
function isLapse(entry: Entry): boolean {
  return entry.type === 'timeout' || (entry.type === 'abandon' && entry.seat !== null);
}

/** Follows the change from `before` to `game`. */
export async function noteAbsences(context: Context, before: Game, game: Game): Promise<void> {
  const { setup, position } = game.match;
  const step = stepsAfter(game, before.match.position.version).find(({ entry }) => LEAVING.includes(entry.type));
  if (!step || !hasStarted(before) || position.holders) return;
  const { entry } = step;
  const absent = absenteesAt(before.match, entry);
  if (absent.length === 0) return;

  const idsWhere = (fits: (seat: Seat) => boolean): string[] =>
    setup.seats
      .filter((occupant, seat): occupant is Person => isPerson(occupant) && fits(seat))
      .map(({ playerId }) => playerId);
  const lapsed = idsWhere((seat) => isQuickMatch(game) && isLapse(entry) && absent.includes(seat));
  const refunded = idsWhere(
    (seat) => hasJustEnded(before, game) && !absent.includes(seat) && !position.out.includes(seat),
  );
  await Promise.all([
    ...lapsed.map((id) => putLapse(context.table, id, setup.id, entry.at)),
    ...refunded.map((id) => refundGame(context, id, setup.id)),
  ]);
}

/** Whether the game was abandoned because that player never moved: their clock ran out, or another gave up on them. */
export function isNoShow({ match: { setup, position }, history: { from, steps } }: Game, playerId: string): boolean {
  const seat = seatOf(setup, playerId);
  const last = steps.findIndex((step) => step.position.result);
  const entry = steps[last]?.entry;
  if (seat === null || !entry || position.result?.reason !== 'abandoned' || !isLapse(entry)) return false;
  return absenteesAt({ setup, position: steps[last - 1]?.position ?? from }, entry).includes(seat);
}

/** A game with no first move is not rated, so without this a player could look at each hand until they liked one. */
export async function requireFewLapses({ table, now }: Context, caller: Caller): Promise<void> {
  const times = await readLapses(table, caller.id);
  const last = Math.max(...times);
  const waitMs = last + LAPSE_PENALTY_MS - now();
  if (waitMs <= 0 || times.filter((at) => at > last - HOUR_MS).length < MAX_LAPSES) return;
  throw rateLimited(`You made no move in ${MAX_LAPSES} quick matches within an hour.`, waitMs);
}
