import type { ChatMessage, Game, Watch } from 'parlour/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { withMessage } from '../chat/messages.ts';
import { settleActions } from '../state/actions.ts';
import { hasCode, NO_ANSWER, reportFailure } from '../state/errors.ts';
import { dropRefusedToken, parlour, token } from '../state/session.ts';
import { readStored, useStore, writeStored } from '../state/store.ts';

export interface GameWatch {
  /** Why the game cannot be shown. */
  readonly refusal: string | null;
  /** Shows the answer to a request at once, without waiting for the socket to say the same. */
  offer(request: Promise<Game>): Promise<Game>;
  /** Oldest first. Empty unless the watch is `withChat`. */
  readonly messages: readonly ChatMessage[];
  addMessage(message: ChatMessage): void;
}

/** Follows a game from its first event, for as long as the component lives. `onGame` must not change. */
export function useGame(id: string | undefined, onGame: (game: Game) => void, { withChat = false } = {}): GameWatch {
  const player = useStore(token);
  const watch = useRef<Watch>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [messages, setMessages] = useState<readonly ChatMessage[]>([]);
  const addMessage = (message: ChatMessage): void => setMessages((before) => withMessage(before, message));

  useEffect(() => {
    if (!id) return;
    setRefusal(null);
    const setOffline = (isOffline: boolean): void => reportFailure(`game ${id}`, isOffline ? NO_ANSWER : undefined);
    const current = parlour.watch(id, {
      since: 0,
      onGame(game) {
        saveCommitment(game);
        noteServerTime(game.now);
        onGame(game);
        settleActions(game);
      },
      onChat: withChat ? addMessage : undefined,
      onStatus(status) {
        if (status !== 'connecting') setOffline(status === 'offline');
      },
      onError(error) {
        setOffline(false);
        if (!dropRefusedToken(error)) setRefusal(error.message);
      },
    });
    watch.current = current;
    return () => {
      current.stop();
      setOffline(false);
    };
  }, [player, id, onGame, withChat]);

  return {
    refusal,
    messages,
    addMessage,
    async offer(request) {
      try {
        const game = await request;
        watch.current?.offer(game);
        return game;
      } catch (error) {
        // A refusal often means that this page is behind.
        if (!hasCode(error, 'aborted')) watch.current?.refresh();
        throw error;
      }
    },
  };
}

// Deadlines are on the server's clock, and this device's may be wrong.
let serverOffsetMs = 0;

function noteServerTime(now: string): void {
  serverOffsetMs = Date.parse(now) - Date.now();
}

export function serverTime(): number {
  return Date.now() + serverOffsetMs;
}

/** A commitment is proof only if it was seen before the game ended, so the tab keeps the first that it sees. */
function saveCommitment({ id, status, fairness }: Game): void {
  if (status !== 'finished' && !savedCommitment(id))
    writeStored(`commitment.${id}`, fairness.commitment, 'sessionStorage');
}

export function savedCommitment(id: string): string | undefined {
  return readStored(`commitment.${id}`, 'sessionStorage');
}
