import type { Player, ReportReason } from 'parlour/client';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { confirmation, hasCode, refusal } from '../state/errors.ts';
import { route } from '../state/route.ts';
import { asPlayer, newNonce, parlour } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Select } from '../ui/fields.tsx';

const MAX_LENGTH = 500;
const REASONS = [
  ['abuse', 'Abuse or harassment'],
  ['cheating', 'Cheating'],
  ['name', 'An offensive name'],
  ['other', 'Something else'],
] as const;

export function ReportForm({ player, onClose }: { player: Player; onClose(): void }): VNode {
  const [reason, setReason] = useState<ReportReason>('abuse');
  const [text, setText] = useState('');
  const [run, busy] = useAction(`report ${player.id}`);
  const refused = useStore(refusal);
  const field = useId();
  useLayoutEffect(() => refusal.set(null), []);

  const submit = (event: Event): void => {
    event.preventDefault();
    const send = reporting(player, { reason, text: text.trim() || undefined });
    run({ what: 'your report', send: (signal) => asPlayer(() => send(signal)), done: onClose });
  };

  return (
    <Dialog title={`Report ${player.name}`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <Select label="Reason" choices={REASONS} value={reason} onChange={setReason} />
        <div class="field">
          <label for={field}>What happened? (optional)</label>
          <input
            id={field}
            value={text}
            maxLength={MAX_LENGTH}
            autocomplete="off"
            dir="auto"
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </div>
        <p class="muted">
          It goes to whoever runs this server, with the recent chat of a game that you shared. The player is not told.
        </p>
        {/* The page's own notice is behind the dialog. */}
        {refused && <p role="alert">{refused.text}</p>}
        <div class="buttons">
          <Button onPress={onClose}>{busy ? 'Close' : 'Cancel'}</Button>
          <button class="button primary" aria-disabled={busy}>
            Send report
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** It names the game on the screen, or else the last that the two played. The server knows which the player sat in. */
function reporting(
  { id }: Player,
  report: { reason: ReportReason; text?: string },
): (signal: AbortSignal) => Promise<void> {
  const [at, nonce] = [route.get(), newNonce()];
  let games: string[] | undefined;
  return async (signal) => {
    games ??= [
      ...(at.page === 'game' ? [at.id] : []),
      ...(await parlour.opponents({ signal })).opponents.flatMap(({ player, gameId }) =>
        player.id === id ? gameId : [],
      ),
    ];
    for (const gameId of [...games, undefined]) {
      try {
        await parlour.report(id, { ...report, gameId }, { idempotencyKey: nonce + (gameId ?? ''), signal });
        return confirmation.set('Your report has been sent. Thank you.');
      } catch (error) {
        if (!gameId || !hasCode(error, 'not-a-player', 'not-found')) throw error;
      }
    }
  };
}
