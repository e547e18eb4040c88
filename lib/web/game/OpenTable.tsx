// What the play screen adds at a table where people come and go.
import type { Game, GameEvent } from 'parlour/client';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { SeatName } from '../boards/Seat.tsx';
import { SeatOptionFields, useSeatOptions } from '../home/Terms.tsx';
import { useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { refusal } from '../state/errors.ts';
import { useStore } from '../state/store.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { Confirm, Dialog } from '../ui/Dialog.tsx';
import { NameField } from '../ui/fields.tsx';
import { lastPlay, type Leaving } from './holders.ts';
import { AddBot, Invitation, RemoveSeat } from './hosting.tsx';
import { Settings } from './HowToPlay.tsx';
import { joinAction, leaveAction } from './seatActions.ts';
import { isPlaying, isShortOfPlayers, seatsTaken } from './seats.ts';
import { leftWith, nameAt } from './wording.ts';
import './openTable.css';

interface Props {
  game: Game;
  rules: RulesEntry;
}

/** Asks what the player brings. It stays open until they have a seat, and shows any refusal. */
export function SitDialog({ game, rules, seat, onClose }: Props & { seat?: number; onClose: () => void }): VNode {
  const [run, busy] = useAction(`seat ${game.id}`);
  const chosen = useSeatOptions(rules);
  const refused = useStore(refusal);
  const isSeated = game.you !== null;
  useLayoutEffect(() => {
    refusal.set(null);
    return () => refusal.set(null);
  }, []);
  useLayoutEffect(() => void ((isSeated || game.result) && onClose()), [isSeated, !game.result]);

  const isLost = seat !== undefined && !!game.seats[seat] && !isSeated;
  const sit = (event: Event): void => {
    event.preventDefault();
    run(joinAction(game, { ...chosen, seat: isLost ? undefined : seat }));
  };
  const loss = isLost && game.seats.includes(null) && 'That seat has just been taken. You can have another.';
  return (
    <Dialog title={seat === undefined || isLost ? 'Take a seat' : `Take seat ${seat + 1}`} onClose={onClose}>
      <form class="sitting-down stack" onSubmit={sit}>
        <div class="fields">
          <NameField />
          <SeatOptionFields rules={rules} />
        </div>
        <p role="alert">{refused?.text ?? loss}</p>
        <div class="buttons">
          <Button onPress={onClose}>Not now</Button>
          <button class="button primary" aria-disabled={busy}>
            Take the seat
          </button>
        </div>
        <Settings game={game} rules={rules} />
      </form>
    </Dialog>
  );
}

export function LeaveTable({ game }: { game: Game }): VNode {
  const [run, busy] = useAction(`leave ${game.id}`);
  const isLast = !game.seats.some((holder, seat) => holder?.playerId && !holder.out && seat !== game.you);
  return (
    <Confirm
      label="Leave"
      question="Leave this table?"
      no="Stay"
      yes="Yes, leave"
      onConfirm={!busy && (() => run(leaveAction(game)))}
    >
      You take no more part in a round that is under way.{' '}
      {isLast ? 'You are the last person here, so the table closes.' : 'You can sit down again while there is room.'}
    </Confirm>
  );
}

const CAUSES: Record<string, string> = {
  removed: 'You were removed from this table. ',
  timeout: 'You ran out of time. ',
};

export function farewell({ why = '', score }: Leaving): string {
  if (!why && score === 0) return 'You were left with nothing.';
  return `${CAUSES[why] ?? ''}${leftWith('You', score)}`;
}

interface NewsProps {
  leaving: Leaving | undefined;
  events: readonly GameEvent[];
}

/** What became of the viewer's seat, or how to find company. That goes below a table that has a last round to show. */
export function TableNews({ game, rules, leaving, events }: Props & NewsProps): VNode {
  const isOut = game.you !== null && !isPlaying(game);
  return (
    <>
      <p role="status" class="panel table-news">
        {isOut ? 'You are leaving. Your seat is freed as soon as play allows.' : leaving && farewell(leaving)}
      </p>
      {needsCompany(game) && (
        <section class={classes('panel', { 'below-table': lastPlay(events) })} aria-label="Find players">
          <Recruiting game={game} rules={rules} />
        </section>
      )}
    </>
  );
}

function needsCompany(game: Game): boolean {
  return isPlaying(game) && isShortOfPlayers(game) && game.seats.includes(null);
}

function Recruiting({ game, rules }: Props): VNode {
  return (
    <>
      <Invitation game={game} />
      <div class="fields">
        <AddBot game={game} rules={rules} />
      </div>
    </>
  );
}

/** Beside the table: its settings for one who may sit down, and its link and its seats for those who have. */
export function TablePanel({ game, rules }: Props): VNode {
  const { seats, you, creator, quickMatch } = game;
  const isHost = isPlaying(game) && you === creator;
  return (
    <section class="panel open-table" aria-label="This table">
      <h2>This table</h2>
      <p class="muted">
        {seatsTaken(game)} {nameAt(game, creator)} {you === creator ? 'are' : 'is'} the host.
      </p>
      {you === null && <Settings game={game} rules={rules} />}
      {isHost && (
        <ul class="holders">
          {seats.map(
            (holder, seat) =>
              holder &&
              seat !== you &&
              !holder.out &&
              (holder.bot || !quickMatch) && (
                // The key closes the question if somebody else takes the seat meanwhile.
                <li key={`${seat} ${holder.playerId}`}>
                  <Avatar seat={seat} holder={holder} />
                  <SeatName game={game} seat={seat} />
                  <RemoveSeat game={game} seat={seat} />
                </li>
              ),
          )}
        </ul>
      )}
      {isPlaying(game) && seats.includes(null) && !needsCompany(game) && <Recruiting game={game} rules={rules} />}
    </section>
  );
}
