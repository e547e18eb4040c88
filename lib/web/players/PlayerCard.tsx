// Block and Report: on the card that a player's name opens, and on their page.
import type { Player } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { playerLink } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { blockingKey, setBlocked, useBlocked } from './blocks.ts';
import { shownPlayer } from './PlayerName.tsx';
import { ReportForm } from './ReportForm.tsx';
import './players.css';

export function PlayerCard({ player }: { player: Player }): VNode {
  const [isReporting, setReporting] = useState(false);
  const close = (): void => shownPlayer.set(null);
  if (isReporting) return <ReportForm player={player} onClose={close} />;
  return (
    <Dialog title={player.name} onClose={close}>
      <p>
        <a href={playerLink(player.id)}>See their ratings, or challenge them</a>
      </p>
      <Remedies player={player} onReport={() => setReporting(true)} onClose={close} />
    </Dialog>
  );
}

export function BlockOrReport({ player }: { player: Player }): VNode {
  const [isReporting, setReporting] = useState(false);
  return (
    <section class="panel" aria-label="Block or report">
      <h2>Block or report</h2>
      <Remedies player={player} onReport={() => setReporting(true)} />
      {isReporting && <ReportForm player={player} onClose={() => setReporting(false)} />}
    </section>
  );
}

function Remedies({ player, onReport, onClose }: { player: Player; onReport(): void; onClose?(): void }): VNode {
  const isBlocked = !!useBlocked()?.some(({ id }) => id === player.id);
  const [, busy] = useAction(blockingKey(player));
  const toggle = (): void => {
    setBlocked(player, !isBlocked);
    // The notice of how it went would be behind a dialog.
    onClose?.();
  };
  return (
    <>
      <p class="muted">
        A player whom you block cannot invite you, join your games or be matched with you, and you do not see their
        messages. They are not told.
      </p>
      <div class="buttons">
        <Button onPress={!busy && toggle}>{isBlocked ? 'Unblock' : 'Block'}</Button>
        <Button onPress={onReport}>Report</Button>
        {onClose && (
          <Button primary onPress={onClose}>
            Close
          </Button>
        )}
      </div>
    </>
  );
}
