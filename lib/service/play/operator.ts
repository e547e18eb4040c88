// What an operator does to one game. None of it runs its clocks or its bots first, since those may be what is failing.
import type { FindBots } from '../../engine/bots.ts';
import { guardBots, guardRules } from '../../engine/dev/guard.ts';
import { eventOf, timestamp, type GameEvent } from '../../engine/event.ts';
import { seatOptionsOf } from '../../engine/setup.ts';
import { gameStatus, type Game } from '../../game/game.ts';
import type { Hold } from '../../game/holds.ts';
import { abandon } from '../../game/lobby.ts';
import type { Job } from '../../game/outbox.ts';
import { readMessages } from '../../store/chat.ts';
import { UnreadableGame } from '../../store/envelope.ts';
import { loadGame, readHistory, type StoredGame } from '../../store/games.ts';
import { isTableFailure } from '../../store/table.ts';
import type { ChatMessage, GameSummary } from '../answers.ts';
import type { Context } from '../context.ts';
import { readGameId } from '../ids.ts';
import { presentMessage } from '../live/chat.ts';
import { Refusal } from '../refusals.ts';
import { followUp, retryOnConflict, saveAndPush } from './change.ts';
import { presentSummary } from './present.ts';

export interface Inspection {
  readonly game: GameSummary;
  /** By seat: how many turns in a row the clock has played. */
  readonly misses: readonly number[];
  /** The seats that `beforeSeat` agreed to, and that are not released yet. */
  readonly holds: readonly Hold[];
  readonly events: GameEvent[];
  readonly chat: ChatMessage[];
  readonly owed: { to: Job['to']; type: Job['type']; since: string; retryAt: string | null }[];
  /** What is thrown when its timers, clocks and bots are run now, or when its older events are read. */
  readonly failure: string | null;
  readonly hidden?: { seed: string; state: unknown; seatOptions: (object | null)[] };
}

/** Changes nothing. Throws `UnreadableGame` for a game that does not load. */
export async function inspectGame(context: Context, id: string, reveal: boolean): Promise<Inspection> {
  const { game } = await findStored(context, id);
  let failure = whyStuck(context, game);
  const noteFailure = (error: unknown): null => {
    if (isTableFailure(error)) throw error;
    failure ??= whyUnreadable(error);
    return null;
  };
  const { steps } = (await readHistory(context.table, game, 0).catch(noteFailure)) ?? game.history;
  const { setup, position } = game.match;
  const seatOptions = setup.seats.map((occupant, seat) => occupant && seatOptionsOf(setup, seat));
  return {
    game: presentSummary(game, undefined, context.now()),
    misses: setup.seats.map((_, seat) => game.misses?.[seat] ?? 0),
    holds: game.holds ?? [],
    events: steps.map((step) => eventOf(step, reveal ? 'record' : null)),
    chat: (await readMessages(context.table, game.id, 0)).messages.map((message) => presentMessage(game, message)),
    owed: game.outbox.map(({ to, type, at, retryAt }) => {
      return { to, type, since: timestamp(at), retryAt: retryAt === null ? null : timestamp(retryAt) };
    }),
    failure,
    ...(reveal && { hidden: { seed: setup.seed, state: position.state, seatOptions } }),
  };
}

/** It takes no account of outages, which only put a failure off. */
function whyStuck(context: Context, game: Game): string | null {
  const failureOf = (...args: [Context, Game]): string | null => {
    try {
      followUp(...args, context.now());
      return null;
    } catch (error) {
      return whyUnreadable(error);
    }
  };
  const failure = failureOf(context, game);
  if (failure === null) return null;
  // The guard names the function that failed. It comes second, since it also refuses things that a stage gets by with.
  const { games } = context;
  const findBots: FindBots = (id, version) => {
    const bots = games.findBots(id, version);
    return bots && guardBots(bots);
  };
  const setup = { ...game.match.setup, rules: guardRules(game.match.setup.rules) };
  return (
    failureOf({ ...context, games: { ...games, findBots } }, { ...game, match: { ...game.match, setup } }) ?? failure
  );
}

/** A game that is over already is left as it is. */
export async function abandonGame(context: Context, typedId: string): Promise<Game> {
  const id = readGameId(typedId);
  const end = (game: Game): Game => (gameStatus(game) === 'finished' ? game : abandon(game, context.now()));
  return (id && (await amendGame(context, id, end))) || noGame(context, typedId);
}

/** Gives the game as it is then stored, or undefined if it is gone. */
export function amendGame(context: Context, id: string, change: (game: Game) => Game): Promise<Game | undefined> {
  return retryOnConflict(context, async () => {
    const stored = await loadGame(context, id);
    if (!stored) return undefined;
    const game = change(stored.game);
    return game === stored.game ? game : ((await saveAndPush(context, stored, game))?.game ?? null);
  });
}

export async function findStored(context: Context, typedId: string): Promise<StoredGame> {
  const id = readGameId(typedId);
  return (id && (await loadGame(context, id))) || noGame(context, typedId);
}

function noGame({ table }: Context, typedId: string): never {
  throw new Refusal('not-found', `There is no game ${JSON.stringify(typedId)} in the table ${table.name}.`);
}

/** With what a deployed stage keeps from its log, since whoever may run this can read the table. */
export function whyUnreadable(error: unknown): string {
  const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
  if (!(error instanceof UnreadableGame) || !error.secretCause) return messageOf(error);
  const { entry, secretCause } = error;
  const place = entry
    ? `Entry ${entry.version}, ${entry.type}${entry.seat === null ? '' : ` by seat ${entry.seat}`}, fails: `
    : '';
  return `${error.message} ${place}${messageOf(secretCause)}`;
}
