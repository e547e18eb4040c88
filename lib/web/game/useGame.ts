import type { Game, Watch } from 'parlour/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { witness } from '../ending/witness.ts';
import { dropRefusedToken, parlour, token } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { offline } from '../state/trouble.ts';
import { noteServerTime } from './serverTime.ts';

export interface Feed {
  /** Why the game cannot be shown. */
  readonly refusal: string | null;
  /** Shows the answer to a request at once, without waiting for the socket to say the same. */
  offer(request: Promise<Game>): Promise<void>;
}

/** Follows a game from its first event, for as long as the component lives. `onGame` must not change. */
export function useGame(id: string | undefined, onGame: (game: Game) => void): Feed {
  const player = useStore(token);
  const watch = useRef<Watch>(null);
  const [refusal, setRefusal] = useState<string | null>(null);

  useEffect(() => {
    if (!id) return;
    setRefusal(null);
    const current = parlour.watch(id, {
      since: 0,
      onGame(game) {
        witness(game);
        noteServerTime(game.now);
        onGame(game);
      },
      onStatus(status) {
        if (status !== 'connecting') offline.set(status === 'offline');
      },
      onError(error) {
        if (!dropRefusedToken(error)) setRefusal(error.message);
      },
    });
    watch.current = current;
    return () => current.stop();
  }, [player, id, onGame]);

  return {
    refusal,
    async offer(request) {
      try {
        const game = await request;
        watch.current?.offer(game);
      } catch (error) {
        // A refusal often means that this page is behind.
        watch.current?.refresh();
        throw error;
      }
    },
  };
}
