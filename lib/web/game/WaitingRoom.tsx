import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { PageTitle } from '../shell/PageTitle.tsx';
import type { RulesEntry } from '../state/catalogue.ts';
import { preferredLevel } from '../state/preferences.ts';
import { HOME } from '../state/route.ts';
import { parlour } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { useAction } from '../state/useAction.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { Choice } from '../ui/Choice.tsx';
import { NameField } from '../ui/NameField.tsx';
import { HowToPlay } from './HowToPlay.tsx';
import { Invitation } from './Invitation.tsx';
import { takeSeat } from './takeSeat.ts';
import type { Feed } from './useGame.ts';
import './waiting.css';

interface Props {
  game: Game;
  rules: RulesEntry;
  feed: Feed;
}

export function WaitingRoom(props: Props): VNode {
  const { game, rules } = props;
  const isSeated = game.you !== null && !game.seats[game.you]?.reserved;
  return (
    <div class="columns">
      <div class="stack">
        <section class="felt waiting-room">
          <PageTitle>{`A game of ${rules.name}`}</PageTitle>
          <p role="status">
            {presentIn(game)} of {game.seats.length} seats are taken. Play starts when they all are.
          </p>
          <ul class="chairs">
            {game.seats.map((holder, seat) => (
              <li key={seat}>
                <Avatar seat={seat} holder={holder?.reserved ? null : holder} />
                <bdi>{holder?.name ?? 'Open seat'}</bdi>
                <small>{holder?.reserved ? 'invited' : seat === game.you && 'you'}</small>
              </li>
            ))}
          </ul>
        </section>
        {isSeated ? <Seated {...props} /> : <Arriving {...props} />}
      </div>
      <HowToPlay game={game} rules={rules} open />
    </div>
  );
}

function Arriving({ game, feed }: Props): VNode {
  const [run] = useAction();
  if (game.you === null && !game.seats.includes(null)) return <p class="panel">Every seat here is spoken for.</p>;
  const sit = (event: Event): void => {
    event.preventDefault();
    run(() => feed.offer(takeSeat(game.id)));
  };
  return (
    <form class="panel" onSubmit={sit}>
      <h2>There is a seat for you</h2>
      <div class="fields">
        <NameField />
        <button class="button primary">Take a seat</button>
      </div>
    </form>
  );
}

function Seated({ game, rules, feed }: Props): VNode {
  const preferred = useStore(preferredLevel);
  const [run] = useAction();
  const isHost = game.you === game.creator;
  const hasRoom = game.seats.includes(null);
  const level = isHost && hasRoom && (rules.bots.find((each) => each === preferred) ?? rules.bots[0]);
  const leave = (): void => run(() => parlour.leave(game.id).then(() => location.assign(HOME)));
  return (
    <section class="panel">
      {hasRoom ? <Invitation id={game.id} /> : <h2>Waiting for the others to accept</h2>}
      <div class="fields">
        {level && (
          <>
            <Choice label="Bot level" choices={rules.bots} value={level} onChange={preferredLevel.set} />
            <Button icon="bot" onPress={() => run(() => feed.offer(parlour.addBot(game.id, { level })))}>
              Add a bot
            </Button>
          </>
        )}
        {isHost && presentIn(game) >= rules.players.min && (
          <Button primary onPress={() => run(() => feed.offer(parlour.startPlay(game.id)))}>
            Start now
          </Button>
        )}
        <Button onPress={leave}>{isHost ? 'Call it off' : 'Leave'}</Button>
      </div>
    </section>
  );
}

function presentIn({ seats }: Game): number {
  return seats.filter((holder) => holder && !holder.reserved).length;
}
