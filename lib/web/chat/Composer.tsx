import type { ChatMessage } from 'parlour/client';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { refusal } from '../state/errors.ts';
import { dropRefusedToken, newNonce, parlour } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { draftFor } from './messages.ts';

const MAX_LENGTH = 500;

/** True only within the render that takes away a field which had the focus. */
let wasTyping = false;

/** The text stays in the field until the server has taken it, so a refusal loses nothing. */
export function Composer({ gameId, onSent }: { gameId: string; onSent: (message: ChatMessage) => void }): VNode {
  const draft = draftFor(gameId);
  const { text } = useStore(draft);
  const [run, busy] = useAction(`chat ${gameId}`);

  // Play may start in mid-sentence. If the new field did not take the focus, the next letters would be moves.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const input = field.current;
    if (wasTyping) input?.focus({ preventScroll: true });
    return () => {
      wasTyping = document.activeElement === input;
      queueMicrotask(() => (wasTyping = false));
    };
  }, []);

  const send = (event: Event): void => {
    event.preventDefault();
    const { text: typed, tried } = draft.get();
    const excess = [...typed.trim()].length - MAX_LENGTH;
    if (busy || !typed.trim()) return;
    if (excess > 0) return refusal.set({ text: `A message has ${MAX_LENGTH} characters at most. Take out ${excess}.` });
    const key = tried?.text === typed ? tried.key : newNonce();
    draft.set({ text: typed, tried: { text: typed, key } });
    run({
      what: 'your message',
      async send(signal) {
        try {
          onSent((await parlour.sendChat(gameId, typed.trim(), { idempotencyKey: key, signal })).message);
        } catch (error) {
          if (dropRefusedToken(error)) return;
          throw error;
        }
        // Whatever was typed meanwhile begins the next message.
        const now = draft.get().text;
        draft.set({ text: now.startsWith(typed) ? now.slice(typed.length) : now });
      },
    });
  };

  return (
    <form class="inline-field" onSubmit={send}>
      <input
        ref={field}
        aria-label="Message"
        placeholder="Say something"
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        data-keeps-focus
        value={text}
        onInput={({ currentTarget }) => draft.set({ ...draft.get(), text: currentTarget.value })}
      />
      <button class="button" aria-disabled={busy}>
        Send
      </button>
    </form>
  );
}
