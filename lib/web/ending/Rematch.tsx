import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Story } from '../boards/board.ts';
import { noteOrigin } from '../game/origins.ts';
import { joinAction, leaveAction } from '../game/seatActions.ts';
import { isInvited } from '../game/seats.ts';
import { useGame } from '../game/useGame.ts';
import { describeVacated, nameOnScreen, whyCalledOff } from '../game/wording.ts';
import { calling, useAction } from '../state/actions.ts';
import { gameLink, openGame } from '../state/route.ts';
import { newNonce } from '../state/session.ts';
import { Button } from '../ui/Button.tsx';

/** An offer is a game of its own, which is followed live, so the page knows as soon as anybody answers it. */
export function Rematch({ game, retired }: Story & { retired?: boolean }): VNode {
  const { id, you, rematchId } = game;
  const [run, busy] = useAction(`rematch ${id}`);
  const { confirmed, events, refusal } = useGame(rematchId);
  const next = confirmed && ({ ...confirmed, events } as Game);
  useEffect(() => void (rematchId && noteOrigin(rematchId, id)), [rematchId, id]);

  const ask = (): void =>
    run({
      ...calling('your offer of a rematch', 'rematch', id, { nonce: newNonce() }, { idempotencyKey: newNonce() }),
      done(offer) {
        noteOrigin(offer.id, id);
        openGame(offer);
      },
    });

  const isOff = next?.status === 'finished' && !next.view;
  const toAnswer = next?.status === 'waiting' && isInvited(next) && next;
  return (
    <>
      <p role="status" class="offer">
        {rematchId && (refusal ?? (next && describeOffer(next, game)))}
      </p>
      {you !== null && !retired && (!rematchId || isOff) && (
        <Button primary onPress={!busy && ask}>
          {isOff ? 'Ask again' : 'Rematch'}
        </Button>
      )}
      {toAnswer && (
        <>
          <Button primary onPress={!busy && (() => run({ ...joinAction(toAnswer), done: openGame }))}>
            Accept
          </Button>
          <Button onPress={!busy && (() => run(leaveAction(toAnswer)))}>Decline</Button>
        </>
      )}
      {next && !isOff && !toAnswer && (
        <a class="button primary" href={gameLink(next.id)}>
          Go to the rematch
        </a>
      )}
    </>
  );
}

function describeOffer(next: Game, onScreen: Story['game']): string {
  if (next.view) return next.result ? 'The rematch has been played.' : 'The rematch was accepted, and has begun.';
  if (next.result) return whyCalledOff(next, next.events, onScreen);
  const name = (seat: number): string => nameOnScreen(onScreen, next, seat);
  const asked = `${name(next.creator)} ${isInvited(next) ? 'would like' : 'asked for'} a rematch.`;
  const accepted = next.seats.flatMap((holder, seat) =>
    holder?.playerId && !holder.reserved && seat !== next.creator ? `${name(seat)} accepted.` : [],
  );
  return [asked, ...accepted, ...describeVacated(next, onScreen.seats[onScreen.you ?? -1]?.playerId)].join(' ');
}
