import type { Game, GameState } from 'parlour/client';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { settleActions } from '../state/actions.ts';
import { NO_ANSWER, reportFailure } from '../state/errors.ts';
import { dropRefusedToken, parlour } from '../state/session.ts';
import { useSnapshot } from '../state/store.ts';
import { readStored, writeStored } from '../state/stored.ts';
import { inPlayersWords } from '../ui/refusals.ts';

/** An open table may have 20,000 events, and a newcomer needs only the last few rounds. */
const RECENT_EVENTS = 300;

/**
 * Follows a game for as long as the component lives. `refusal` is why it cannot be shown. `onGame`, which must not change,
 * gets each state that the server confirms, with every event so far, or at an open table the recent ones.
 */
export function useGame(
  id: string | null | undefined,
  onGame?: (game: Game) => void,
): GameState & { refusal?: string } {
  const [readWhole, setReadWhole] = useState<string>();
  const history = readWhole === id ? Infinity : RECENT_EVENTS;
  const store = useMemo(() => parlour.gameStore(id, { history }), [id, history]);

  useLayoutEffect(() => {
    if (!id) return;
    const setOffline = (isOffline: boolean): void => reportFailure(`game ${id}`, isOffline ? NO_ANSWER : undefined);
    let told: Game | undefined;
    const follow = (): void => {
      const { confirmed, events, status, error } = store.getSnapshot();
      setOffline(status === 'offline');
      if (!confirmed) return void dropRefusedToken(error);
      if (confirmed === told) return;
      told = confirmed;
      // Only an answer says what kind of game it is.
      if (!confirmed.openTable && events.length < confirmed.version) return setReadWhole(id);
      const game = { ...confirmed, events } as Game;
      saveCommitment(game);
      onGame?.(game);
      settleActions(game);
    };
    // The page before this one may have left the store running.
    follow();
    const unsubscribe = store.subscribe(follow);
    return () => {
      unsubscribe();
      setOffline(false);
    };
  }, [id, store, onGame]);

  const state = useSnapshot(store);
  return { ...state, refusal: state.error && !state.confirmed ? inPlayersWords(state.error) : undefined };
}

/** A commitment is proof only if it was seen before the game ended, so the tab keeps the first that it sees. */
function saveCommitment({ id, status, fairness }: Game): void {
  if (status !== 'finished' && !savedCommitment(id))
    writeStored(`commitment.${id}`, fairness.commitment, 'sessionStorage');
}

export function savedCommitment(id: string): string | undefined {
  return readStored(`commitment.${id}`, 'sessionStorage');
}
