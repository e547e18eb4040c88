import type { ChatMessage, Game } from 'parlour/client';
import type { RefObject, VNode } from 'preact';
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { nameAt, nameOf } from '../game/wording.ts';
import { hasCode } from '../state/errors.ts';
import { parlour } from '../state/session.ts';
import { useSnapshot } from '../state/store.ts';
import { usePolled } from '../state/usePolled.ts';
import { seatColour } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Icon } from '../ui/Icon.tsx';
import { counted } from '../ui/words.ts';
import { Composer } from './Composer.tsx';
import { hasChat, markRead, setMuted, useLastRead, useMuted } from './messages.ts';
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
  const muted = useMuted();
  const me = game.seats[game.you ?? -1]?.playerId;
  const shown = messages.filter(({ playerId }) => playerId === me || !muted.includes(playerId));
  const last = shown.at(-1);

  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const scrollToEnd = (): void => log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(() => {
    if (isFollowing.current || last?.playerId === me) scrollToEnd();
  }, [last, shown.length, me]);

  const end = useRef<HTMLDivElement>(null);
  const isInSight = useInSight(end);
  const read = useLastRead(game.id);
  const unread = isInSight === false ? shown.filter(({ id, playerId }) => id > read && playerId !== me).length : 0;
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
        <Muting people={othersIn(game, messages)} muted={muted} />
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
          {shown.map((message) => {
            const seat = seatOf(game, message.playerId);
            return (
              <li key={message.id} style={seat < 0 ? undefined : seatColour(seat)}>
                <strong>{senderName(game, message)}</strong>{' '}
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

function senderName(game: Game, sender: Pick<ChatMessage, 'playerId' | 'name'>): string {
  const seat = seatOf(game, sender.playerId);
  return seat < 0 ? `${nameOf(sender)} (left)` : nameAt(game, seat);
}

/** The names of the others who are seated or have written, by their ids. */
function othersIn(game: Game, messages: readonly ChatMessage[]): Map<string, string> {
  const people = new Map<string, string>();
  for (const { playerId, name } of [...game.seats.flatMap((holder) => holder ?? []), ...messages]) {
    if (!playerId || people.has(playerId) || seatOf(game, playerId) === game.you) continue;
    people.set(playerId, senderName(game, { playerId, name }));
  }
  return people;
}

function Muting({ people, muted }: { people: Map<string, string>; muted: readonly string[] }): VNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const count = muted.filter((id) => people.has(id)).length;
  return (
    <>
      <Button icon="mute" onPress={people.size > 0 && (() => setOpen(true))}>
        {count ? `${count} muted` : 'Mute'}
      </Button>
      {isOpen && (
        <Dialog title="Mute players" onClose={close}>
          <p>This browser hides a muted player’s messages, in every game. They are not told.</p>
          <ul class="muting">
            {[...people].map(([id, name]) => (
              <li key={id}>
                <label>
                  <input
                    type="checkbox"
                    checked={muted.includes(id)}
                    onChange={({ currentTarget }) => setMuted(id, currentTarget.checked)}
                  />
                  {name}
                </label>
              </li>
            ))}
          </ul>
          <Button primary onPress={close}>
            Done
          </Button>
        </Dialog>
      )}
    </>
  );
}
