import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Story } from '../boards/board.ts';
import { nameAt } from '../game/wording.ts';
import { newNonce } from '../state/nonce.ts';
import { gameLink, HOME, openGame } from '../state/route.ts';
import { parlour } from '../state/session.ts';
import { useAction } from '../state/useAction.ts';
import { usePolled } from '../state/usePolled.ts';
import { Button } from '../ui/Button.tsx';

export function Rematch({ game: { id, you, seats, rematchId }, events }: Story): VNode | null {
  const [run] = useAction();
  const asker = events.findLast(({ type }) => type === 'rematch')?.seat ?? null;
  const accept = (): void => run(() => parlour.rematch(id, { nonce: newNonce() }).then(openGame));
  const next = usePolled(useCallback(async () => (rematchId ? parlour.getGame(rematchId) : null), [rematchId]));
  const isAnswered = next && !(next.status === 'waiting' && next.you !== null && next.seats[next.you]?.reserved);

  if (!rematchId) {
    return you === null ? null : (
      <Button primary onPress={accept}>
        Rematch
      </Button>
    );
  }
  if (you === null || you === asker || isAnswered) {
    return (
      <a class="button primary" href={gameLink(rematchId)}>
        Go to the rematch
      </a>
    );
  }
  const decline = (): void => run(() => parlour.leave(rematchId).then(() => location.assign(HOME)));
  return (
    <>
      <p class="offer">{nameAt({ seats, you }, asker)} would like a rematch.</p>
      <Button primary onPress={accept}>
        Accept
      </Button>
      <Button onPress={decline}>Decline</Button>
    </>
  );
}
