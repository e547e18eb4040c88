import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { parlour } from '../state/session.ts';
import { useAction } from '../state/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import type { Feed } from './useGame.ts';

export function Resign({ game, feed }: { game: Game; feed: Feed }): VNode {
  const [asking, setAsking] = useState(false);
  const [run] = useAction();
  const close = (): void => setAsking(false);
  const resign = (): void => {
    close();
    run(() => feed.offer(parlour.resign(game.id)));
  };
  return (
    <>
      <Button icon="flag" onPress={() => setAsking(true)}>
        Resign
      </Button>
      {asking && (
        <Dialog title="Resign this game?" onClose={close}>
          <p>You will be out of it, and that cannot be undone.</p>
          <div class="buttons">
            <Button onPress={close}>Keep playing</Button>
            <Button primary onPress={resign}>
              Yes, resign
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
