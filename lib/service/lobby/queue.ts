// Where a queue sends its callers, and the games that it makes. It only spreads them out: who sits where is decided by the games and the tickets.
import { defaultOptions } from '../../engine/contract.ts';
import { outOf } from '../../engine/decisions.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { botAt, isOpenTable, seatOf } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import type { GamePlan } from '../../game/lobby.ts';
import { hasClock, settingsOf } from '../../game/settings.ts';
import {
  correctNext,
  drawNumber,
  raiseFront,
  raiseNext,
  readQueue,
  type Place,
  type Queue,
  type QueueState,
  type StoredTicket,
} from '../../store/queue.ts';
import type { Caller, Context } from '../context.ts';
import { newSeed } from '../ids.ts';
import { hasTooManyEvents } from '../players/quotas.ts';
import { personOf, type SeatRequest } from './seating.ts';

/** Long enough for those who drew the other numbers of a game to have sat down in it. */
const ARRIVAL_MS = 2000;
/** No request lasts this long, so none is still acting on a ticket that is older. */
const TICKET_IN_USE_MS = 30_000;
/** For a game whose contract gives it no clock. Strangers must not be able to keep each other waiting. */
const TURN_SECONDS = 60;

export async function draw({ table }: Context, queue: Queue): Promise<QueueState> {
  for (;;) {
    const drawn = await drawNumber(table, queue);
    const firstAtFront = drawn.front * queue.players;
    if (drawn.next >= firstAtFront) return drawn;
    // Seats were taken with no number, such as by the game's id.
    await raiseNext(table, queue, firstAtFront);
  }
}

/**
 * The first place to try. In a crowd it is the one that the number names, so only that game's few players race. In a
 * quiet queue it is the front, so a seat that was left, or whose number went unused, is filled by the next to come.
 */
export function startOf(queue: Queue, state: QueueState): number {
  return isQuiet(queue, state) ? state.front : Math.floor(state.next / queue.players);
}

function isQuiet({ players }: Queue, { front, next }: QueueState): boolean {
  return next < (front + 2) * players;
}

/** Whether a waiting game has a seat that nobody is coming for, since the queue now sends its callers elsewhere. */
export async function isPassedOver(context: Context, game: Game): Promise<boolean> {
  if (context.now() - game.match.position.at < ARRIVAL_MS || hasBot(game)) return false;
  if (hasTooManyEvents(game)) return true;
  const queue = queueOf(game);
  const place = game.lobby.queuePlace ?? 0;
  const start = startOf(queue, await readQueue(context.table, queue));
  // With the front left behind, the last few of a crowd would each draw a place further on, and chase each other.
  if (start > place) await raiseFront(context.table, queue, place + 1);
  return start !== place;
}

/** Such a game is not rated, so the queue sends nobody else to it. */
export function hasBot({ match: { setup } }: Game): boolean {
  return setup.seats.some((_, seat) => botAt(setup, seat));
}

/** Tells the queue of a seat that was just taken. Best effort, as the seat is stored and later callers mend the rest. */
export async function noteSeat(context: Context, game: Game, drawn: QueueState | undefined): Promise<void> {
  const { table } = context;
  const queue = queueOf(game);
  const place = game.lobby.queuePlace ?? 0;
  const isFull = gameStatus(game) !== 'waiting';
  const front = isFull ? place + 1 : place;
  try {
    if (drawn && isQuiet(queue, drawn)) {
      const next = place * queue.players + game.match.setup.seats.filter(Boolean).length;
      if (next !== drawn.next + 1) await correctNext(table, queue, drawn.next + 1, next);
      if (front > drawn.front) await raiseFront(table, queue, front);
    } else if (isFull) {
      // Only the last games of a crowd move the front, since the item takes far fewer writes than reads.
      const state = await readQueue(table, queue);
      if (front > state.front && isQuiet(queue, { ...state, front })) await raiseFront(table, queue, front);
    }
  } catch (error) {
    context.report(error);
  }
}

export function queueOf({ match: { setup } }: Game): Queue {
  return { rules: setup.rules.contract.id, players: setup.seats.length };
}

export function isInUse(context: Context, ticket: StoredTicket): boolean {
  return context.now() - ticket.writtenAt < TICKET_IN_USE_MS;
}

/** A game that goes on without a player who is out must not keep them from another. */
export function isPlaying(game: Game, caller: Caller): boolean {
  const seat = seatOf(game.match.setup, caller.id);
  return gameStatus(game) === 'active' && seat !== null && !outOf(game.match).includes(seat);
}

/** The game that the first to come to a place makes. */
export function planAt(id: string, { players, place }: Place, rules: CompleteRules, request: SeatRequest): GamePlan {
  const { contract } = rules;
  const creator = personOf(request.caller, request.nonce, request.seatOptionsUnder?.(contract));
  const seats = [creator, ...Array<null>(players - 1).fill(null)];
  const setup = { id, rules, options: defaultOptions(contract), seed: newSeed(), seats };
  const usual = settingsOf(contract);
  const turnSeconds = hasClock(usual) ? usual.turnSeconds : TURN_SECONDS;
  const settings = { ...usual, turnSeconds, visibility: 'public', hints: false } as const;
  return { setup, settings, queuePlace: place, rated: !isOpenTable(rules) };
}
