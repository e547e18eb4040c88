// `parlour inspect`, `parlour record` and `parlour end`.
import { hasConfig } from '../build/places.ts';
import type { GameEvent } from '../engine/event.ts';
import { seatHoldersOf, type SeatHolder } from '../engine/record.ts';
import type { Rules } from '../engine/rules.ts';
import { gameStatus, type Game } from '../game/game.ts';
import { StartFailure } from '../local/startup.ts';
import { discardGame } from '../service/backend/claims.ts';
import { readGameId } from '../service/ids.ts';
import { findStored, inspectGame, whyUnreadable, type Inspection } from '../service/play/operator.ts';
import { Refusal } from '../service/refusals.ts';
import { UnreadableGame } from '../store/envelope.ts';
import { describeMessage, labelled, quoted } from './lines.ts';
import type { Operation, Output } from './operate.ts';
import { describeStay, staysIn } from './stays.ts';
import { timeKindOf } from './verify.ts';

export async function inspect({ context, id, flags }: Operation): Promise<Output> {
  try {
    const inspection = await inspectGame(context, id, flags.reveal ?? false);
    const rules = context.games.findRules(inspection.game.rules, inspection.game.rulesVersion) as Rules;
    const json = { id: inspection.game.id, loads: true, ...inspection, stays: staysIn(inspection.events) };
    return { text: describe(inspection, rules), json };
  } catch (error) {
    if (!(error instanceof UnreadableGame)) throw error;
    const why = whyUnreadable(error);
    return { text: why, json: { id: error.gameId, loads: false, why, entry: error.entry ?? null } };
  }
}

/** The operator gets it whatever the game's `visibility` and `reveal`. */
export async function record({ server, id }: Operation): Promise<Output> {
  const json = await server.record(id).catch((error: unknown) => {
    if (error instanceof Refusal && error.code === 'game-not-finished')
      throw new StartFailure(`Game ${readGameId(id)} is not over, so it has no Record yet.`);
    throw error instanceof UnreadableGame ? new Refusal('not-allowed', whyUnreadable(error)) : error;
  });
  return { text: JSON.stringify(json), json };
}

export async function end(operation: Operation): Promise<Output> {
  const { server, context, confirm } = operation;
  let game: Game;
  try {
    ({ game } = await findStored(context, operation.id));
  } catch (error) {
    if (!(error instanceof UnreadableGame)) throw error;
    return deleteUnreadable(operation, error);
  }
  const { id, rules } = game.match.setup;
  if (gameStatus(game) !== 'finished') {
    const names = seatHoldersOf(game.match).flatMap((holder) => holder?.name ?? []);
    await confirm(`Abandon ${id}, a game of ${rules.contract.name} with ${names.join(', ')}?`);
    // Rules whose `view` throws fail the answer, and not the ending.
    const failure = await server.endGame(id).catch((error: unknown) => error);
    const { result } = (await findStored(context, id)).game.match.position;
    if (!result) throw failure;
    if (result.reason === 'abandoned') return { text: `Game ${id} is abandoned.`, json: { id, outcome: 'abandoned' } };
  }
  return { text: `Game ${id} is over already.`, json: { id, outcome: 'over-already' } };
}

async function deleteUnreadable({ context, flags, confirm }: Operation, error: UnreadableGame): Promise<Output> {
  const { gameId: id, lacksRules } = error;
  // In the wrong folder, every game of a project looks as if it did not load.
  if (lacksRules && !flags.config && !hasConfig()) {
    throw new StartFailure(`${error.message} There is no config here. Run this in the project, or give --config.`);
  }
  await confirm(`${whyUnreadable(error)}\nDelete it for good?`);
  await discardGame(context, id);
  return { text: `Game ${id} did not load, and is deleted.`, json: { id, outcome: 'deleted' } };
}

function describe({ game, misses, holds, events, chat, owed, failure, hidden }: Inspection, rules: Rules): string {
  const { options, visibility, hints, turnSeconds, rated, quickMatch, reveal, awaiting, deadline, result } = game;
  const { bankSeconds, incrementSeconds, missesAllowed, botSeconds, banks, timers, dueAt, now } = game;
  const { allowBots, metadata } = game;
  const times = {
    turnSeconds,
    ...(bankSeconds !== null && { bankSeconds, incrementSeconds }),
    ...(rules.defaultMove && { missesAllowed }),
    ...(botSeconds > 0 && { botSeconds }),
  };
  return labelled([
    [
      'Game',
      `${game.id}, ${game.rules} version ${game.rulesVersion}, ${game.openTable ? 'an open table ' : ''}created ${game.createdAt}`,
    ],
    ['Settings', fields({ ...options, visibility, hints, ...times, rated, quickMatch, reveal, allowBots })],
    ['Metadata', ...(metadata === null ? [] : [JSON.stringify(metadata)])],
    ['Status', `${game.status}  ${fields(result ?? { awaiting, deadline })}`],
    ['Due', ...(dueAt === null ? [] : [describeTime(dueAt, now)])],
    ['Timers', ...Object.entries(timers).map(([name, at]) => `${name}  ${describeTime(at, now)}`)],
    [
      'Seats',
      ...game.seats.map((holder, seat) =>
        describeSeat(holder, seat, banks?.[seat], misses[seat], hidden?.seatOptions[seat]),
      ),
    ],
    ['Holds', ...holds.map(({ seatId, playerId }) => `${seatId} for ${playerId}`)],
    ['Stays', ...staysIn(events).map(describeStay)],
    ['Failure', ...(failure === null ? [] : [failure])],
    ['Outbox', ...owed.map(({ to, type, ...times }) => `${type} to ${to}  ${fields(times)}`)],
    ['Events', ...events.map((event) => describeEvent(event, rules))],
    ['Chat', ...chat.map(describeMessage)],
    ['Hidden', ...(hidden ? [`seed=${hidden.seed}`, `state=${JSON.stringify(hidden.state)}`] : [])],
  ]);
}

function describeTime(at: string, now: string): string {
  const seconds = Math.round((Date.parse(at) - Date.parse(now)) / 1000);
  return `${at}, ${seconds < 0 ? `${-seconds} s overdue` : `in ${seconds} s`}`;
}

function describeSeat(
  holder: SeatHolder | null,
  seat: number,
  bank?: number,
  misses?: number,
  seatOptions?: object | null,
): string {
  if (!holder) return `${seat}  open`;
  const notes = [
    holder.playerId,
    holder.reserved && 'invited',
    holder.out && 'out',
    bank !== undefined && !holder.bot && `${bank} s in the bank`,
    misses && `missed ${misses} in a row`,
    fields(seatOptions ?? {}),
  ];
  return [String(seat), quoted(holder.name), ...notes].filter(Boolean).join('  ');
}

function describeEvent(event: GameEvent, rules: Rules): string {
  const { version, at, type, ...rest } = event;
  const kind = timeKindOf(event, rules);
  const words = { timer: `timer ${type} fired`, timedOut: `${type}, played by the clock`, undo: 'move taken back' };
  const shown = kind === 'timedOut' ? { ...rest, timedOut: null } : rest;
  return `${version}  ${at}  ${kind ? words[kind] : type}  ${fields(shown)}`.trimEnd();
}

function fields(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value != null);
  return given.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(' ');
}
