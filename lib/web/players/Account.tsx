// A guest's token is their whole account. These take it to another device, or end it.
import type { Link } from 'parlour/client';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { refusal } from '../state/errors.ts';
import { HOME } from '../state/route.ts';
import { deletePlayer, newNonce, parlour, token } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { draft } from '../state/stored.ts';
import { Button } from '../ui/Button.tsx';
import { Confirm, Question } from '../ui/Dialog.tsx';
import { CodeInput } from '../ui/fields.tsx';
import { groupedCode, parseCode } from '../ui/words.ts';

/** Counted from when the code came, because this device's clock may be wrong. */
const CODE_LIFE_MS = 600_000;

/** The key lets this tab use the code again if the answer is lost. */
const entered = draft('link', { typed: '', key: newNonce() });

export function Devices(): VNode {
  const player = useStore(token);
  return (
    <section class="panel" aria-label="Play on another device">
      <h2>Play on another device</h2>
      {player && <ShowCode key={player} />}
      <EnterCode replaces={!!player} />
    </section>
  );
}

function ShowCode(): VNode {
  const [link, setLink] = useState<Link>();
  const [run, busy] = useAction('link');
  useEffect(() => {
    const timer = link && setTimeout(() => setLink(undefined), CODE_LIFE_MS);
    return () => clearTimeout(timer);
  }, [link]);
  const ask = (): void =>
    run({
      what: 'your request for a code',
      send: (signal) => parlour.createLink({ signal }),
      done: setLink,
    });
  return (
    <>
      <p>A code takes your games and ratings to another browser. You can then play in both.</p>
      <Button icon="link" onPress={!busy && ask}>
        {link ? 'Show a new code' : 'Show a code'}
      </Button>
      <div role="status">
        {link && (
          <p class="link-code">
            <code translate={false}>{groupedCode(link.code)}</code> Enter it under “Your page” on the other device. It
            works once, within ten minutes, and no earlier code does. Whoever has it can play as you, so give it to
            nobody.
          </p>
        )}
      </div>
    </>
  );
}

function EnterCode({ replaces }: { replaces: boolean }): VNode {
  const { typed, key } = useStore(entered);
  const [isAsking, setAsking] = useState(false);
  const [run, busy] = useAction('account');
  const redeem = (): void =>
    run({
      what: 'the code',
      isAnonymous: true,
      async send(signal) {
        await parlour.redeemLink(typed, { idempotencyKey: key, signal });
        entered.set({ typed: '', key: newNonce() });
      },
      done: () => location.assign(HOME),
    });
  const submit = (event: Event): void => {
    event.preventDefault();
    if (busy) return;
    // Wrong codes are rationed, so a slip that shows is not sent.
    if (!parseCode(typed)) {
      refusal.set({ text: 'That is not a code. A code has twelve letters and digits.' });
    } else if (replaces) setAsking(true);
    else redeem();
  };
  return (
    <>
      <form class="field" onSubmit={submit}>
        <label for="device-code">Code from another device</label>
        <div class="inline-field">
          <CodeInput id="device-code" value={typed} onType={(text) => entered.set({ typed: text, key })} />
          <button class="button" aria-disabled={busy}>
            Use code
          </button>
        </div>
      </form>
      {isAsking && (
        <Question
          question="Replace this browser’s guest?"
          no="Keep this guest"
          yes="Yes, replace"
          onConfirm={redeem}
          onClose={() => setAsking(false)}
        >
          This browser becomes the player who made the code. The games and ratings that it has now are not merged, and
          are out of reach unless another device has them.
        </Question>
      )}
    </>
  );
}

export function DeleteData(): VNode {
  const [run, busy] = useAction('account');
  return (
    <section class="panel" aria-label="Your data">
      <h2>Your data</h2>
      <p>The server keeps your name, games, ratings, messages, blocks and reports.</p>
      <Confirm
        label="Delete my data"
        question="Delete your data for good?"
        no="Keep my data"
        yes="Yes, delete it"
        onConfirm={!busy && (() => run({ what: 'your request to be deleted', send: deletePlayer }))}
      >
        You leave your unfinished games, and your name, ratings and messages are erased, on every device. Your seats in
        past games show “Deleted player”. This cannot be undone.
      </Confirm>
    </section>
  );
}
