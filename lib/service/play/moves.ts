import { advance } from '../../engine/advance.ts';
import { isOpenMove, type CompleteContract, type Move } from '../../engine/contract.ts';
import { decisionOf, outOf } from '../../engine/decisions.ts';
import { seatHeldBy } from '../../engine/openTable.ts';
import type { Outcome } from '../../engine/outcome.ts';
import type { MoveEntry, Position, Step, UndoEntry } from '../../engine/position.ts';
import type { Seat } from '../../engine/rules.ts';
import { seatOf } from '../../engine/setup.ts';
import { stepsAfter, withStep, type Game } from '../../game/game.ts';
import { resign } from '../../game/lobby.ts';
import { readHistory, type StoredGame } from '../../store/games.ts';
import { hasHeldSeat } from '../../store/holders.ts';
import { argumentBytes, MAX_ARGUMENT_BYTES } from '../../store/storable.ts';
import { isSameValue } from '../../store/values.ts';
import type { GameAnswer } from '../answers.ts';
import type { Caller, Context, GameRequest } from '../context.ts';
import { pushAgain, pushToWatchers } from '../live/push.ts';
import { conflict, Refusal, requireActive, requireSeat, requireTurn } from '../refusals.ts';
import {
  answerWith,
  catchUp,
  changeAndAnswer,
  changeGame,
  findGame,
  followUp,
  retryOnConflict,
  save,
} from './change.ts';
import { isEvent, keyedVersion, keyReused, withKey } from './requestKeys.ts';

export interface PostedMove {
  readonly version?: number;
  /** Games share a route, so what was posted has a meaning only under the contract of the game that is loaded. */
  parse(contract: CompleteContract): Outcome<Move>;
}

/** How many events are read at a time in search of a seat's next move. Those of the game's own item cost no read. */
const SEARCH_STEPS = 256;

/** Longer than a client goes on retrying. */
const RETRY_MS = 120_000;

/** A move, from the load to the answer. If another write gets in first, it begins again from the load. */
export function makeMove(context: Context, request: GameRequest & PostedMove): Promise<GameAnswer> {
  const { caller } = request;
  // Kept from one attempt to the next, so that a lost race cannot play the move twice.
  let seenVersion = request.version;
  return retryOnConflict(context, async () => {
    // Load the game, and store whatever fell due before this move came.
    const loaded = await findGame(context, request);
    const now = context.now();
    const stored = await catchUp(context, loaded, now);
    if (!stored) return null;

    // A move on a version that has passed is a repeat, which changes nothing, or else it is refused.
    const { game } = stored;
    const { setup } = game.match;
    const versionOfKey = keyedVersion(game, request);
    const seat = (await formerSeat(context, game, caller, versionOfKey ?? seenVersion)) ?? requireSeat(game, caller);
    const move = request.parse(setup.rules.contract);
    const since = versionOfKey ?? seenVersion ?? versionFound(loaded.game, game, seat);
    seenVersion = since;
    if (versionOfKey !== undefined || !mayMoveOn(game, seat, since)) {
      const isRepeat =
        move.ok && !satDownSince(game, caller, since) && (await wasMade(context, game, seat, move.value, since));
      if (isRepeat) return answerRepeat(context, request, stored, since);
      requireSeat(game, caller);
      throw versionOfKey === undefined ? staleVersion(game, since) : keyReused();
    }

    // Apply the move, and let the bots and any timers of 0 seconds follow it.
    requireTurn(game, seat);
    if (!move.ok) throw new Refusal('illegal-move', move.reason);
    const moved = withStep(game, applyMove(game, { type: 'move', seat, at: now, move: move.value }));
    const replied = followUp(context, withKey(game, moved, request), now);

    // Save it unless the game has changed since the load, push it to the watchers, and show the caller their view.
    const saved = await save(context, stored, replied);
    if (!saved) return null;
    await pushToWatchers(context, saved, game);
    return answerWith(context, caller, { game: saved.game, since });
  });
}

/** Like a move, it names a version, and so is safe to repeat. */
export async function undoLastMove(context: Context, request: GameRequest & { version: number }): Promise<GameAnswer> {
  const { caller, version } = request;
  let isRepeat = false;
  const stored = await changeGame(context, request, async (game, now) => {
    const seat = requireSeat(game, caller);
    if (!mayMoveOn(game, seat, version)) {
      isRepeat =
        !satDownSince(game, caller, version) &&
        (await nextActionOf(context, game, seat, version))?.entry.type === 'undo';
      if (isRepeat) return game;
      throw staleVersion(game, version);
    }
    const step = advance(game.match.setup, game.match.position, { type: 'undo', seat, at: now });
    if (!step.ok) throw new Refusal('not-allowed', step.reason);
    return withStep(game, step.value);
  });
  if (isRepeat) return answerRepeat(context, request, stored, version);
  return answerWith(context, caller, { game: stored.game, since: version });
}

async function answerRepeat(
  context: Context,
  { caller }: GameRequest,
  stored: StoredGame,
  since: number,
): Promise<GameAnswer> {
  const { game } = stored;
  // The first request may have failed between storing its change and telling anyone.
  if (context.now() - game.match.position.at < RETRY_MS) await pushAgain(context, stored, since);
  return answerWith(context, caller, { game, since });
}

/** A move may cost a player their seat at an open table, and they must still be able to repeat it. */
async function formerSeat({ table }: Context, game: Game, caller: Caller, version = Infinity): Promise<Seat | null> {
  const { setup, position } = game.match;
  if (!position.holders || version >= position.version || seatOf(setup, caller.id) !== null) return null;
  return seatHeldBy((await readHistory(table, game, version, 1)).from, caller.id);
}

/** What was done in their seat at an open table before then is no repeat of theirs. */
function satDownSince({ match: { position } }: Game, caller: Caller, version: number): boolean {
  return position.holders?.some((holder) => holder?.playerId === caller.id && holder.since > version) ?? false;
}

/** For a move that names no version. If the clock has just played for its seat, it was meant for the turn that is lost. */
function versionFound(loaded: Game, game: Game, seat: Seat): number {
  const { version } = loaded.match.position;
  const isLate = stepsAfter(game, version).some(({ entry }) => 'timedOut' in entry && entry.seat === seat);
  return isLate ? version : game.match.position.version;
}

function staleVersion(game: Game, version: number): Refusal {
  return conflict(game, 'stale-version', `The game is not at version ${version}. Look at it again before you move.`);
}

/** Others may move while a seat thinks, so it may name any version since the game began to wait for it. */
function mayMoveOn({ match: { position } }: Game, seat: Seat, version: number): boolean {
  const opened = position.out.includes(seat) ? undefined : decisionOf(position, seat)?.version;
  return version >= (opened ?? position.version) && version <= position.version;
}

function applyMove({ match: { setup, position } }: Game, entry: MoveEntry): Step {
  const { contract } = setup.rules;
  const step = advance(setup, position, entry);
  // A legal move is measured as it will be stored. An illegal one is measured only if it is free-form (`open`).
  const { move } = step.ok ? (step.value.entry as MoveEntry) : entry;
  const bytes = step.ok || isOpenMove(contract, move.move) ? argumentBytes(contract, move) : 0;
  if (bytes > MAX_ARGUMENT_BYTES) {
    throw new Refusal('too-large', `The move's arguments take ${bytes} bytes, and the limit is ${MAX_ARGUMENT_BYTES}.`);
  }
  if (!step.ok) throw new Refusal('illegal-move', step.reason);
  return step.value;
}

/** The version is the idempotency key: the seat's first move after it says whether this is a repeat. */
async function wasMade(context: Context, game: Game, seat: Seat, move: Move, version: number): Promise<boolean> {
  const { entry, before } = (await nextActionOf(context, game, seat, version)) ?? {};
  // The clock may have made the move, or the bot that stood in after the player left.
  if (!before || entry?.type !== 'move' || entry.timedOut || before.out.includes(seat)) return false;
  // Playing it again fills in its optional arguments as they were filled in then.
  const again = advance(game.match.setup, before, { ...entry, move });
  return again.ok && isSameValue(again.value.entry, entry);
}

/** The seat's first move or undo after that version, unless it was freed first. */
async function nextActionOf(
  { table }: Context,
  game: Game,
  seat: Seat,
  version: number,
): Promise<{ entry: MoveEntry | UndoEntry; before: Position } | undefined> {
  const { setup, position } = game.match;
  // If one seat moves at a time, the move on a version is the very next entry.
  const end = setup.rules.awaiting || position.holders ? position.version : Math.min(version + 1, position.version);
  if (!position.holders && !position.moved.includes(seat)) return undefined;
  for (let since = version; since < end; since += SEARCH_STEPS) {
    const { from, steps } = await readHistory(table, game, since, Math.min(SEARCH_STEPS, end - since));
    for (const [index, { entry }] of steps.entries()) {
      if (position.holders && entry.type === 'leave' && entry.seat === seat) return undefined;
      const isAction = entry.type === 'move' || entry.type === 'undo';
      if (isAction && entry.seat === seat) return { entry, before: steps[index - 1]?.position ?? from };
    }
  }
  return undefined;
}

export function resignGame(context: Context, request: GameRequest): Promise<GameAnswer> {
  return changeAndAnswer(context, request, isEvent('resign'), async (game, now) => {
    const { caller } = request;
    if (seatOf(game.match.setup, caller.id) === null && (await hasHeldSeat(context.table, game, caller.id)))
      return game;
    const seat = requireSeat(game, caller);
    if (outOf(game.match).includes(seat)) return game;
    requireActive(game);
    return resign(game, seat, now);
  });
}
