// The player's own moves: how they are sent, and what is shown while they are on their way.
import type { Game, GameEvent, GameState, Move } from 'parlour/client';
import { useRef } from 'preact/hooks';
import type { Board, Started, SurfaceProps } from '../boards/board.ts';
import { calling, useAction, type Action } from '../state/actions.ts';
import { hasCode } from '../state/errors.ts';
import { parlour } from '../state/session.ts';
import { isUndo, standingEvents } from './events.ts';
import type { Playback } from './playback.ts';
import { isYourTurn } from './seats.ts';

interface Moves {
  play: SurfaceProps['play'];
  undo(): void;
  busy: boolean;
}

export function useMoves({ latest, past }: Playback, board: Board): Moves {
  const [run, busy] = useAction(`move ${latest.id}`);
  const on = { id: latest.id, rules: latest.rules, version: latest.version };

  const play: Moves['play'] = (move, { anyTime = false } = {}) => {
    const action: Action<Game> = {
      ...moveAction(on, move, anyTime),
      // A refusal goes when its game moves on, which a busy table does before it can be read.
      on: latest.openTable && !isYourTurn(latest) ? undefined : on,
      isSettledBy: (now) => ownEventAfter(latest, now.events)?.type === move.move,
      refusalHoldsIn: (now) => isStillDeciding(latest, now),
    };
    const store = parlour.gameStore(latest.id, {
      predict: (game) => board.predict?.(game as Started, move, standingEvents(past, latest)),
      // An action outlasts an outage and a reload, and shows its own refusal.
      send: () => new Promise((resolve) => run({ ...action, onEnd: () => resolve(undefined) })),
    });
    void store.move(move);
  };

  const undo = (): void =>
    run({
      ...calling('your undo', 'undo', on, {}),
      on,
      isSettledBy: (now) => now.events.some((event) => event.version === on.version + 1 && isUndo(event, now)),
    });
  return { play, undo, busy };
}

/** The view to draw. A prediction stays until playback has shown the move's own event, or its cards would move twice. */
export function useView({ shown, ahead }: Playback, { game, confirmed }: GameState): Game['view'] {
  const predicted = useRef<Game>(undefined);
  if (game?.view !== confirmed?.view) predicted.current = game;
  else if (ahead[0]?.seat !== shown.you) predicted.current = undefined;
  return predicted.current?.version === shown.version ? predicted.current.view : shown.view;
}

/** Out of turn, any event makes a move stale. One that is good at `anyTime` is then sent again, on the newer version. */
function moveAction(on: Pick<Game, 'id' | 'rules' | 'version'>, move: Move, anyTime: boolean): Action<Game> {
  const action = calling('your move', 'move', on, move, {});
  const orAgain = (signal: AbortSignal) => (error: unknown) => {
    const version = (anyTime && hasCode(error, 'stale-version') && error.problem.version) || 0;
    return version > on.version ? moveAction({ ...on, version }, move, true).send(signal) : Promise.reject(error);
  };
  return { ...action, send: (signal) => action.send(signal).catch(orAgain(signal)) };
}

function ownEventAfter({ version, you }: Game, events: readonly GameEvent[]): GameEvent | undefined {
  return events.find((event) => event.version > version && event.seat === you);
}

/** Whether the player has yet to make the decision that they had `then`, whatever others have done since. */
export function isStillDeciding(then: Game, now: Game, events: readonly GameEvent[] = now.events): boolean {
  return isYourTurn(now) && !ownEventAfter(then, events);
}
