import { decisionOf, outOf } from '../../engine/decisions.ts';
import type { Entry } from '../../engine/position.ts';
import type { Seat } from '../../engine/rules.ts';
import { botAt, isOpenTable, isPerson, peopleOf, seatOf, type Level } from '../../engine/setup.ts';
import { firstMoveClock } from '../../game/due.ts';
import { gameStatus, hasStarted, withEvent, type Game } from '../../game/game.ts';
import {
  creatorOf,
  firstOpenSeat,
  freeSeat,
  giveUpSeat,
  isPresent,
  isQuickMatch,
  isRematch,
  resign,
  startWithThosePresent,
  takeSeat,
  withLobby,
  withVacated,
} from '../../game/lobby.ts';
import { readHistory } from '../../store/games.ts';
import type { GameAnswer } from '../answers.ts';
import type { Caller, Context, GameRequest } from '../context.ts';
import { changeAndAnswer } from '../play/change.ts';
import { outageAt } from '../play/outages.ts';
import { isEvent } from '../play/requestKeys.ts';
import { requireViewer } from '../play/viewers.ts';
import { requireFewLapses } from '../players/absences.ts';
import { requireRoomToWait } from '../players/quotas.ts';
import {
  conflict,
  gameFull,
  Refusal,
  requireBots,
  requireSeat,
  requireSeatNumber,
  requireWaiting,
} from '../refusals.ts';
import {
  checkedSeatOptions,
  seatCaller,
  unlessUnwelcome,
  type PostedSeatOptions,
  type SeatRequest,
} from './seating.ts';
import { admitById } from './tickets.ts';

/** Of those whom the host has removed, only the latest are kept out, since every move pays for the list. */
const MAX_BARRED_AT_TABLE = 10;

export function joinGame(context: Context, request: GameRequest & SeatRequest): Promise<GameAnswer> {
  const { caller } = request;
  // A change of seat begins with a `leave`.
  const isOwn = request.seat === undefined ? isEvent('join') : isEvent('join', 'leave');
  return changeAndAnswer(context, request, isOwn, async (game, now) => {
    const { setup, position } = game.match;
    if (!isQuickMatch(game) || position.holders || seatOf(setup, caller.id) !== null)
      return seatCaller(context, game, request, now);
    await requireFewLapses(context, caller);
    return admitById(context, await seatCaller(context, game, { ...request, walkIn: true }, now), caller.id, now);
  });
}

export function addBot(
  context: Context,
  request: GameRequest & PostedSeatOptions & { level: Level; seat?: Seat },
): Promise<GameAnswer> {
  const { level, seat: askedSeat } = request;
  // The bot may have been unseated since.
  const isOwn = ({ type, seat }: Entry, { match: { setup } }: Game): boolean =>
    type === 'join' && seat === (askedSeat ?? seat) && (botAt(setup, seat ?? 0) ?? level) === level;
  return changeAndAnswer(context, request, isOwn, (game, now) => {
    requireCreator(game, request.caller, 'add a bot');
    const { rules, seats } = game.match.setup;
    requireBots(rules, game.settings.allowBots);
    if (game.rating && !isQuickMatch(game)) throw new Refusal('not-allowed', 'A rated game takes no bots.');
    if (askedSeat !== undefined && botAt(game.match.setup, askedSeat) === level) return game;
    if (!isOpenTable(rules)) requireWaiting(game);
    if (game.rating && peopleOf(game.match.setup).length > 1) {
      throw new Refusal('not-allowed', 'Others are waiting here for a rated game, which takes no bots.');
    }

    const seat = askedSeat ?? firstOpenSeat(game);
    if (seat === null) throw gameFull(game);
    requireSeatNumber(seats, seat);
    if (seats[seat]) throw conflict(game, 'game-full', 'That seat is taken. Choose an open one.');
    const bot = { bot: level, ...checkedSeatOptions(request.seatOptionsUnder?.(rules.contract)) };
    return unlessUnwelcome(() => takeSeat({ ...game, rating: null }, seat, bot, now));
  });
}

/** With `version`, it cannot hit someone who took the seat after the creator looked. */
export function unseatPlayer(
  context: Context,
  request: GameRequest & { seat: Seat; version?: number },
): Promise<GameAnswer> {
  const { seat } = request;
  let { version } = request;
  const isOwn = (entry: Entry): boolean => ['leave', 'resign'].includes(entry.type) && entry.seat === seat;
  return changeAndAnswer(context, request, isOwn, async (game, now) => {
    requireCreator(game, request.caller, 'free a seat');
    const { setup, position } = game.match;
    const occupant = setup.seats[seat];
    if (isQuickMatch(game) && (!position.holders || isPerson(occupant))) {
      throw new Refusal('not-allowed', 'Nobody can be removed from a quick match.');
    }
    // If it loses a race, it must not go on to remove whoever sat down next.
    version ??= position.version;
    const hasMovedOn = position.holders ? (position.holders[seat]?.since ?? 0) > version : version !== position.version;
    if (hasMovedOn && (await wasFreed(context, game, seat, version))) return game;
    if (!position.holders) requireWaiting(game);
    if (hasMovedOn) throw conflict(game, 'stale-version', 'Someone has come or gone since. Look at the seats again.');

    requireSeatNumber(setup.seats, seat);
    if (seat === creatorOf(game))
      throw new Refusal(
        'not-allowed',
        `That is your own seat. Leave ${position.holders ? 'instead' : 'to call the game off'}.`,
      );
    if (!occupant || position.out.includes(seat)) return game;
    // That would fold their hand, and the host would win what they have bet.
    if (position.holders && isPerson(occupant) && game.holds?.some(({ playerId }) => playerId === occupant.playerId))
      throw new Refusal('not-allowed', 'A player with a stake on the table cannot be removed by another.');
    requireRoomToWait(game);
    const barred = [...game.lobby.barred, ...(isPerson(occupant) ? [occupant.playerId] : [])];
    if (position.holders)
      return resign(withLobby(game, { barred: barred.slice(-MAX_BARRED_AT_TABLE) }), seat, now, 'removed');
    return freeSeat(withVacated(withLobby(game, { barred }), seat, 'removed'), seat, now);
  });
}

/** Whether the event after `version` freed that seat, which makes this request a repeat. */
async function wasFreed({ table }: Context, game: Game, seat: Seat, version: number): Promise<boolean> {
  if (version > game.match.position.version) return false;
  const [next] = (await readHistory(table, game, version, 1)).steps;
  return next?.entry.type === 'leave' && next.entry.seat === seat;
}

export function startPlay(context: Context, request: GameRequest): Promise<GameAnswer> {
  return changeAndAnswer(context, request, isEvent('start'), (game, now) => {
    requireCreator(game, request.caller, 'start it');
    if (hasStarted(game)) return game;
    requireWaiting(game);
    if (isQuickMatch(game)) throw new Refusal('not-allowed', 'A quick match starts when every seat is taken.');
    const { name, players } = game.match.setup.rules.contract;
    const present = game.match.setup.seats.filter(isPresent).length;
    if (present < players.min) {
      throw new Refusal('not-allowed', `${name} needs ${players.min} players. Wait for more to join.`);
    }
    if (game.rating && present < 2) {
      throw new Refusal('not-allowed', 'A rated game needs at least two players. Wait for more to join.');
    }
    return startWithThosePresent(game, now);
  });
}

export function leaveGame(context: Context, request: GameRequest): Promise<GameAnswer> {
  const isLeaving = (entry: Entry): boolean =>
    isEvent('leave', 'abandon')(entry) || ('why' in entry && entry.why === 'left');
  return changeAndAnswer(context, request, isLeaving, async (game, now) => {
    await requireViewer(context, game, request.caller);
    const seat = seatOf(game.match.setup, request.caller.id);
    const { holders, out } = game.match.position;
    if (holders) return seat === null || out.includes(seat) ? game : resign(game, seat, now, 'left');
    if (hasStarted(game)) return giveUpOnAbsentee(context, game, seat, now);
    return seat === null || gameStatus(game) === 'finished' ? game : leaveWaitingRoom(game, seat, now);
  });
}

/** Whoever ends the game keeps their seat, so that they can still see what became of it. */
export function leaveWaitingRoom(game: Game, seat: Seat, now: number): Game {
  if (isQuickMatch(game) && peopleOf(game.match.setup).length > 1) return giveUpSeat(game, seat, now);
  const noted = withVacated(game, seat, isPresent(game.match.setup.seats[seat]) ? 'left' : 'declined');
  return endsWithout(game, seat) ? withEvent(noted, 'abandon', seat, now) : freeSeat(noted, seat, now);
}

/** Lets a player abandon a game whose opponent never moves. Resigning would give that opponent the win. */
async function giveUpOnAbsentee(context: Context, game: Game, seat: Seat | null, now: number): Promise<Game> {
  if (gameStatus(game) === 'finished') {
    const hasGivenUp = game.history.steps.some(({ entry }) => entry.type === 'abandon' && entry.seat === seat);
    if (seat !== null && hasGivenUp) return game;
    throw conflict(game, 'game-not-waiting', 'This game is over.');
  }
  const isWaiting = seat !== null && !decisionOf(game.match.position, seat) && !outOf(game.match).includes(seat);
  const clock = isWaiting && firstMoveClock(game);
  if (!clock) throw conflict(game, 'game-not-waiting', 'Play has started. Resign instead.');
  const outage = await outageAt(context, [clock], now);
  const allowedAt = (outage?.until ?? clock.startedAt) + (clock.deadline - clock.startedAt);
  if (now >= allowedAt) return withEvent(game, 'abandon', seat, now);
  const wait = `${Math.ceil((allowedAt - now) / 1000)} s`;
  throw conflict(game, 'game-not-waiting', `Play has started. You can leave in ${wait} if no first move comes.`);
}

/** A game needs its creator, and somebody to play against. Unless it is a rematch, an open seat may yet bring one. */
function endsWithout({ match: { setup }, lobby }: Game, seat: Seat): boolean {
  const mayYetFill = !isRematch(lobby) && setup.seats.includes(null);
  return seat === lobby.creator || (!isPresent(setup.seats[seat]) && peopleOf(setup).length <= 2 && !mayYetFill);
}

function requireCreator(game: Game, caller: Caller, action: string): void {
  if (requireSeat(game, caller) === creatorOf(game)) return;
  const who = game.match.position.holders ? 'has sat here longest' : 'created this game';
  throw new Refusal('not-allowed', `Only the player who ${who} can ${action}.`);
}
