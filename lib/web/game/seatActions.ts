// The actions that start a game, take a seat or give one up.
import type { Game, NewGame, SeatOptions, Summary } from 'parlour/client';
import { calling, type Action } from '../state/actions.ts';
import { hasCode } from '../state/errors.ts';
import { openGame } from '../state/route.ts';
import { newNonce, parlour } from '../state/session.ts';

/** The key makes every repeat of the request give the same game. */
export function startAction(what: string, request: NewGame): Action<Game> {
  const body = { ...request, nonce: newNonce(), ...(request.rated && { hints: false }) };
  return { ...calling(what, 'startGame', body, { idempotencyKey: newNonce() }), done: openGame };
}

/** A refusal goes when its game moves on. An open table does so all the time, so there it stays to be read. */
export function about(game: Summary): Pick<Action<Game>, 'on'> {
  return game.openTable ? {} : { on: game };
}

export function joinAction(game: Summary, wish: { seat?: number; seatOptions?: SeatOptions } = {}): Action<Game> {
  const body = { ...wish, ...(!game.openTable && { nonce: newNonce() }) };
  return { ...calling('your request for a seat', 'joinGame', game.id, body, {}), ...about(game) };
}

export function leaveAction(game: Summary): Action<Game> {
  return { ...calling('word that you are leaving', 'leave', game.id, {}), ...about(game) };
}

/** For a game that may have begun, moved on or ended meanwhile. The game that it gives says which. */
export function leaveIfAllowed(game: Summary): Action<Game> {
  const { send, ...leaving } = leaveAction(game);
  const orLook = (signal: AbortSignal) => (error: unknown) =>
    hasCode(error, 'game-not-waiting') ? parlour.getGame(game.id, {}, { signal }) : Promise.reject(error);
  return { ...leaving, call: undefined, send: (signal) => send(signal).catch(orLook(signal)) };
}
