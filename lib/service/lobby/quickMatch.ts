import { defaultOptions } from '../../engine/contract.ts';
import { outOf } from '../../engine/decisions.ts';
import { gameStatus, type Game } from '../../engine/game.ts';
import type { WideRules } from '../../engine/rules.ts';
import type { GamePlan } from '../../engine/seating.ts';
import { seatOf } from '../../engine/setup.ts';
import { loadGame, type StoredGame } from '../../store/games.ts';
import { raiseFront, readFront, readTicket } from '../../store/queue.ts';
import type { GameAnswer } from '../answers.ts';
import type { Caller, Context } from '../context.ts';
import { deriveGameId, newSeed } from '../ids.ts';
import { answerWith, catchUp, commit, unlessGameFails, untilNoConflict, type Change } from '../play/change.ts';
import { Refusal } from '../refusals.ts';
import { createGame, currentRules, personOf, seatCaller, type SeatRequest } from './newGame.ts';

const SETTINGS = { visibility: 'public', hints: false, turnSeconds: 60 } as const;

/** Bounds the reads of a quick match, for a player who keeps joining more of them from the lobby. */
const MAX_EARLIER = 10;

interface MatchRequest extends SeatRequest {
  readonly rules: WideRules;
  readonly waitMs: number;
}

/** A game for the caller, one that is closed to them, or null for a lost race. */
type SearchResult = Change | 'closed' | null;

/**
 * The quick matches of a game are numbered, and each number has a fixed id. Everyone searches up from the front of that
 * queue and skips none, so two requests of one player meet in the same game, and two players cannot miss each other.
 */
export async function quickMatch(
  context: Context,
  asked: SeatRequest & { rules: string; waitSeconds: number },
): Promise<GameAnswer> {
  const rules = currentRules(context, asked.rules);
  const { name, players } = rules.contract;
  if (players.min > 2 || players.max < 2) throw new Refusal('not-allowed', `${name} is not a game for two players.`);

  const request = { ...asked, rules, waitMs: asked.waitSeconds * 1000 };
  return answerWith(context, request.caller, await untilNoConflict(context, () => searchQueue(context, request)));
}

async function searchQueue(context: Context, request: MatchRequest): Promise<Change | null> {
  const { table } = context;
  const { id: rules } = request.rules.contract;
  // In this order: a seat in a game behind the front was taken, with its ticket, before the front was read.
  const front = await readFront(table, rules);
  const ticket = await readTicket(table, rules, request.caller.id);
  let found: SearchResult = 'closed';
  for (const place of ticket)
    if (found === 'closed' && place < front) found = await tryPlace(context, request, place, false);
  for (let place = front; found === 'closed'; place++) {
    if (place > front) await raiseFront(table, rules, place);
    found = await tryPlace(context, request, place, true);
  }
  return found;
}

async function tryPlace(
  context: Context,
  request: MatchRequest,
  place: number,
  mayCreate: boolean,
): Promise<SearchResult> {
  const { caller, rules } = request;
  const { id, stored: loaded } = await loadPlace(context, rules.contract.id, place);
  const now = context.now();
  if (loaded === 'failed' || (!loaded && !mayCreate)) return 'closed';
  if (!loaded) {
    const game = await createGame(context, caller, planOf(id, place, request));
    return game && { game, since: 0 };
  }

  const stored = await unlessGameFails(context, catchUp(context, loaded, now));
  if (stored === 'failed') return 'closed';
  if (!stored) return null;
  const { game } = stored;
  const since = game.position.version;
  if (gameStatus(game) !== 'waiting') return isPlaying(game, caller) ? { game, since } : 'closed';

  const seated = await seatCaller(context, game, request, now);
  const saved = await commit(context, stored, { ...seated, waitUntil: now + request.waitMs });
  return saved && { game: saved.game, since };
}

function planOf(id: string, queuePlace: number, { caller, nonce, rules, waitMs }: MatchRequest): GamePlan {
  const seats = [personOf(caller, nonce), null];
  const setup = { id, rules, options: defaultOptions(rules.contract), seed: newSeed(), seats };
  return { setup, settings: SETTINGS, waitMs, queuePlace, rated: true };
}

interface Place {
  readonly id: string;
  /** Null if nobody has made the game yet, or it has been deleted. */
  readonly stored: StoredGame | null | 'failed';
}

/** The quick match with that number. One damaged game must not block the queue for everyone. */
async function loadPlace(context: Context, rules: string, place: number): Promise<Place> {
  const id = await deriveGameId(context, 'quick', rules, place);
  return { id, stored: await unlessGameFails(context, loadGame(context.table, id, context.games.findRules)) };
}

/** A co-operative game goes on without a player who is out, and must not keep them from another. */
function isPlaying(game: Game, caller: Caller): boolean {
  const seat = seatOf(game.setup, caller.id);
  return gameStatus(game) === 'active' && seat !== null && !outOf(game).includes(seat);
}

/** The quick matches that the caller is still playing, which their ticket must keep if they join this game by its id. */
export async function earlierMatches(context: Context, game: Game, caller: Caller): Promise<number[]> {
  if (game.queuePlace === null || gameStatus(game) !== 'waiting') return [];
  const rules = game.setup.rules.contract.id;
  const places = await readTicket(context.table, rules, caller.id);
  const games = await Promise.all(places.map((place) => loadPlace(context, rules, place)));
  const isInPlay = ({ stored }: Place): boolean => !!stored && stored !== 'failed' && isPlaying(stored.game, caller);
  return places.filter((_, index) => games[index] && isInPlay(games[index])).slice(0, MAX_EARLIER);
}
