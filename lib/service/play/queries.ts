import { isDeepStrictEqual } from 'node:util';
import { botRandomOf, chooseMove, sightOf, type Bots, type Odds } from '../../engine/bots.ts';
import { decisionOf } from '../../engine/decisions.ts';
import { recordOf, type GameRecord } from '../../engine/record.ts';
import type { Game } from '../../game/game.ts';
import { readHistory } from '../../store/games.ts';
import type { Analysis, GameAnswer, Hint } from '../answers.ts';
import type { Context, CountedRequest, GameRequest, ViewRequest } from '../context.ts';
import { spendHint, spendHistory } from '../players/quotas.ts';
import { conflict, Refusal, requireFinished, requireSeat, requireTurn } from '../refusals.ts';
import { recordSignature, signaturesMatch } from '../signatures.ts';
import { answerWith, currentGame, MAX_EVENTS_SHOWN } from './change.ts';
import { requireViewer } from './viewers.ts';

/** A negative `since` counts back from the last event. */
export async function getGame(context: Context, request: ViewRequest & { since?: number }): Promise<GameAnswer> {
  const game = await currentGame(context, request);
  await requireViewer(context, game, request.caller);
  const { version } = game.match.position;
  const asked = request.since ?? version;
  const since = asked < 0 ? Math.max(0, version + asked, version - MAX_EVENTS_SHOWN) : asked;
  return answerWith(context, request.caller, { game, since });
}

/** A `signature` comes from a notice's `recordPath`, and stands in for a seat. */
export async function getRecord(
  context: Context,
  request: CountedRequest & { signature?: string },
): Promise<GameRecord> {
  const { caller, signature } = request;
  const game = await currentGame(context, request);
  if (signature === undefined) await requireViewer(context, game, caller);
  else if (!signaturesMatch(signature, await recordSignature(context, game))) {
    const detail = '"signature" is not that of this game. Use the `recordPath` of its notice whole.';
    throw new Refusal('not-a-player', detail);
  }
  if (signature === undefined) requireRevealed(game, 'Record');
  requireFinished(game);
  if (signature === undefined) await spendHistory(context, game, request);
  return recordOf(game.match, (await readHistory(context.table, game, 0)).steps);
}

export async function recordPath(context: Context, game: Game): Promise<string> {
  return `/v1/games/${game.id}/record?signature=${await recordSignature(context, game)}`;
}

/** What the hard bot would do, knowing only what the caller knows. */
export async function getHint(context: Context, { id, caller }: GameRequest): Promise<Hint> {
  const game = await currentGame(context, { id, caller });
  const seat = requireSeat(game, caller);
  const bots = botsOf(context, game);
  if (!bots) throw new Refusal('not-allowed', `${game.match.setup.rules.contract.name} has no bot to ask for a hint.`);
  if (!game.settings.hints) throw new Refusal('not-allowed', 'Hints are off in this game.');
  requireTurn(game, seat);
  // A bot must choose some move, so out of turn it would advise every call, however rash.
  if (!decisionOf(game.match.position, seat))
    throw conflict(game, 'not-your-turn', 'Ask for a hint when it is your turn.');

  await spendHint(context, game, caller);
  const sight = sightOf(game.match, seat);
  const odds = solutionOf(context, game)?.odds(sight);
  const move = chooseMove(bots, 'hard', sight, botRandomOf(game.match, seat));
  return { move, ...(odds && { winChance: bestOf(odds).winChance }) };
}

export async function getAnalysis(context: Context, request: CountedRequest): Promise<Analysis> {
  const game = await currentGame(context, request);
  await requireViewer(context, game, request.caller);
  requireRevealed(game, 'analysis');
  const solution = solutionOf(context, game);
  if (!solution) {
    const kind = `${game.match.setup.rules.contract.name} with these players and options`;
    throw new Refusal('not-allowed', `Only a game that is solved exactly can be analysed, and ${kind} is not.`);
  }
  requireFinished(game);
  await spendHistory(context, game, request);

  const { from, steps } = await readHistory(context.table, game, 0);
  const moves = steps.flatMap(({ entry, position }, index) => {
    if (entry.type !== 'move') return [];
    const before = { setup: game.match.setup, position: steps[index - 1]?.position ?? from };
    const odds = solution.odds(sightOf(before, entry.seat));
    const played = odds.find(({ move }) => isDeepStrictEqual(move, entry.move));
    // Only the listed forms of an open move have odds.
    if (!played) return [];
    const best = bestOf(odds);
    const cost = best.winChance - played.winChance;
    const names = { played: played.move.move, best: (cost > 0 ? best : played).move.move };
    return { version: position.version, seat: entry.seat, ...names, winChance: best.winChance, cost };
  });
  return { moves };
}

function requireRevealed({ settings }: Game, what: string): void {
  if (settings.reveal) return;
  throw new Refusal('not-allowed', `This game keeps its seed and all that was hidden, so its ${what} is not shown.`);
}

function botsOf({ games }: Context, { match: { setup } }: Game): Bots | undefined {
  return games.findBots(setup.rules.contract.id, setup.rules.version);
}

function solutionOf(context: Context, game: Game): Bots['solution'] {
  const solution = botsOf(context, game)?.solution;
  return solution?.covers(game.match.setup.seats.length, game.match.setup.options) ? solution : undefined;
}

function bestOf(odds: Odds[]): Odds {
  return odds.reduce((best, other) => (other.winChance > best.winChance ? other : best));
}
