// Who is in a game's seats, and the actions that take a seat or give one up.
import type { Game, GameEvent, NewGame, SeatOptions, Summary } from 'parlour/client';
import { rulesEntry } from '../project.ts';
import { calling, type Action } from '../state/actions.ts';
import { hasCode } from '../state/errors.ts';
import { openGame } from '../state/route.ts';
import { newNonce, parlour } from '../state/session.ts';
import { nameAt, nameOf, type Seating } from './wording.ts';

export function seatedCount({ seats }: Seating): number {
  return seats.filter((holder) => holder && !holder.reserved).length;
}

/** Whether the game is under way and the viewer is still in it. */
export function isPlaying({ status, seats, you }: Pick<Summary, 'status' | 'seats' | 'you'>): boolean {
  return status === 'active' && you !== null && !seats[you]?.out;
}

/** Whether an open table stands still until somebody comes. A timer that only frees a seat may be running meanwhile. */
export function isShortOfPlayers(game: Summary): boolean {
  if (!game.openTable || game.status !== 'active' || game.turn !== null) return false;
  return Object.keys(game.timers).length === 0 || seatedCount(game) < (rulesEntry(game.rules)?.players.min ?? 0);
}

/** Whether a seat is being kept for the viewer, by an invitation or a rematch. */
export function isInvited({ seats, you }: Seating): boolean {
  return you !== null && !!seats[you]?.reserved;
}

/** Who has gone from a waiting game, and how. `viewer` is a player's id, since one who has gone has no seat. */
export function describeVacated({ vacated = [] }: Summary, viewer: string | undefined): string[] {
  return vacated.map(({ playerId, name, how }) => {
    const isViewer = !!playerId && playerId === viewer;
    const who = isViewer ? 'You' : playerId ? nameOf({ name }) : name;
    return how === 'removed' ? `${who} ${isViewer ? 'were' : 'was'} removed.` : `${who} ${how}.`;
  });
}

/** Players change seats in a rematch. A name may end in a seat number, so it is taken from the game on the screen. */
export function nameOnScreen(onScreen: Seating, game: Seating, seat: number | null): string {
  const playerId = game.seats[seat ?? -1]?.playerId;
  const place = onScreen.seats.findIndex((holder) => playerId && holder?.playerId === playerId);
  return place < 0 ? nameAt(game, seat) : nameAt(onScreen, place);
}

/** Why a game ended before it began. On the page of the one `before`, players have the names that they have there. */
export function whyCalledOff(game: Summary, events: readonly GameEvent[], before?: Seating): string {
  const seat = events.findLast(({ type }) => type === 'abandon')?.seat ?? null;
  const who = nameOnScreen(before ?? game, game, seat);
  const wasUnanswered = game.seats.some((holder) => holder?.reserved);
  const offer = game.rematch ? 'offer of a rematch' : 'invitation';
  if (seat === null) return wasUnanswered ? `The ${offer} lapsed.` : 'Its seats were not filled in time.';
  if (game.seats[seat]?.reserved) return `${who} declined the ${game.rematch ? 'rematch' : 'invitation'}.`;
  return wasUnanswered ? `${who} withdrew the ${offer}.` : `${who} called it off before play began.`;
}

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
