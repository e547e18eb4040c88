import type { Game, Level } from 'parlour/client';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { SeatName } from '../boards/Seat.tsx';
import { PageTitle } from '../shell/page.tsx';
import { useAction, type Action } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { gameLink } from '../state/route.ts';
import { parlour } from '../state/session.ts';
import { preferredLevel } from '../state/store.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { Confirm } from '../ui/Dialog.tsx';
import { Choice, NameField, useBotLevel } from '../ui/fields.tsx';
import { HowToPlay } from './HowToPlay.tsx';
import { describeSeatChanges, isInvited, joinAction, leaveAction, seatedCount } from './seating.ts';
import type { GameWatch } from './useGame.ts';
import { nameAt, teamAt } from './wording.ts';
import './waiting.css';

interface Props {
  game: Game;
  rules: RulesEntry;
  watch: GameWatch;
}

/** Nothing here changes size or place as people come and go, so no button slides under a finger. */
export function WaitingRoom(props: Props): VNode {
  const { game, rules } = props;
  const changes = useSeatChanges(game);
  return (
    <div class="columns">
      <div class="stack">
        <section class="felt waiting-room">
          <PageTitle>{`A game of ${rules.name}`}</PageTitle>
          <p role="status">
            {seatedCount(game)} of {game.seats.length} seats are taken. Play starts when they all are.
          </p>
          <ul class="chairs">
            {game.seats.map((holder, seat) => (
              <li key={seat}>
                <Avatar seat={seat} holder={holder?.reserved ? null : holder} />
                <SeatName game={{ ...game, you: null }} seat={seat} />
                {teamAt(game, seat) && <strong>{teamAt(game, seat)}</strong>}
                <small>
                  {[seat === game.you && 'you', seat === game.creator && 'host', holder?.reserved && 'invited']
                    .filter(Boolean)
                    .join(', ')}
                </small>
              </li>
            ))}
          </ul>
          <p role="status" class="room-news">
            {changes}
          </p>
        </section>
        {game.you === null || isInvited(game) ? <JoinForm {...props} /> : <SeatedControls {...props} />}
      </div>
      <HowToPlay game={game} rules={rules} open />
    </div>
  );
}

/** Who last joined or left. An event names only a seat, so the names come from comparing the seats before and after. */
function useSeatChanges(game: Game): string {
  const seen = useRef({ game, changes: '' });
  seen.current = { game, changes: describeSeatChanges(seen.current.game, game) || seen.current.changes };
  return seen.current.changes;
}

function JoinForm({ game, watch }: Props): VNode {
  const [run, busy] = useAction(`seat ${game.id}`);
  if (game.you === null && !game.seats.includes(null)) return <p class="panel">Every seat here is spoken for.</p>;
  const sit = (event: Event): void => {
    event.preventDefault();
    run(joinAction(game, watch));
  };
  return (
    <form class="panel" onSubmit={sit}>
      <h2>{isInvited(game) ? `${nameAt(game, game.creator)} would like a rematch` : 'There is a seat for you'}</h2>
      <div class="fields">
        <NameField />
        <button class="button primary" aria-disabled={busy}>
          Take a seat
        </button>
        {isInvited(game) && <Button onPress={!busy && (() => run(leaveAction(game, watch)))}>Decline</Button>}
      </div>
    </form>
  );
}

function SeatedControls({ game, rules, watch }: Props): VNode {
  const { id, seats } = game;
  const preferred = useBotLevel(rules.bots);
  const [run, busy] = useAction(`seat ${id}`);
  const isHost = game.you === game.creator;
  const hasRoom = seats.includes(null);
  const level = isHost && hasRoom && preferred;

  const addBot = (level: Level): Action<Game> => ({
    what: 'the bot',
    send: (signal) => watch.offer(parlour.addBot(id, { level, seat: seats.indexOf(null) }, { signal })),
    on: game,
  });
  const start: Action<Game> = {
    what: 'the word to start',
    send: (signal) => watch.offer(parlour.startPlay(id, { signal })),
    on: game,
    isSettledBy: ({ view }) => !!view,
  };
  const mayStart = !busy && seatedCount(game) >= rules.players.min;
  const leave = (): void => run(leaveAction(game, watch));
  return (
    // When a seat opens in a rematch, the buttons change. The key remounts them, so a press under way is ignored.
    <section key={hasRoom} class="panel">
      {hasRoom ? <Invitation game={game} /> : <h2>Waiting for the others to accept</h2>}
      <div class="fields">
        {level && (
          <>
            <Choice label="Bot level" choices={rules.bots} value={level} onChange={preferredLevel.set} />
            <Button icon="bot" onPress={!busy && (() => run(addBot(level)))}>
              Add a bot
            </Button>
          </>
        )}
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

function Invitation({ game: { id, visibility } }: { game: Game }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState('');
  const link = `${location.origin}${location.pathname}${gameLink(id)}`;

  const copy = async (): Promise<void> => {
    field.current?.select();
    // A page on plain HTTP has no clipboard, only the old command.
    const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand('copy'),
    );
    setOutcome(copied ? 'Copied.' : 'The link is selected, ready to copy.');
  };

  return (
    <>
      <h2>Send this link to a friend</h2>
      <div class="inline-field">
        <input ref={field} aria-label="Invitation link" readOnly value={link} onFocus={() => field.current?.select()} />
        <Button primary icon="link" onPress={copy}>
          Copy
        </Button>
      </div>
      <p class="muted">
        Or read out the code <code>{id.replace(/.{4}(?=.)/g, '$&-')}</code>. <strong role="status">{outcome}</strong>
      </p>
      {visibility === 'public' && <p class="muted">This game is public, so a stranger may take a seat first.</p>}
    </>
  );
}
