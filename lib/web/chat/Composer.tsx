import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { isOutage, refusal } from '../state/errors.ts';
import { newNonce, parlour } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { draftFor, type Draft } from './messages.ts';

const MAX_LENGTH = 500;

/** True only within the render that takes away a field which had the focus. */
let wasTyping = false;

/** A message leaves the field at once, and is shown below it until the server has it, so a refusal loses nothing. */
export function Composer({ gameId }: { gameId: string }): VNode {
  const draft = draftFor(gameId);
  const { text, unsent, isHeld } = useStore(draft);
  const change = (part: Partial<Draft>): void => draft.set({ ...draft.get(), ...part });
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

  useLayoutEffect(() => {
    if (unsent.length > 0 && !isHeld && !busy) run({ what: 'your message', send: sendAll });
  }, [unsent, isHeld, busy]);

  async function sendAll(signal: AbortSignal): Promise<void> {
    for (let next; (next = draft.get().unsent[0]); change({ unsent: draft.get().unsent.slice(1) })) {
      try {
        await parlour.sendChat(gameId, next.text, { idempotencyKey: next.key, signal });
      } catch (error) {
        change({ isHeld: !isOutage(error) });
        throw error;
      }
    }
  }

  const send = (event: Event): void => {
    event.preventDefault();
    const typed = draft.get().text.trim();
    const excess = [...typed].length - MAX_LENGTH;
    if (!typed) return;
    if (excess > 0) return refusal.set({ text: `A message has ${MAX_LENGTH} characters at most. Take out ${excess}.` });
    change({ text: '', unsent: [...draft.get().unsent, { text: typed, key: newNonce() }], isHeld: false });
  };

  return (
    <>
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
          onInput={({ currentTarget }) => change({ text: currentTarget.value })}
        />
        <button class="button">Send</button>
      </form>
      {unsent.length > 0 && (
        <ul class={classes('unsent', { held: isHeld })} aria-label="Not sent yet">
          {unsent.map(({ text, key }) => (
            <li key={key} dir="auto">
              {text}
            </li>
          ))}
        </ul>
      )}
      {isHeld && (
        <div class="buttons">
          <Button onPress={() => change({ isHeld: false })}>Send again</Button>
          <Button onPress={() => change({ unsent: unsent.slice(1), isHeld: false })}>Discard</Button>
        </div>
      )}
    </>
  );
}
