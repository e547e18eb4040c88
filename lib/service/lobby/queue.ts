// A queue's terms, and which tables it offers a player. Who really sits where is decided by the games and the tickets.
import * as v from 'valibot';
import { defaultOptions } from '../../engine/contract.ts';
import type { QueueSettings } from '../../engine/queues.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { isOpenTable, peopleOf, seatOf, usualSize, type Setup } from '../../engine/setup.ts';
import type { Game, Queued } from '../../game/game.ts';
import { hasBot, hasRoom, isQuickMatch, STUDIO_HASH } from '../../game/lobby.ts';
import { hasClock, settingsOf, type GameSettings } from '../../game/settings.ts';
import { lists } from '../../store/keys.ts';
import { loadListed, readListings } from '../../store/listings.ts';
import { isSameValue } from '../../store/values.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../refusals.ts';

/** For a game whose contract gives it no clock. Strangers must not be able to keep each other waiting. */
const TURN_SECONDS = 60;
const FIRST_REACH = 130;
const REACH_DOUBLES_MS = 5000;
/** A player who asks every few seconds is then paired within twenty. */
const ANYONE_MS = 14_000;
/** Long enough for those who drew the other numbers of a table to have sat down at it. */
const ARRIVAL_MS = 2000;
/** Of a game's lobby, the newest. Only their keys are read. */
const MAX_LISTED = 500;
const MAX_COMPARED = 10;
const MAX_OPEN_COMPARED = 50;

export interface Terms extends Omit<GameSettings, 'visibility' | 'hints' | 'allowBots' | 'metadata'> {
  readonly options: Setup['options'];
  readonly rated: boolean;
}

/** What one player looks for. */
export interface Wish extends Queued {
  readonly rules: CompleteRules;
  readonly playerId: string;
  /** They named no size, so any open table will do. */
  readonly isAnySize: boolean;
}

/** The settings of the queue of that name, or of the one that has none. */
export function findQueue({ games }: Context, rules: CompleteRules, name?: string): QueueSettings {
  if (name === undefined) return { rated: !isOpenTable(rules) };
  const queues = games.queuesOf(rules.contract.id);
  if (Object.hasOwn(queues, name)) return queues[name] as QueueSettings;
  const names = Object.keys(queues).join(', ');
  const known = names ? `must be one of ${names}` : 'must be left out';
  throw new Refusal('invalid-request', `"queue" ${known} for ${rules.contract.name}.`);
}

export function termsOf({ contract }: CompleteRules, queue: QueueSettings): Terms {
  const given = settingsOf(contract, queue);
  const turnSeconds = hasClock(given) || queue.turnSeconds === 0 ? given.turnSeconds : TURN_SECONDS;
  const options = v.parse(v.object(contract.options), queue.options ?? {});
  return { ...given, turnSeconds, options, rated: queue.rated ?? false };
}

export function tableSize(rules: CompleteRules, queue: QueueSettings, asked: number | undefined): number {
  const { name, players } = rules.contract;
  const [least, most] = [queue.players ?? Math.max(players.min, 2), queue.players ?? players.max];
  if (most < least) throw new Refusal('not-allowed', `${name} is a game for one player, so it has no quick match.`);
  if (asked === undefined) return queue.players ?? (isOpenTable(rules) ? usualSize(rules) : least);
  if (asked >= least && asked <= most) return asked;
  const sizes = least === most ? most : `from ${least} to ${most}`;
  throw new Refusal('invalid-request', `"players" must be ${sizes} for this quick match of ${name}.`);
}

/** The longer that either has waited, the further apart their ratings may be. */
export function isWithinReach(wish: Queued, table: Queued, now: number): boolean {
  const waitedMs = Math.max(0, now - Math.min(wish.since, table.since));
  const reach = waitedMs >= ANYONE_MS ? Infinity : FIRST_REACH * 2 ** (waitedMs / REACH_DOUBLES_MS);
  return table.name === wish.name && table.players === wish.players && gapOf(wish, table) <= reach;
}

function gapOf(one: Queued, other: Queued): number {
  return Math.abs((one.rating ?? NaN) - (other.rating ?? NaN)) || 0;
}

/** The tables of the lobby that may suit, the fullest first, and then the nearest in rating and the longest waiting. */
export async function listTables(context: Context, wish: Wish): Promise<Game[]> {
  const isOpen = isOpenTable(wish.rules);
  const lobby = lists.lobby(wish.rules.contract.id, 'waiting');
  const listings = await readListings(context.table, [lobby], isOpen ? MAX_OPEN_COMPARED : MAX_LISTED);
  const near = listings
    .flatMap(({ queued, ...rest }) => (queued && isWithinReach(wish, queued, context.now()) ? { queued, ...rest } : []))
    .sort((a, b) => gapOf(wish, a.queued) - gapOf(wish, b.queued) || a.queued.since - b.queued.since);
  const unknown = listings.filter(({ queued }) => queued === undefined);
  const wanted = isOpen ? listings.toReversed() : [...near, ...unknown].slice(0, MAX_COMPARED);
  const loaded = await loadListed(context, wanted);
  const hasSeat = (game: Game): boolean => seatOf(game.match.setup, wish.playerId) !== null;
  return wanted
    .flatMap(({ gameId }) => loaded.get(gameId)?.game ?? [])
    .filter((game) => hasRoom(game) && (!isOpen || isOffered(context, wish, game, hasSeat(game))))
    .sort((a, b) => Number(hasSeat(b)) - Number(hasSeat(a)) || takenIn(b) - takenIn(a));
}

function takenIn({ match }: Game): number {
  return match.setup.seats.filter(Boolean).length;
}

/** The queue with no name also leads to the open tables that players have made. */
function isOffered({ backend }: Context, wish: Wish, game: Game, hasSeat: boolean): boolean {
  const { setup, position } = game.match;
  if (!position.holders || game.lobby.queued?.name !== wish.name) return false;
  if (!wish.isAnySize && setup.seats.length !== wish.players) return false;
  if (!backend?.beforeSeat || hasSeat || isQuickMatch(game) || game.lobby.requestHash === STUDIO_HASH) return true;
  // A stake must not be sent unseen to a table whose blinds or clock some player has chosen.
  const { contract } = setup.rules;
  const hasUsualClock =
    hasClock(game.settings) && isSameValue(game.settings, { ...game.settings, ...settingsOf(contract) });
  return hasUsualClock && isSameValue(setup.options, defaultOptions(contract));
}

/** Those who chose their table, by its id or by adding a bot, stay at it. */
export function isFreeToMove(game: Game, playerId: string, now: number): boolean {
  const isWalkIn = game.lobby.walkIns.some((seat) => seat === seatOf(game.match.setup, playerId));
  return !isWalkIn && !hasBot(game) && now - game.match.position.at >= ARRIVAL_MS;
}

/**
 * Whether those who wait at `own` should move to `other`. Of two tables only one gives way, or their players would pass
 * each other. The older does so only once the newer's players have plainly stopped asking.
 */
export function shouldMove(own: Game, other: Game, now: number): boolean {
  const lead = peopleOf(other.match.setup).length - peopleOf(own.match.setup).length;
  const ageOf = ({ id, lobby }: Game): string => `${lobby.createdAt} ${id}`;
  return lead > 0 || (lead === 0 && (ageOf(other) < ageOf(own) || now - other.lobby.createdAt > 2 * ANYONE_MS));
}
