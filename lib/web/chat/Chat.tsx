import type { ChatMessage, Game } from 'parlour/client';
import type { RefObject, VNode } from 'preact';
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { nameAt, nameOf } from '../game/wording.ts';
import { PlayerName } from '../players/PlayerName.tsx';
import { hasCode } from '../state/errors.ts';
import { parlour } from '../state/session.ts';
import { useSnapshot } from '../state/store.ts';
import { usePolled } from '../state/usePolled.ts';
import { seatColour } from '../ui/Avatar.tsx';
import { Icon } from '../ui/Icon.tsx';
import { counted } from '../ui/words.ts';
import { Composer } from './Composer.tsx';
import { hasChat, markRead, useLastRead } from './messages.ts';
import './chat.css';

interface Props {
  game: Game;
}

export function Chat(props: Props): VNode | null {
  return hasChat(props.game) ? <ChatIfOn {...props} /> : null;
}

/** A watch says nothing when chat is off, so the page asks. Once is enough, since it changes only with a deployment. */
let isOn: boolean | undefined;

function ChatIfOn(props: Props): VNode | null {
  const { id } = props.game;
  const ask = useCallback(async (): Promise<boolean> => (isOn ??= await takesChat(id)), [id]);
  return (usePolled(ask, 'the chat') ?? isOn) ? <ChatPanel {...props} /> : null;
}

async function takesChat(id: string): Promise<boolean> {
  try {
    await parlour.chat(id);
    return true;
  } catch (error) {
    if (hasCode(error, 'not-allowed')) return false;
    throw error;
  }
}

const TIME_FORMAT = new Intl.DateTimeFormat('en-GB', { hour: 'numeric', minute: '2-digit' });
/** A reader this near the last line is following the chat, and not looking back through it. */
const FOLLOWING_PX = 24;

function ChatPanel({ game }: Props): VNode {
  const { messages } = useSnapshot(useMemo(() => parlour.chatStore(game.id), [game.id]));
  const me = game.seats[game.you ?? -1]?.playerId;
  const last = messages.at(-1);
  // The Tab key stops at each sender once.
  const lastOfEach = new Map(messages.map(({ playerId, id }) => [playerId, id]));

  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const scrollToEnd = (): void => log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(() => {
    if (isFollowing.current || last?.playerId === me) scrollToEnd();
  }, [last, messages.length, me]);

  const end = useRef<HTMLDivElement>(null);
  const isInSight = useInSight(end);
  const read = useLastRead(game.id);
  const unread = isInSight === false ? messages.filter(({ id, playerId }) => id > read && playerId !== me).length : 0;
  useEffect(() => {
    if (isInSight && last) markRead(game.id, last.id);
  }, [isInSight, last, game.id]);
  const showUnread = (): void => {
    scrollToEnd();
    log.current?.focus({ preventScroll: true });
    log.current?.scrollIntoView({ block: 'center' });
  };

  return (
    <section class="panel chat" aria-label="Chat">
      <div class="panel-heading">
        <h2>Chat</h2>
        <small class="muted">Press a name to block or report</small>
      </div>
      <div
        ref={log}
        class="messages"
        role="log"
        aria-label="Messages"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
          (isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PX)
        }
      >
        {!last && <p class="muted">Only the players at this table can read this.</p>}
        <ol>
          {messages.map((message) => {
            const { id, playerId } = message;
            const [seat, name] = [seatOf(game, playerId), senderName(game, message)];
            return (
              <li key={id} style={seat < 0 ? undefined : seatColour(seat)}>
                <strong>
                  {playerId === me ? (
                    name
                  ) : (
                    <PlayerName player={{ id: playerId, name }} tabIndex={lastOfEach.get(playerId) === id ? 0 : -1}>
                      {name}
                    </PlayerName>
                  )}
                </strong>{' '}
                <time dateTime={message.at}>{TIME_FORMAT.format(new Date(message.at))}</time>
                <p dir="auto">{message.text}</p>
              </li>
            );
          })}
        </ol>
        <div ref={end} class="end" />
      </div>
      <Composer gameId={game.id} />
      {unread > 0 && (
        <button class="badge bright unread" aria-label={counted(unread, 'new message')} onClick={showUnread}>
          <Icon name="speech" />
          {unread} new
        </button>
      )}
    </section>
  );
}

/** Whether the element is on the screen, in a tab that can be seen. Undefined until the browser has looked. */
function useInSight(element: RefObject<HTMLElement | null>): boolean | undefined {
  const [isOnScreen, setOnScreen] = useState<boolean>();
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setOnScreen(changes.at(-1)?.isIntersecting));
    const onVisibility = (): void => setHidden(document.hidden);
    if (element.current) observer.observe(element.current);
    document.addEventListener('visibilitychange', onVisibility);
    return () => {
      observer.disconnect();
      document.removeEventListener('visibilitychange', onVisibility);
    };
  }, [element]);
  return !isHidden && isOnScreen;
}

/** A message's own `seat` goes stale, because seats change hands and numbers until play starts. */
function seatOf({ seats }: Game, playerId: string): number {
  return seats.findIndex((holder) => holder?.playerId === playerId);
}

function senderName(game: Game, sender: ChatMessage): string {
  const seat = seatOf(game, sender.playerId);
  return seat < 0 ? `${nameOf(sender)} (left)` : nameAt(game, seat);
}
