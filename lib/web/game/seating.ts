// Who is in a game's seats, and the actions that take a seat or give one up.
import type { Game, GameEvent, Summary } from 'parlour/client';
import { LIFE_EVENTS } from '../../engine/position.ts';
import type { Action } from '../state/actions.ts';
import { asPlayer, newNonce, parlour } from '../state/session.ts';
import type { GameWatch } from './useGame.ts';
import { nameAt, type Seating } from './wording.ts';

export function seatedCount({ seats }: Seating): number {
  return seats.filter((holder) => holder && !holder.reserved).length;
}

/** Whether the game is under way and the viewer is still in it. */
export function isPlaying({ status, seats, you }: Pick<Summary, 'status' | 'seats' | 'you'>): boolean {
  return status === 'active' && you !== null && !seats[you]?.out;
}

/** The people who are in the game, and have made no move in it. */
export function neverMoved({ seats }: Seating, events: readonly GameEvent[]): number[] {
  const moves = events.filter(({ type }) => !LIFE_EVENTS.some((name) => name === type));
  const isPerson = (seat: number): boolean => !seats[seat]?.bot && !seats[seat]?.out;
  return [...seats.keys()].filter((seat) => isPerson(seat) && !moves.some((move) => move.seat === seat));
}

/** Whether a seat in a rematch is being kept for the viewer. */
export function isInvited({ seats, you }: Seating): boolean {
  return you !== null && !!seats[you]?.reserved;
}

/** A sentence for each person or bot that came or went between two states of a waiting room. */
export function describeSeatChanges(before: Seating, after: Seating): string {
  return after.seats
    .flatMap((now, seat) => {
      const then = before.seats[seat];
      const isSame = then?.playerId === now?.playerId && then?.bot === now?.bot;
      const went = then && !isSame && `${nameAt(before, seat)} ${then.reserved ? 'declined' : 'left'}.`;
      const came = now && !now.reserved && (!isSame || then?.reserved) && `${nameAt(after, seat)} sat down.`;
      return [went, came].filter(Boolean);
    })
    .join(' ');
}

/** Players change seats in a rematch. A name may end in a seat number, so it is taken from the game on the screen. */
export function nameOnScreen(onScreen: Seating, game: Seating, seat: number | null): string {
  const playerId = game.seats[seat ?? -1]?.playerId;
  const place = onScreen.seats.findIndex((holder) => playerId && holder?.playerId === playerId);
  return place < 0 ? nameAt(game, seat) : nameAt(onScreen, place);
}

/** Why a game ended before it began, for a page that shows the game `onScreen`. */
export function whyCalledOff(game: Summary, events: readonly GameEvent[], onScreen: Seating = game): string {
  const seat = events.findLast(({ type }) => type === 'abandon')?.seat ?? null;
  const who = nameOnScreen(onScreen, game, seat);
  const isRematch = game.seats.some((holder) => holder?.reserved);
  if (seat === null) return isRematch ? 'The offer of a rematch lapsed.' : 'Its seats were not filled in time.';
  if (game.seats[seat]?.reserved) return `${who} declined the rematch.`;
  return isRematch ? `${who} withdrew the offer of a rematch.` : `${who} called it off before play began.`;
}

export function joinAction(game: Game, watch: GameWatch): Action<Game> {
  const nonce = newNonce();
  return {
    what: 'your request for a seat',
    send: (signal) => watch.offer(asPlayer(() => parlour.joinGame(game.id, { nonce }, { signal }))),
    on: game,
  };
}

export function leaveAction(game: Game, watch: GameWatch): Action<Game> {
  return {
    what: 'word that you are leaving',
    send: (signal) => watch.offer(parlour.leave(game.id, { signal })),
    on: game,
  };
}
