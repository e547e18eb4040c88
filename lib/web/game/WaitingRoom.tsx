import type { Game, GameEvent, SeatOptions } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Presence } from '../boards/Presence.tsx';
import { SeatName } from '../boards/Seat.tsx';
import { Chat } from '../chat/Chat.tsx';
import { SeatOptionFields, useSeatOptions } from '../home/Terms.tsx';
import { useOwnId } from '../players/profiles.ts';
import { PageTitle } from '../shell/page.tsx';
import { calling, useAction, type Action } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { HOME } from '../state/route.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { Confirm } from '../ui/Dialog.tsx';
import { NameField } from '../ui/fields.tsx';
import { OptionFields, optionsOf } from '../ui/options.tsx';
import { AddBot, Invitation, RemoveSeat } from './hosting.tsx';
import { HowToPlay } from './HowToPlay.tsx';
import { joinAction, leaveAction } from './seatActions.ts';
import { isInvited, seatedCount, seatsTaken } from './seats.ts';
import { describeVacated, nameAt, teamAt } from './wording.ts';
import './waiting.css';

interface Props {
  game: Game;
  rules: RulesEntry;
}

/** As many sentences as fit their place. */
const MAX_NEWS = 3;

/** Nothing here changes size or place as people come and go, so no button slides under a finger. */
export function WaitingRoom({ events, ...props }: Props & { events: readonly GameEvent[] }): VNode {
  const { game, rules } = props;
  const viewer = useOwnId();
  const isRemoved = viewer && game.vacated?.some(({ playerId, how }) => playerId === viewer && how === 'removed');
  const mayRemove = game.you === game.creator;
  const [run, busy] = useAction(`seat ${game.id}`);
  const chosen = useSeatOptions(rules);
  const maySit = !isRemoved && !isInvited(game);
  const sit = (seat: number): void => run(joinAction(game, { seat, ...(game.you === null && chosen) }));
  return (
    <div class="columns">
      <div class="stack">
        <section class="felt waiting-room">
          <PageTitle>{`A ${game.rated ? 'rated ' : ''}game of ${rules.name}`}</PageTitle>
          <p role="status">{seatsTaken(game)} Play starts when they all are.</p>
          <ul class="chairs">
            {game.seats.map((holder, seat) => (
              <li key={seat}>
                <Avatar seat={seat} holder={holder?.reserved ? null : holder} />
                <SeatName game={{ ...game, you: null }} seat={seat} linked={seat !== game.you} />
                <Presence game={game} seat={seat} />
                {teamAt(game, seat) && <strong>{teamAt(game, seat)}</strong>}
                <small>
                  {[seat === game.you && 'you', seat === game.creator && 'host', holder?.reserved && 'invited']
                    .filter(Boolean)
                    .join(', ')}
                </small>
                {maySit && !holder && (
                  <button
                    class="take-seat"
                    aria-label={`${game.you === null ? 'Sit' : 'Move'} here: ${[`seat ${seat + 1}`, teamAt(game, seat)].filter(Boolean).join(', ')}`}
                    aria-disabled={busy}
                    onClick={busy ? undefined : () => sit(seat)}
                  >
                    {game.you === null ? 'Sit' : 'Move'} here
                  </button>
                )}
                {mayRemove && holder && seat !== game.you && (
                  // The key closes the question if somebody else takes the seat meanwhile.
                  <RemoveSeat key={holder.playerId ?? holder.bot} game={game} seat={seat} />
                )}
              </li>
            ))}
          </ul>
          <p role="status" class="room-news">
            {newsOf(game, events.at(-1), viewer)}
          </p>
        </section>
        {isRemoved ? (
          <Removed game={game} />
        ) : game.you === null || isInvited(game) ? (
          <JoinForm {...props} />
        ) : (
          <>
            <SeatedControls {...props} />
            {optionsOf(rules.seatOptions).length > 0 && <OwnOptions {...props} />}
          </>
        )}
      </div>
      <div class="stack">
        <Chat game={game} />
        <HowToPlay game={game} rules={rules} open />
      </div>
    </div>
  );
}

/** Who has just come, and who has gone. The newest is first, since long names push the rest out of sight. */
function newsOf(game: Game, last: GameEvent | undefined, viewer: string | undefined): string {
  const came = last?.type === 'join' && last.seat !== game.creator && `${nameAt(game, last.seat)} sat down.`;
  return [...describeVacated(game, viewer), came].filter(Boolean).slice(-MAX_NEWS).reverse().join(' ');
}

function Removed({ game }: { game: Game }): VNode {
  return (
    <section class="panel">
      <h2>{nameAt(game, game.creator)} removed you from this game</h2>
      <p>You cannot join it again.</p>
      <a class="button primary" href={HOME}>
        Back to the parlour
      </a>
    </section>
  );
}

function JoinForm({ game, rules }: Props): VNode {
  const chosen = useSeatOptions(rules);
  const [run, busy] = useAction(`seat ${game.id}`);
  if (game.you === null && !game.seats.includes(null)) return <p class="panel">Every seat here is spoken for.</p>;
  const wish = game.rematch ? 'would like a rematch' : 'invites you to play';
  const sit = (event: Event): void => {
    event.preventDefault();
    run(joinAction(game, chosen));
  };
  return (
    <form class="panel" onSubmit={sit}>
      <h2>{isInvited(game) ? `${nameAt(game, game.creator)} ${wish}` : 'There is a seat for you'}</h2>
      <div class="fields">
        <NameField />
        <SeatOptionFields rules={rules} />
        <button class="button primary" aria-disabled={busy}>
          Take a seat
        </button>
        {isInvited(game) && <Button onPress={!busy && (() => run(leaveAction(game)))}>Decline</Button>}
      </div>
    </form>
  );
}

function SeatedControls({ game, rules }: Props): VNode {
  const { id, seats } = game;
  const [run, busy] = useAction(`seat ${id}`);
  const isHost = game.you === game.creator;
  const hasRoom = seats.includes(null);

  const start: Action<Game> = {
    ...calling('the word to start', 'startPlay', id, {}),
    on: game,
    isSettledBy: ({ view }) => !!view,
  };
  const mayStart = !busy && seatedCount(game) >= rules.players.min;
  const leave = (): void => run(leaveAction(game));
  return (
    // When a seat opens in a rematch, the buttons change. The key remounts them, so a press under way is ignored.
    <section key={hasRoom} class="panel">
      {hasRoom ? <Invitation game={game} /> : <h2>Waiting for the others to accept</h2>}
      <div class="fields">
        <AddBot game={game} rules={rules} />
        {isHost && seats.length > rules.players.min && (
          <Button primary onPress={mayStart && (() => run(start))}>
            Start now
          </Button>
        )}
        {isHost ? (
          <Confirm
            label="Call it off"
            question="Call this game off?"
            no="Keep waiting"
            yes="Yes, call it off"
            onConfirm={!busy && leave}
          >
            It ends for everybody here, and its link will seat nobody.
          </Confirm>
        ) : (
          <Button onPress={!busy && leave}>Leave</Button>
        )}
      </div>
    </section>
  );
}

function OwnOptions({ game, rules }: Props): VNode {
  const [run, busy] = useAction(`seat ${game.id}`);
  const [edited, setEdited] = useState<Record<string, unknown>>();
  const seatOptions = edited ?? game.seatOptions ?? {};
  const isSaved = JSON.stringify(seatOptions) === JSON.stringify(game.seatOptions);
  const save = (event: Event): void => {
    event.preventDefault();
    if (!isSaved) run(joinAction(game, { seatOptions: seatOptions as SeatOptions }));
  };
  return (
    <form class="panel" aria-label="What you bring" onSubmit={save}>
      <h2>What you bring</h2>
      <div class="fields">
        <OptionFields schema={rules.seatOptions} options={seatOptions} onChange={setEdited} />
        <button class="button" aria-disabled={busy || isSaved}>
          Save
        </button>
      </div>
      <p role="status" class="muted">
        {isSaved ? 'You will play with this.' : 'Not saved yet. Play starts as soon as every seat is taken.'}
      </p>
    </form>
  );
}
