import type { ChatMessage, Game } from 'parlour/client';
import { useEffect, useState } from 'preact/hooks';
import { withMessage } from '../chat/messages.ts';
import { settleActions, watches } from '../state/actions.ts';
import { NO_ANSWER, reportFailure } from '../state/errors.ts';
import { dropRefusedToken, parlour, token } from '../state/session.ts';
import { readStored, useStore, writeStored } from '../state/store.ts';
import { inPlayersWords } from '../ui/refusals.ts';
import { noteServerTime } from './time.ts';

export interface GameWatch {
  /** Why the game cannot be shown. */
  readonly refusal: string | null;
  /** Oldest first. Empty unless the watch is `withChat`. */
  readonly messages: readonly ChatMessage[];
  addMessage(message: ChatMessage): void;
}

/** An open table may have 20,000 events, and a newcomer needs only the last few rounds. */
const RECENT_EVENTS = 300;

/** Follows a game from its first event, or an open table from its recent ones, for as long as the component lives. `onGame` must not change. */
export function useGame(id: string | undefined, onGame: (game: Game) => void, { withChat = false } = {}): GameWatch {
  const player = useStore(token);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [messages, setMessages] = useState<readonly ChatMessage[]>([]);
  const [readWhole, setReadWhole] = useState<string>();
  const since = readWhole === id ? 0 : -RECENT_EVENTS;
  const addMessage = (message: ChatMessage): void => setMessages((before) => withMessage(before, message));

  useEffect(() => {
    if (!id) return;
    setRefusal(null);
    const setOffline = (isOffline: boolean): void => reportFailure(`game ${id}`, isOffline ? NO_ANSWER : undefined);
    let isFirst = true;
    const current = parlour.watch(id, {
      since,
      onGame(game) {
        // Only an answer says what kind of game it is.
        if (isFirst && since && !game.openTable && game.version > RECENT_EVENTS) {
          current.stop();
          return setReadWhole(id);
        }
        isFirst = false;
        saveCommitment(game);
        noteServerTime(game.now);
        onGame(game);
        settleActions(game);
      },
      onChat: withChat ? addMessage : undefined,
      onChatErased: (erased) => setMessages((before) => before.filter((message) => message.id !== erased)),
      onStatus(status) {
        if (status !== 'connecting') setOffline(status === 'offline');
      },
      onError(error) {
        setOffline(false);
        if (!dropRefusedToken(error)) setRefusal(inPlayersWords(error));
      },
    });
    watches.add(current);
    return () => {
      watches.delete(current);
      current.stop();
      setOffline(false);
    };
  }, [player, id, since, onGame, withChat]);

  return { refusal, messages, addMessage };
}

/** A commitment is proof only if it was seen before the game ended, so the tab keeps the first that it sees. */
function saveCommitment({ id, status, fairness }: Game): void {
  if (status !== 'finished' && !savedCommitment(id))
    writeStored(`commitment.${id}`, fairness.commitment, 'sessionStorage');
}

export function savedCommitment(id: string): string | undefined {
  return readStored(`commitment.${id}`, 'sessionStorage');
}
