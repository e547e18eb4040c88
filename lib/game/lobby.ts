// Seats before play: opening a game, sitting down, leaving, and starting.
import { advance } from '../engine/advance.ts';
import { standUp } from '../engine/match.ts';
import { closingEntry } from '../engine/openTable.ts';
import { unwrap } from '../engine/outcome.ts';
import { firstPosition } from '../engine/position.ts';
import { seatHoldersOf, type SeatHolder } from '../engine/record.ts';
import type { Seat, Why } from '../engine/rules.ts';
import { emptied, isOpenTable, isPerson, peopleOf, type Occupant, type Person, type Setup } from '../engine/setup.ts';
import {
  gameStatus,
  settled,
  withEntry,
  withEvent,
  withStep,
  type Game,
  type Lobby,
  type Queued,
  type Vacated,
} from './game.ts';
import { UNTIMED, type GameSettings } from './settings.ts';

/** A week: how long a game waits for players, unless its plan says. */
const WAIT_MS = 604_800_000;
/** The longest that a quick match keeps a seat after its player asks, and how long unless they say. */
export const MAX_WAIT_SECONDS = 60;
const MAX_VACATED = 10;
/** The `requestHash` of a game that the studio made. */
export const STUDIO_HASH = 'studio';

export interface GamePlan {
  /** Its seats hold the creator, any bots and any reservations. */
  readonly setup: Setup;
  readonly settings: Pick<GameSettings, 'visibility' | 'hints'> & Partial<GameSettings>;
  readonly creator?: Seat;
  readonly waitMs?: number;
  readonly requestHash?: string;
  readonly queued?: Queued;
  readonly rated?: boolean;
}

/** The rules of an open table refuse somebody a seat. Its message is their words. */
export class Unwelcome extends Error {}

export function openGame(plan: GamePlan, now: number): Game {
  const { setup, settings, creator = 0, waitMs = WAIT_MS, requestHash = null, queued = null } = plan;
  const position = firstPosition(now);
  const nobody = { vacated: [], barred: [], unoffered: [], keptUntil: [], spentTickets: [], walkIns: [] };
  let game: Game = {
    id: setup.id,
    match: { setup: isOpenTable(setup.rules) ? emptied(setup) : setup, position },
    history: { from: position, steps: [] },
    settings: { ...UNTIMED, reveal: true, allowBots: true, ...settings },
    lobby: { creator, createdAt: now, waitUntil: now + waitMs, requestHash, queued, rematchId: null, ...nobody },
    rating: plan.rated ? {} : null,
    outbox: [],
    requestKeys: [],
  };
  if (isOpenTable(setup.rules)) {
    // The creator is whoever has sat longest, so comes first. No timer fires until all have sat down.
    const order = [...new Set([creator, ...setup.seats.keys()])].filter((seat) => setup.seats[seat]);
    const empty = withEvent(game, 'start', null, now);
    return order.reduce((table, seat) => takeSeat(table, seat, setup.seats[seat] as Occupant, now), empty);
  }
  for (const [seat, occupant] of setup.seats.entries()) {
    if (isPresent(occupant)) game = withEvent(game, 'join', seat, now);
  }
  return startIfFull(game, now);
}

export function withLobby(game: Game, changes: Partial<Lobby>): Game {
  return { ...game, lobby: { ...game.lobby, ...changes } };
}

export function isQuickMatch({ lobby }: Game): boolean {
  return lobby.queued !== null;
}

/** A rematch is the only kind of game that has neither a request's hash nor a queue. */
export function isRematch({ requestHash, queued }: Lobby | GamePlan): boolean {
  return requestHash == null && queued == null;
}

export function isInvited(occupant: Occupant | null | undefined): occupant is Person & { readonly reserved: true } {
  return isPerson(occupant) && occupant.reserved === true;
}

export function isPresent(occupant: Occupant | null | undefined): occupant is Occupant {
  return occupant != null && !isInvited(occupant);
}

export function hasBot({ match }: Game): boolean {
  return match.setup.seats.some((each) => each && !isPerson(each));
}

/** The rematch that this player may know of. */
export function rematchFor({ lobby }: Game, playerId: string | undefined): string | null {
  return lobby.unoffered.includes(playerId ?? '') ? null : lobby.rematchId;
}

export function firstOpenSeat({ match }: Game): Seat | null {
  const seat = match.setup.seats.indexOf(null);
  return seat < 0 ? null : seat;
}

export function replaceOccupant(game: Game, seat: Seat, occupant: Occupant | null): Game {
  return withSeats(game, game.match.setup.seats.with(seat, occupant));
}

/** Whether somebody who has no seat could take one. */
export function hasRoom(game: Game): boolean {
  const { setup, position } = game.match;
  return (
    (gameStatus(game) === 'waiting' || (isOpenTable(setup.rules) && !position.result)) && setup.seats.includes(null)
  );
}

/** Throws `Unwelcome` if the rules refuse. */
export function takeSeat(game: Game, seat: Seat, occupant: Occupant, now: number): Game {
  const { setup, position } = game.match;
  if (!position.holders) return startIfFull(withEvent(replaceOccupant(game, seat, occupant), 'join', seat, now), now);
  // An open table's nonces were fixed when it was made.
  const newcomer = isPerson(occupant) ? { ...occupant, nonce: '' } : occupant;
  const step = advance(setup, position, { type: 'join', seat, at: now, occupant: newcomer });
  if (!step.ok) throw new Unwelcome(step.reason);
  return withStep(game, step.value);
}

/** Only an open table says why. */
export function resign(game: Game, seat: Seat, now: number, why: Exclude<Why, 'timeout'> = 'resigned'): Game {
  return withStep(game, unwrap(standUp(game.match, seat, why, now)).step);
}

/** Ends a game from outside. At an open table everyone leaves with their score first. */
export function abandon(game: Game, now: number): Game {
  return settled(withEntry(game, closingEntry(game.match, now)), now);
}

/** The seat of the player who may add bots and remove others. At an open table, that of the person who has sat longest. */
export function creatorOf({ match: { setup, position }, lobby }: Game): Seat {
  const { holders, out } = position;
  if (!holders) return lobby.creator;
  const since = (seat: Seat): number => holders[seat]?.since ?? 0;
  const byStay = peopleOf(setup).sort((a, b) => since(a) - since(b));
  return byStay.find((seat) => !out.includes(seat)) ?? byStay[0] ?? lobby.creator;
}

/** Giving up a reservation undoes no join, but it adds a `leave` too, since it is news to those who wait. */
export function freeSeat(game: Game, seat: Seat, now: number): Game {
  const walkIns = game.lobby.walkIns.filter((each) => each !== seat);
  return withEvent(replaceOccupant(withLobby(game, { walkIns }), seat, null), 'leave', seat, now);
}

/** Notes how whoever is in that seat is about to go. */
export function withVacated(game: Game, seat: Seat, how: Vacated['how']): Game {
  const { playerId, name } = seatHoldersOf(game.match)[seat] as SeatHolder;
  const vacated = [...game.lobby.vacated, { ...(playerId && { playerId }), name, how }];
  return withLobby(game, { vacated: vacated.slice(-MAX_VACATED) });
}

export function withoutVacated(game: Game, playerId: string): Game {
  const vacated = game.lobby.vacated.filter((each) => each.playerId !== playerId);
  return vacated.length === game.lobby.vacated.length ? game : withLobby(game, { vacated });
}

/** Seats that nobody took close up, so those after them get new numbers. */
export function startWithThosePresent(game: Game, now: number): Game {
  const { seats } = game.match.setup;
  const creator = seats.slice(0, game.lobby.creator).filter(isPresent).length;
  return withEvent(withLobby(withSeats(game, seats.filter(isPresent)), { creator }), 'start', null, now);
}

/** A quick match keeps each person's seat for a time of its own, and waits as long as its most patient player. */
export function keepSeat(game: Game, seat: Seat, until: number): Game {
  const keptUntil = game.match.setup.seats.map((occupant, each) => {
    if (!isPerson(occupant)) return 0;
    return each === seat ? until : lapseOf(game, each);
  });
  return withLobby(game, { keptUntil, waitUntil: Math.max(...keptUntil) });
}

/** When a waiting game next loses a player, or is abandoned. */
export function firstLapse(game: Game): number {
  return Math.min(game.lobby.waitUntil, ...peopleOf(game.match.setup).map((seat) => lapseOf(game, seat)));
}

/** When the last people lapse they keep their seats, so that they can still see what became of the game. */
export function freeLapsedSeats(game: Game, now: number): Game {
  const people = peopleOf(game.match.setup);
  const lapsed = people.filter((seat) => now >= lapseOf(game, seat));
  if (lapsed.length === people.length) return withEvent(game, 'abandon', null, now);
  return lapsed.reduce((rest, seat) => giveUpSeat(rest, seat, now), game);
}

/** For a quick match. If the creator goes, the next person becomes it. If nobody is left, the game is abandoned. */
export function giveUpSeat(game: Game, seat: Seat, now: number): Game {
  const freed = freeSeat(game, seat, now);
  const people = peopleOf(freed.match.setup);
  const [heir] = people;
  if (heir === undefined) return withEvent(freed, 'abandon', null, now);
  const waitUntil = Math.max(...people.map((each) => lapseOf(game, each)));
  return withLobby(freed, { waitUntil, ...(seat === game.lobby.creator && { creator: heir }) });
}

function lapseOf({ lobby }: Game, seat: Seat): number {
  return lobby.keptUntil[seat] || lobby.waitUntil;
}

function startIfFull(game: Game, now: number): Game {
  const isReady = gameStatus(game) === 'waiting' && game.match.setup.seats.every(isPresent);
  return isReady ? startWithThosePresent(game, now) : game;
}

function withSeats(game: Game, seats: Setup['seats']): Game {
  const { setup, position } = game.match;
  return { ...game, match: { setup: { ...setup, seats }, position } };
}
